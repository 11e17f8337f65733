// The ways to get space back, with the questions that come first.

import { call } from "../backend";
import type { AsideEntry, Batch, Overrides, Selection, SweepReport } from "../bindings";
import { size, sum } from "../format";
import { refresh, refreshAfterChange } from "../sessions/store";
import { tell, warn } from "../shell/Messages";
import { permitted } from "../shell/permission";
import { ask } from "../shell/Question";
import { t } from "../text";

function report(batch: Batch, done = t().space.freed(size(batch.bytes))): void {
  const [refusal] = batch.refused;
  const undo = batch.setAside.length > 0 ? () => putBack(batch.setAside) : undefined;
  if (refusal) {
    const left = `${t().space.left(batch.refused.length)} ${refusal.what}`;
    warn(batch.done > 0 ? `${done} ${left}` : left, refusal.next, undo);
  } else {
    tell(batch.done > 0 ? done : t().space.nothingToFree, "", undo);
  }
}

async function carryOut(work: Promise<Batch>): Promise<void> {
  report(await work.finally(refresh));
}

export function shrinkBackups(selection: Selection): Promise<void> {
  return carryOut(call("shrink_backups", { selection }));
}

export async function deleteBackups(selection: Selection): Promise<void> {
  const plan = await call("delete_backups", { selection, dryRun: true });
  if (plan.done === 0) return report(plan);
  if (!(await ask(t().ask.deleteBackups(plan), { risky: true }))) return;
  await carryOut(call("delete_backups", { selection, dryRun: false }));
}

export function reclaim(): Promise<void> {
  return permitted(async (overrides) => {
    const plan = await call("reclaim", { dryRun: true, overrides });
    if (plan.done === 0) return report(plan);
    if (!(await ask(t().ask.reclaim(plan), { risky: true }))) return;
    await carryOut(call("reclaim", { dryRun: false, overrides }));
  });
}

export async function sweep(plan: SweepReport): Promise<void> {
  if (await ask(t().ask.sweep(plan), { risky: true })) await carryOut(call("sweep", {}));
}

function moveAside(ids: string[], move: (overrides: Overrides) => Promise<Batch>): Promise<void> {
  return permitted(async (overrides) => {
    const batch = await move(overrides);
    report(batch, t().space.movedAside(size(batch.bytes)));
    refreshAfterChange(ids);
  });
}

export async function setAside(ids: string[]): Promise<void> {
  if (!(await ask(t().ask.setAside(ids.length)))) return;
  await moveAside(ids, (overrides) => call("set_aside", { ids, overrides }));
}

export function setCacheAside(): Promise<void> {
  return moveAside([], (overrides) => call("set_aside_cache", { overrides }));
}

export function putBack(names: string[]): Promise<void> {
  return permitted(async (overrides) => {
    const restartDsh = await call("put_back", { names, overrides }).finally(refresh);
    tell(t().space.isBack, restartDsh ? t().space.restartDsh : "");
  });
}

export async function deleteAside(entries: AsideEntry[]): Promise<void> {
  const bytes = size(sum(entries, (entry) => entry.bytes));
  if (!(await ask(t().ask.deleteAside(entries.length, bytes), { risky: true }))) return;
  await carryOut(call("delete_aside", { names: entries.map((entry) => entry.name) }));
}
