// What the window knows of its home, and how that is kept fresh.

import { batch, computed, signal } from "@preact/signals";
import { call } from "../backend";
import type { Diagnosis, Ending, Explanation, Listing, News, Outcome, Summary } from "../bindings";
import { complain, explained, tell } from "../shell/Messages";
import { status } from "../shell/status";
import { t } from "../text";
import { currentRows } from "./rows";

export const listing = signal<Listing | null>(null);
export const failure = signal<Explanation | null>(null);
export const diagnoses = signal<Diagnosis[]>([]);
/** Of the latest preview that reached its end. */
export const forecast = signal<Summary | null>(null);
export const lastClean = signal<Summary | null>(null);
export const refreshing = signal(true);
/** Counts what may have changed the home. */
export const changes = signal(0);

/** Both by the log's path from the home. */
const previews = signal(new Map<string, Outcome>());
const results = signal(new Map<string, Outcome>());

export const rows = computed(() => {
  // A real run knows more than a preview, for as long as the log stays as the run left it.
  const outcomes = new Map(previews.value);
  for (const [file, result] of results.value) {
    const bytes = outcomes.get(file)?.report.bytesBefore;
    if (bytes === undefined || bytes === result.report.bytesAfter) outcomes.set(file, result);
  }
  return currentRows(listing.value?.sessions ?? [], outcomes, diagnoses.value);
});

export function forgetHome(): void {
  batch(() => {
    listing.value = forecast.value = lastClean.value = null;
    previews.value = new Map();
    diagnoses.value = [];
    forget(() => true);
  });
}

export function forget(isStale: (result: Outcome) => boolean): void {
  results.value = new Map([...results.peek()].filter(([, result]) => !isStale(result)));
}

let latestRefresh = 0;

/** Lists the sessions and previews them. Logs that have not changed are not read again. */
export async function refresh(): Promise<void> {
  const mine = ++latestRefresh;
  refreshing.value = true;
  try {
    const listed = await call("list", {});
    if (mine !== latestRefresh) return;
    batch(() => {
      listing.value = listed;
      failure.value = null;
      changes.value++;
    });
    // The preview takes every core, so the list is drawn first.
    await new Promise((drawn) => setTimeout(drawn));
    if (status.peek().home?.settings) await call("preview", {});
    await catchUp();
  } catch (error) {
    if (mine !== latestRefresh) return;
    failure.value = explained(error);
    if (!status.peek().home?.reachable) listing.value = null;
  }
  if (mine === latestRefresh) refreshing.value = false;
}

/** After something other than a run has changed these sessions. */
export function refreshAfterChange(ids: string[]): void {
  const changed = new Set(ids);
  forget((result) => changed.has(result.report.session));
  diagnoses.value = diagnoses.value.filter(({ finding }) => !changed.has(finding.session ?? ""));
  if (![...results.value.values()].some((it) => it.counter === "vacuumed")) lastClean.value = null;
  refresh();
}

/** Has the doctor look at these sessions, or with none at the whole home. */
export async function check(ids: string[]): Promise<Diagnosis[]> {
  const found = await call("check", { ids });
  const checked = new Set(ids);
  const isOther = ({ finding }: Diagnosis) => ids.length > 0 && !checked.has(finding.session ?? "");
  diagnoses.value = [...diagnoses.value.filter(isOther), ...found];
  return found;
}

let caughtUp = Promise.resolve();

/** One at a time, so that news is applied in the order in which it happened. */
export function catchUp(): Promise<void> {
  caughtUp = caughtUp.then(() => call("news", {}).then(apply).catch(complain));
  return caughtUp;
}

function apply(news: News): void {
  const byFile = (outcomes: Outcome[]) => outcomes.map((it) => [it.report.rel, it] as const);
  batch(() => {
    // A run may have healed what the doctor found.
    const healed = new Set(
      news.results.flatMap((it) => (it.report.status === "healed" ? it.report.rel : [])),
    );
    if (healed.size > 0)
      diagnoses.value = diagnoses.value.filter((it) => !healed.has(it.finding.path));
    const previewed = new Map(previews.value);
    for (const { report } of news.results) previewed.delete(report.rel);
    previews.value = new Map([...previewed, ...byFile(news.previews)]);
    results.value = new Map([...results.value, ...byFile(news.results)]);
    news.endings.forEach(conclude);
  });
}

function conclude({ summary, trigger, whole, journalError }: Ending): void {
  if (summary.dryRun) {
    if (whole && !summary.cancelled) {
      forecast.value = summary;
      examineTroubled();
    }
    if (trigger !== "window") changes.value++;
    return;
  }
  lastClean.value = summary;
  if (whole && !summary.cancelled) forecast.value = null;
  if (summary.cancelled) forget((result) => result.report.status === "kept");
  if (trigger === "window" && (!whole || summary.cancelled)) tell(t().sessions.ran(summary));
  if (journalError) complain(journalError);
  refresh();
}

/** A preview only says that a log is damaged. The doctor says what that means, and what helps. */
function examineTroubled(): void {
  const troubled = rows.value.filter((row) => row.outcome?.troubled && !row.diagnosis);
  const ids = troubled.flatMap((row) => row.session?.id ?? []);
  // If it fails, the rows keep the preview's own explanation.
  if (ids.length > 0) check(ids).catch(() => {});
}
