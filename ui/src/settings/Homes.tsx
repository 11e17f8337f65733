// Finding, adding and removing DSH homes.

import { FolderOpen, FolderSearch } from "lucide-preact";
import { call } from "../backend";
import { Action } from "../shell/Action";
import { Empty } from "../shell/Empty";
import { status } from "../shell/status";
import { useReply } from "../shell/useReply";
import { t } from "../text";

const pick = () => call("add_home", { suggested: null });

function useSuggestions() {
  const paths = useReply(() => call("suggested_homes", {}), [status.value.homes.length]) ?? [];
  return paths.map((suggested) => (
    <div key={suggested} class="entry">
      <div class="grow">
        {suggested}
        <p class="muted">{t().homes.found}</p>
      </div>
      <Action onAct={() => call("add_home", { suggested })}>{t().homes.add}</Action>
    </div>
  ));
}

export function NoHome() {
  const suggestions = useSuggestions();
  const says = { what: status.value.noHome?.what, next: t().homes.help };
  return (
    <Empty icon={FolderSearch} title={t().homes.none} says={says}>
      {suggestions.length > 0 && <div class="card">{suggestions}</div>}
      <Action class="primary large" onAct={pick}>
        <FolderOpen />
        {t().homes.pick}
      </Action>
    </Empty>
  );
}

export function Homes() {
  const words = t().homes;
  const suggestions = useSuggestions();
  return (
    <>
      <h2>{words.title}</h2>
      <div class="card">
        {status.value.homes.map(({ path, added, problem }) => (
          <div key={path} class="entry">
            <div class="grow">
              {path}
              <p class={problem ? "fault" : "muted"}>
                {problem?.what ?? (added ? words.added : words.usual)}
              </p>
            </div>
            {added && (
              <Action onAct={() => call("remove_home", { home: path })}>{words.remove}</Action>
            )}
          </div>
        ))}
        {suggestions}
        <div class="entry">
          <p class="grow muted">{words.several}</p>
          <Action onAct={pick}>{words.pick}</Action>
        </div>
      </div>
    </>
  );
}
