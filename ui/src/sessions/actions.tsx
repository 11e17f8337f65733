// What a person can do with sessions, and the questions that come first.

import { signal } from "@preact/signals";
import { call } from "../backend";
import type { Explanation, ExportSource, Overrides, Row, RunSummary } from "../bindings";
import { confirmAndExecute } from "../plans/confirm";
import { Checkbox } from "../shell/Checkbox";
import { ask, Question, showDialog } from "../shell/Dialog";
import { showError, tell, warn } from "../shell/Messages";
import { askAboutRemoteHome, askAboutSettings } from "../shell/permission";
import { t } from "../text";
import { filter, ticks } from "./view";

export function idsOf(rows: Row[]): string[] {
  return rows.flatMap((row) => row.session?.id ?? []);
}

export async function refresh(): Promise<void> {
  await call("refresh", {}).catch(showError);
}

/** With `null` for the ids, it cleans every session and deletes the old spill files. */
export async function clean(ids: string[] | null, lifted: Partial<Overrides> = {}): Promise<void> {
  const overrides = (await askAboutSettings()) && (await askAboutRemoteHome());
  if (!overrides) return;
  await call("clean", { ids, overrides: { ...overrides, ...lifted } });
  ticks.value = new Set();
  if (filter.value === "can-shrink") filter.value = null;
}

/** Tells what the headline and the rows do not show. */
export function reportClean(summary: RunSummary, problem: Explanation | null): void {
  const words = t().sessions.afterClean;
  const warnings = [
    summary.displaced > 0 && words.displaced(summary.displaced),
    summary.healed > 0 && words.healed(summary.healed),
    summary.cancelled && words.cancelled,
    problem?.what,
  ].filter(Boolean);
  if (warnings.length > 0) warn(warnings.join(t().sentenceGap), problem?.next ?? "");
  else if (summary.sweptFiles > 0) tell(words.swept(summary.sweptFiles));
}

export async function cleanDespiteDsh(id: string): Promise<void> {
  if (await ask(t().ask.despiteDsh, { risky: true })) await clean([id], { ignoreRunningDsh: true });
}

export async function forceSlim(id: string): Promise<void> {
  if (await ask(t().ask.forceSlim, { risky: true })) await clean([id], { forceSlim: true });
}

/** With no keys, it fixes all that can be fixed. */
export async function fix(keys: string[]): Promise<void> {
  const isFixed = await confirmAndExecute([{ kind: "fix", keys }]);
  if (isFixed && keys.length === 0) filter.value = null;
}

export async function setAside(sessions: string[]): Promise<void> {
  if (await confirmAndExecute([{ kind: "set-aside", sessions }])) ticks.value = new Set();
}

const includesReasoning = signal(false);

export async function exportAsMarkdown(source: ExportSource, title: string): Promise<void> {
  const words = t().details.exporting;
  const isConfirmed = await showDialog(() => (
    <Question title={words.title} yes={words.yes}>
      <p>{words.help}</p>
      <Checkbox checked={includesReasoning} label={words.reasoning} />
    </Question>
  ));
  if (!isConfirmed) return;
  const saved = await call("export", { source, title, reasoning: includesReasoning.value });
  if (!saved) return;
  const what = words.done(saved.turns, saved.path);
  if (saved.isComplete) tell(what);
  else warn(what, words.incomplete);
}
