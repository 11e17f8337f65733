// The line above the list: a counter and filter for each state, the search, and earlier runs.

import { RotateCw } from "lucide-preact";
import { call } from "../backend";
import type { EarlierRun, SessionState } from "../bindings";
import { count } from "../format";
import { Action } from "../shell/Action";
import { showError } from "../shell/Messages";
import { loads, overview, status } from "../shell/status";
import { useReply } from "../shell/useReply";
import { t } from "../text";
import { idsOf, refresh, setAside } from "./actions";
import { TONES } from "./label";
import * as view from "./view";

export function Toolbar() {
  const words = t().sessions;
  const ticked = idsOf(view.ticked.value);
  return (
    <div class="toolbar inline">
      <Counters />
      <input
        type="search"
        placeholder={words.search}
        aria-label={words.search}
        value={view.query.value}
        onInput={(event) => {
          view.query.value = event.currentTarget.value;
        }}
      />
      {ticked.length > 0 ? (
        <Action onAct={() => setAside(ticked)}>{words.setAsideSome(ticked.length)}</Action>
      ) : (
        <EarlierRuns />
      )}
      <Action class="plain" label={words.refresh} onAct={refresh}>
        <RotateCw />
      </Action>
    </div>
  );
}

function Counters() {
  const words = t().sessions;
  const { counts, sessions } = view.earlier.value?.run ?? overview.value;
  const states = (Object.keys(TONES) as SessionState[]).filter(
    (state) => counts[state] || state === view.filter.value,
  );
  return (
    <fieldset class="counters inline grow" aria-label={words.filter}>
      {[null, ...states].map((state) => (
        <button
          key={state}
          type="button"
          data-tone={state ? TONES[state] : "plain"}
          aria-pressed={state === view.filter.value}
          onClick={() => view.toggleFilter(state)}
        >
          {state ? words.states[state] : words.all}{" "}
          <b class="number">{count(state ? (counts[state] ?? 0) : sessions)}</b>
        </button>
      ))}
    </fieldset>
  );
}

function EarlierRuns() {
  const words = t().sessions.earlier;
  const load = async () => (status.peek().home?.settings ? call("earlier_runs", {}) : []);
  const runs = useReply(load, [loads.value]) ?? [];
  if (runs.length === 0) return null;
  const pick = (run?: EarlierRun) =>
    run ? view.showEarlier(run).catch(showError) : view.showEverything();
  return (
    <select
      aria-label={words.title}
      value={view.earlier.value?.run.startedAt ?? ""}
      onChange={(event) => pick(runs[event.currentTarget.selectedIndex - 1])}
    >
      <option value="">{view.earlier.value ? words.back : words.title}</option>
      {runs.map(({ startedAt, summary }) => (
        <option key={startedAt} value={startedAt}>
          {t().time.absolute(startedAt)} ·{" "}
          {summary.dryRun ? words.dryRun : words.cleaned(summary.handled)}
        </option>
      ))}
    </select>
  );
}
