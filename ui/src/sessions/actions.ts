// What a person can have done to sessions, with the questions that come first.

import { call } from "../backend";
import type { Backup, Diagnosis, Overrides, Session } from "../bindings";
import { dismiss, tell, warn } from "../shell/Messages";
import { permitted } from "../shell/permission";
import { ask } from "../shell/Question";
import { status } from "../shell/status";
import { t } from "../text";
import { catchUp, check, diagnoses, forget, refresh, refreshAfterChange, rows } from "./store";
import { filter, selection, showEverything } from "./view";

async function despiteSettings(): Promise<boolean> {
  const settings = status.value.home?.settings;
  const isRestrained = settings && (!settings.enabled || settings.dryRun);
  return !isRestrained || ask(t().ask.despiteSettings(settings.enabled));
}

/** No ids means every session, and the old spill files. */
export async function clean(ids: string[], lifted: Partial<Overrides> = {}): Promise<void> {
  if (!(await despiteSettings())) return;
  await permitted(async (overrides) => {
    await call("clean", { ids, overrides });
    selection.value = new Set();
    if (filter.value === "wouldVacuum") filter.value = null;
    await catchUp();
  }, lifted);
}

export async function cleanDespiteDsh({ id }: Session): Promise<void> {
  if (await ask(t().ask.despiteDsh, { risky: true })) await clean([id], { ignoreRunningDsh: true });
}

export async function rescue({ id }: Session, forceSlim = false): Promise<void> {
  const run = async (overrides: Overrides) => {
    await call("rescue", { id, overrides });
    await catchUp();
    const outcome = rows.value.find((row) => row.session?.id === id)?.outcome;
    if (!outcome) return;
    if (outcome.counter !== "vacuumed" && !outcome.report.mended) {
      return warn(outcome.says.what, outcome.says.next);
    }
    diagnoses.value = diagnoses.value.filter(({ finding }) => finding.session !== id);
    tell(t().sessions.rescued, outcome.offersSlim ? t().sessions.rescuedByRepack : "");
  };
  if (await despiteSettings()) await permitted(run, { forceSlim });
}

/** As a rescue, since a log that has just been repacked may no longer reach the thresholds. */
export async function forceSlim(session: Session): Promise<void> {
  if (await ask(t().ask.forceSlim, { risky: true })) await rescue(session, true);
}

export async function neverClean({ id }: Session, never: boolean): Promise<void> {
  await call("never_clean", { id, never });
  refreshAfterChange([id]);
}

export async function allowSlim(): Promise<void> {
  if (!(await ask(t().ask.allowSlim, { risky: true }))) return;
  await call("allow_slim", {});
  refresh();
}

export function lookAgain(): void {
  dismiss();
  forget((result) => result.counter !== "vacuumed");
  refresh();
}

export async function checkAll(): Promise<void> {
  const found = await check([]).finally(refresh);
  const damaged = found.filter((diagnosis) => diagnosis.isDamage).length;
  showEverything();
  if (damaged > 0) filter.value = "damaged";
  else tell(t().sessions.sound, found.length > 0 ? t().sessions.remarks(found.length) : "");
}

export async function repair(diagnosis: Diagnosis): Promise<void> {
  const { path, session, remedy } = diagnosis.finding;
  const risky = remedy?.kind === "restore" && remedy.losesTurns;
  if (!(await ask(t().ask.repair(diagnosis.says.next), { risky }))) return;
  await permitted(async (overrides) => {
    const done = await call("repair", { finding: path, overrides });
    tell(done.next);
    diagnoses.value = diagnoses.value.filter((other) => other !== diagnosis);
    refreshAfterChange(session ? [session] : []);
  });
}

export async function restore({ session: id, name }: Backup): Promise<void> {
  const plan = await call("plan_restore", { id, name });
  const acceptLoss = plan.loss !== null;
  if (!(await ask(t().ask.restore(plan), { risky: acceptLoss }))) return;
  await permitted(async (overrides) => {
    await call("restore", { id, name, acceptLoss, overrides });
    tell(t().sessions.restored);
    refreshAfterChange([id]);
  });
}
