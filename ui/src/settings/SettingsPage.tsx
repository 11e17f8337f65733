// The third page: the few settings that most people need, and the rest under Advanced.

import { ChevronRight, Copy } from "lucide-preact";
import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { call } from "../backend";
import type { Language, Settings } from "../bindings";
import { Action } from "../shell/Action";
import { BlockerLine } from "../shell/BlockerLine";
import { explained, showError, tell } from "../shell/Messages";
import { Note } from "../shell/Note";
import { language, loads, status } from "../shell/status";
import { useReply } from "../shell/useReply";
import { t } from "../text";
import { FIELDS, type Group, type Key } from "./fields";
import { Homes } from "./Homes";
import { Entry, Setting, Switch } from "./Setting";

const ADVANCED_GROUPS = ["automatic", "which", "spill", "scripts"] as const;

export function SettingsPage() {
  const words = t().settings;
  const { home, demo, version, hasProjectPage } = status.value;
  return (
    <div class="column">
      <General />
      {!demo && <Homes />}
      <NotDsh />
      {home?.settings && <Advanced settings={home.settings} />}
      <div class="inline">
        <p class="grow muted">{words.about(version)}</p>
        {hasProjectPage && (
          <Action anyTime class="link" onAct={() => call("open_project_page", {})}>
            {words.report}
          </Action>
        )}
        <Action anyTime onAct={() => call("diagnostics", {}).then(copy)}>
          <Copy />
          {words.copyDiagnostics}
        </Action>
      </div>
    </div>
  );
}

async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  tell(t().settings.copied);
}

function Fields({ group, settings }: { group: Group; settings: Settings }) {
  return (Object.keys(FIELDS) as Key[])
    .filter((name) => FIELDS[name].group === group)
    .map((name) => <Setting key={name} name={name} value={settings[name]} />);
}

function General() {
  const words = t().settings;
  const { preferences, home } = status.value;
  const [atLogin, setAtLogin] = useState<boolean>();
  const wasAtLogin = useReply(() => call("start_at_login", { set: null }), []);
  const choose = (tag: string) =>
    call("set_language", { language: (tag || null) as Language | null }).catch(showError);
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
        {home?.settings && <Fields group="basic" settings={home.settings} />}
      </div>
    </>
  );
}

/** The programs that may be DSH, and those that a person has said are not. */
function NotDsh() {
  const words = t().settings.notDsh;
  const programs = useReply(() => call("dismissals", {}), [loads.value]) ?? [];
  const doubtful = status.value.view.blockers.filter((row) => row.canDismiss);
  if (programs.length === 0 && doubtful.length === 0) return null;
  return (
    <>
      <h2>{words.title}</h2>
      <div class="card">
        {doubtful.map((row) => (
          <div key={row.blocker.pid} class="entry">
            <div class="grow">
              <BlockerLine {...row} />
            </div>
          </div>
        ))}
        {programs.map(({ id, label }) => (
          <div key={id} class="entry">
            <p class="grow">
              <b>{words.marked}</b> <span class="muted">{label}</span>
            </p>
            <Action onAct={() => call("take_back_not_dsh", { id })}>{words.takeBack}</Action>
          </div>
        ))}
      </div>
    </>
  );
}

function Advanced({ settings }: { settings: Settings }) {
  const words = t().settings;
  return (
    <details class="advanced">
      <summary class="inline">
        <ChevronRight />
        <h2>{words.advanced}</h2>
      </summary>
      <div class="column">
        {ADVANCED_GROUPS.map((group) => (
          <Fragment key={group}>
            <h3>{words.groups[group]}</h3>
            <div class="card">
              <Fields group={group} settings={settings} />
            </div>
          </Fragment>
        ))}
        <div class="card entry">
          <p class="grow muted">{words.byHand}</p>
          <Action anyTime onAct={() => call("reveal_settings", {})}>
            {words.reveal}
          </Action>
        </div>
        <AgentTool />
      </div>
    </details>
  );
}

function AgentTool() {
  const words = t().settings.tool;
  const row = useReply(() => call("tool_row", {}).catch(explained), [language.value]);
  if (!row) return null;
  return (
    <>
      <h3>{words.title}</h3>
      {"yaml" in row ? (
        <div class="card entry">
          <div class="grow stack">
            <div class="inline">
              <p class="grow muted">{words.help(row.tool)}</p>
              <Action anyTime onAct={() => copy(row.yaml)}>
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
