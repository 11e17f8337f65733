import { Copy } from "lucide-preact";
import { useState } from "preact/hooks";
import { call } from "../backend";
import type { Language, Settings } from "../bindings";
import { Action } from "../shell/Action";
import { complain, explained, tell } from "../shell/Messages";
import { Note } from "../shell/Note";
import { language, status } from "../shell/status";
import { useReply } from "../shell/useReply";
import { t } from "../text";
import { FIELDS, type Key } from "./fields";
import { Homes } from "./Homes";
import { Entry, Setting, Switch } from "./Setting";

const GROUPS = ["automatic", "which", "spill", "scripts"] as const;

export function SettingsPage() {
  const { home, demo, version } = status.value;
  return (
    <div class="column">
      <General />
      {home?.settings && <HomeSettings settings={home.settings} />}
      {home?.settings && <AgentTool />}
      {!demo && <Homes />}
      <p class="muted">{t().settings.about(version)}</p>
    </div>
  );
}

function General() {
  const words = t().settings;
  const { preferences } = status.value;
  const [atLogin, setAtLogin] = useState<boolean>();
  const wasAtLogin = useReply(() => call("start_at_login", { set: null }), []);
  const choose = (tag: string) =>
    call("set_language", { language: (tag || null) as Language | null }).catch(complain);
  return (
    <>
      <h2>{words.general}</h2>
      <div class="card">
        <Entry
          words={words.language}
          control={(attributes) => (
            <select
              {...attributes}
              value={preferences.language ?? ""}
              onChange={(event) => choose(event.currentTarget.value)}
            >
              <option value="">{words.followSystem}</option>
              <option value="en" lang="en">
                English
              </option>
              <option value="zh-CN" lang="zh-CN">
                简体中文
              </option>
            </select>
          )}
        />
        <Switch
          words={words.startAtLogin}
          on={atLogin ?? wasAtLogin ?? false}
          set={(set) => call("start_at_login", { set }).then(setAtLogin)}
        />
        <Switch
          words={words.notifications}
          on={preferences.notifications}
          set={(on) => call("set_notifications", { on })}
        />
        <Switch
          words={words.paused}
          on={preferences.paused}
          set={(paused) => call("set_paused", { paused })}
        />
      </div>
    </>
  );
}

function HomeSettings({ settings }: { settings: Settings }) {
  const words = t().settings;
  return (
    <>
      {GROUPS.map((group) => (
        <>
          <h2>{words.groups[group]}</h2>
          <div class="card">
            {(Object.keys(FIELDS) as Key[])
              .filter((name) => FIELDS[name].group === group)
              .map((name) => (
                <Setting key={name} name={name} value={settings[name]} />
              ))}
          </div>
        </>
      ))}
      <div class="card entry">
        <p class="grow muted">{words.byHand}</p>
        <Action anyTime does={() => call("reveal_settings", {})}>
          {words.reveal}
        </Action>
      </div>
    </>
  );
}

function AgentTool() {
  const words = t().settings.tool;
  const row = useReply(() => call("tool_row", {}).catch(explained), [language.value]);
  if (!row) return null;
  const copy = (text: string) => navigator.clipboard.writeText(text).then(() => tell(words.copied));
  return (
    <>
      <h2>{words.title}</h2>
      {"yaml" in row ? (
        <div class="card entry">
          <div class="grow stack">
            <div class="inline">
              <p class="grow muted">{words.help(row.tool)}</p>
              <Action anyTime does={() => copy(row.yaml)}>
                <Copy />
                {words.copy}
              </Action>
            </div>
            <pre>{row.yaml}</pre>
          </div>
        </div>
      ) : (
        <Note tone="plain" says={row} />
      )}
    </>
  );
}
