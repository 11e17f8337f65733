import { RotateCw, Stethoscope } from "lucide-preact";
import { call } from "../backend";
import type { EarlierRun } from "../bindings";
import { count } from "../format";
import { Action } from "../shell/Action";
import { IconButton } from "../shell/IconButton";
import { complain } from "../shell/Messages";
import type { Tone } from "../shell/Note";
import { busy, status } from "../shell/status";
import { useReply } from "../shell/useReply";
import { setAside } from "../space/actions";
import { t } from "../text";
import { checkAll, lookAgain } from "./actions";
import { matches } from "./rows";
import { changes } from "./store";
import * as view from "./view";

const MOST_EARLIER_RUNS = 200;

const FILTERS = [
  ["vacuumed", "good"],
  ["wouldVacuum", "good"],
  ["skippedLive", "wait"],
  ["skippedInProcess", "wait"],
  ["belowThreshold", "plain"],
  ["unreadable", "danger"],
  ["other", "plain"],
  ["notScanned", "plain"],
  ["damaged", "danger"],
] as const satisfies [string, Tone][];

export function Toolbar() {
  const words = t().sessions;
  const chosen = view.selected.value.flatMap((row) => row.session?.id ?? []);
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
      {chosen.length > 0 ? (
        <Action does={() => setAside(chosen)}>{words.setAsideSome(chosen.length)}</Action>
      ) : (
        <Runs />
      )}
      <IconButton
        icon={Stethoscope}
        label={words.check}
        disabled={busy.value}
        onClick={() => checkAll().catch(complain)}
      />
      <IconButton icon={RotateCw} label={words.refresh} disabled={busy.value} onClick={lookAgain} />
    </div>
  );
}

function Counters() {
  const words = t().sessions;
  const [all, recorded] = [view.allRows.value, view.earlier.value?.run.counters];
  const counters = FILTERS.map(([name, tone]) => {
    // The old plugin counted skipped logs without writing a line for them.
    const number =
      recorded && name !== "damaged"
        ? recorded[name]
        : all.filter((row) => matches(row, name)).length;
    return { name, tone, number, label: words.counters[name] };
  });
  const everything = {
    name: null,
    tone: "plain",
    number: recorded?.scanned ?? all.length,
    label: words.all,
  };
  const present = counters.filter(({ name, number }) => number > 0 || name === view.filter.value);
  return (
    <fieldset class="counters inline grow" aria-label={words.filter}>
      {[everything, ...present].map(({ name, tone, number, label }) => (
        <button
          key={name}
          type="button"
          data-tone={tone}
          aria-pressed={name === view.filter.value}
          onClick={() => {
            view.filter.value = name === view.filter.value ? null : name;
          }}
        >
          {label} <b class="number">{count(number)}</b>
        </button>
      ))}
    </fieldset>
  );
}

function Runs() {
  const words = t().sessions;
  const load = async () => (status.peek().home?.settings ? call("earlier_runs", {}) : []);
  const runs = useReply(load, [changes.value])?.slice(0, MOST_EARLIER_RUNS) ?? [];
  const pick = (run?: EarlierRun) =>
    run ? view.showEarlier(run).catch(complain) : view.showEverything();
  return (
    <select
      aria-label={words.earlierRuns}
      disabled={runs.length === 0}
      value={view.earlier.value?.run.startedAt ?? ""}
      onChange={(event) => pick(runs[event.currentTarget.selectedIndex - 1])}
    >
      <option value="">{view.earlier.value ? words.backToNow : words.earlierRuns}</option>
      {runs.map((run) => (
        <option key={run.startedAt} value={run.startedAt}>
          {t().time.absolute(run.startedAt)} · {words.briefly(run.summary)}
        </option>
      ))}
    </select>
  );
}
