import type { Summary as RunSummary } from "../bindings";
import { change, fromTo, size, sum } from "../format";
import { Action } from "../shell/Action";
import { activity, countsDown, status } from "../shell/status";
import { deleteBackups } from "../space/actions";
import { t } from "../text";
import { clean } from "./actions";
import type { Row } from "./rows";
import { forecast, lastClean, refreshing, rows } from "./store";
import * as view from "./view";

const isReady = (row: Row) => row.outcome?.counter === "wouldVacuum";
const needsRun = (row: Row) => isReady(row) || row.outcome?.report.status === "would-heal";
const isUnread = (row: Row) => row.session !== undefined && row.outcome === undefined;

function sizes(some: Row[]): [number, string, string] {
  return [some.length, size(sum(some, (row) => row.before)), size(sum(some, (row) => row.after))];
}

/** The first is the headline. Those after it tell of sessions that it leaves out. */
function sentences(all: Row[], last: RunSummary | null): string[] {
  const words = t().sessions;
  const ready = all.filter(isReady);
  const inUse = all.filter((row) => row.outcome?.counter === "skippedLive");
  const waiting = inUse.filter((row) => row.after < row.before);
  const troubled = all.filter((row) => row.outcome?.troubled || row.diagnosis?.isDamage).length;
  const others = [
    troubled > 0 && words.troubled(troubled),
    waiting.length > 0 && words.canShrinkLater(...sizes(waiting)),
  ].filter((sentence) => sentence !== false);
  if (activity.value === "clean") return [words.cleaning];
  if (ready.length > 0) return [words.canShrink(...sizes(ready)), ...others];
  if (last && last.handled > 0) return [words.ran(last), ...others];
  if (all.some(isUnread)) return [refreshing.value ? words.reading : words.unfinished];
  if (others.length > 0) return others;
  return [inUse.length > 0 ? words.inUse(inUse.length) : words.nothingToClean];
}

/** One sentence on where things stand, and the one button that acts on it. */
export function Summary() {
  const words = t().sessions;
  const run = view.earlier.value?.run;
  const [coming, last] = [forecast.value, lastClean.value];
  const isDone = last !== null && !rows.value.some(isReady) && !coming?.sweptFiles;
  const [headline, ...others] = sentences(rows.value, last);
  // The countdown says what goes, while there is one.
  const promise = countsDown.value ? "" : words.whatGoes(coming?.sweptFiles);
  const explanation = [
    ...others.map((sentence) => sentence + t().fullStop),
    isDone ? words.whatWent(last.sweptFiles) : promise,
  ].join("");
  return (
    <section class="summary card">
      <div class="lead">
        <div class="grow stack">
          <h1 aria-live={refreshing.value ? "off" : "polite"}>
            {run ? words.ran(run.summary) : headline}
          </h1>
          <p class="muted">
            {run
              ? words.earlierRun(t().time.absolute(run.startedAt), run.trigger)
              : explanation || words.verified}
          </p>
        </div>
        {run ? (
          <button type="button" class="large" onClick={view.showEverything}>
            {words.backToNow}
          </button>
        ) : (
          <MainButton />
        )}
      </div>
      <Figures />
    </section>
  );
}

function MainButton() {
  const words = t().sessions;
  const selected = view.selected.value;
  const isNarrowed = selected.length > 0 || view.shown.value.length < rows.value.length;
  const scope = selected.length > 0 ? selected : view.shown.value.map(({ row }) => row);
  const due = scope.filter((row) => needsRun(row) || isUnread(row));
  const hasWork = due.length > 0 || (!isNarrowed && Boolean(forecast.value?.sweptFiles));
  const backupBytes = sum(rows.value, (row) => row.session?.backupBytes ?? 0);
  if (!hasWork && !isNarrowed && backupBytes > 0) {
    return (
      <Action class="large" does={() => deleteBackups({ sessions: [], olderThanDays: null })}>
        {words.free(size(backupBytes))}
      </Action>
    );
  }
  const ids = isNarrowed ? due.flatMap((row) => row.session?.id ?? []) : [];
  const known = due.some(isUnread) ? 0 : due.length;
  return (
    <Action
      class="primary large"
      disabled={!hasWork || !status.value.home?.settings}
      does={() => clean(ids)}
    >
      {known > 0 ? words.cleanSome(known, selected.length > 0) : words.clean}
    </Action>
  );
}

/** The logs, the backups and the disk: of what a clean would do if it has work, else of what was done. */
function Figures() {
  const words = t().sessions.figures;
  const all = view.allRows.value;
  const isForecast = all.some(isReady);
  const counts = (row: Row) => isReady(row) || (!isForecast && row.outcome?.counter === "vacuumed");
  let [logs, backups, saved, disk] = [0, 0, 0, 0];
  for (const row of all) {
    const report = row.outcome?.report;
    const now = view.earlier.value ? undefined : row.session;
    logs += report?.bytesAfter ?? row.before;
    backups += (isReady(row) ? report : (now ?? report))?.backupBytes ?? 0;
    if (report && counts(row)) {
      saved += report.bytesBefore - report.bytesAfter;
      // Originals that have been freed since no longer count.
      disk +=
        report.diskChangeBytes - (now && !isForecast ? report.backupBytes - now.backupBytes : 0);
    }
  }
  const figures = [
    [words.logs, fromTo(logs + saved, logs)],
    [words.backups, fromTo(backups - saved - disk, backups)],
    [words.disk, disk === 0 ? words.noChange : change(disk)],
  ];
  return (
    <footer>
      {figures.map(([name, value]) => (
        <span key={name} class="figure number">
          <span class="muted">{name}</span> <b>{value}</b>
        </span>
      ))}
      {disk > 0 && <span class="muted">{words.onceFreed(change(-saved))}</span>}
    </footer>
  );
}
