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

function headline(all: Row[], last: RunSummary | null): string {
  const words = t().sessions;
  const ready = all.filter(isReady);
  const waiting = all.filter((row) => row.outcome?.counter === "skippedLive");
  const promising = waiting.filter((row) => row.after < row.before);
  if (activity.value === "clean") return words.cleaning;
  if (ready.length > 0) return words.canShrink(...sizes(ready));
  if (last && last.handled > 0) return words.ran(last);
  if (all.some(isUnread)) return refreshing.value ? words.reading : words.unfinished;
  if (promising.length > 0) return words.canShrinkLater(...sizes(promising));
  return waiting.length > 0 ? words.inUse(waiting.length) : words.nothingToClean;
}

/** One sentence on where things stand, and the one button that acts on it. */
export function Summary() {
  const words = t().sessions;
  const run = view.earlier.value?.run;
  const [coming, last] = [forecast.value, lastClean.value];
  const isDone = last !== null && !rows.value.some(isReady) && !coming?.sweptFiles;
  // The countdown says what goes, while there is one.
  const before = countsDown.value ? words.verified : words.whatGoes(coming?.sweptFiles);
  const explanation = isDone ? words.whatWent(last.sweptFiles) : before;
  return (
    <section class="summary card">
      <div class="lead">
        <div class="grow stack">
          <h1 aria-live={refreshing.value ? "off" : "polite"}>
            {run ? words.ran(run.summary) : headline(rows.value, last)}
          </h1>
          <p class="muted">
            {run ? words.earlierRun(t().time.absolute(run.startedAt), run.trigger) : explanation}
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
      {disk > 0 && <span class="muted hint">{words.onceFreed(change(-saved))}</span>}
    </footer>
  );
}
