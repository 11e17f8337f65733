import type { Overrides } from "../bindings";
import { t } from "../text";
import { ask } from "./Question";
import { status } from "./status";

/** Runs `change` unless the home is out of our sight and the person does not vouch for it. */
export async function permitted(
  change: (overrides: Overrides) => Promise<unknown>,
  lifted: Partial<Overrides> = {},
): Promise<void> {
  const remoteHome = status.value.home?.remote ?? false;
  if (remoteHome && !(await ask(t().ask.remoteHome, { risky: true }))) return;
  await change({ ignoreRunningDsh: false, forceSlim: false, remoteHome, ...lifted });
}
