// The questions that come before any change to a home.

import type { Overrides } from "../bindings";
import { t } from "../text";
import { ask } from "./Dialog";
import { status } from "./status";

/** The guards that the person lifts, or `null` if they do not confirm that DSH is closed. */
export async function askAboutRemoteHome(): Promise<Overrides | null> {
  const remoteHome = status.value.home?.remote ?? false;
  if (remoteHome && !(await ask(t().ask.remoteHome, { risky: true }))) return null;
  return { ignoreRunningDsh: false, forceSlim: false, remoteHome };
}

/** Whether to clean, although the settings may say that nothing should be cleaned. */
export async function askAboutSettings(): Promise<boolean> {
  const { home } = status.value;
  if (!home?.settings || home.allowsCleaning) return true;
  return ask(home.settings.enabled ? t().ask.despiteDryRun : t().ask.despiteOff);
}
