// The one dialog that frees the space of backups, by deleting or by compressing them.

import { type Signal, signal } from "@preact/signals";
import { call } from "../backend";
import type { Confirmation, Explanation } from "../bindings";
import { size } from "../format";
import { Checkbox } from "../shell/Checkbox";
import { Question, showDialog } from "../shell/Dialog";
import { explained } from "../shell/Messages";
import { askAboutRemoteHome } from "../shell/permission";
import { status } from "../shell/status";
import { t } from "../text";
import { execute, Items, Kept } from "./confirm";

const SUGGESTED_DAYS = "30";

/** The dialog's plans, and what the person has chosen so far. */
interface Form {
  deleting: Confirmation;
  /** It takes as long as a clean to work out, so the dialog opens without it. */
  compressing: Signal<Confirmation | Explanation | null>;
  compresses: Signal<boolean>;
  setsRetention: Signal<boolean>;
  days: Signal<string>;
}

/** For the backups of these sessions, or of all if there are none. */
export async function freeBackups(sessions: string[]): Promise<void> {
  const overrides = await askAboutRemoteHome();
  if (!overrides) return;
  const plan = (kind: "delete-backups" | "compress-backups") =>
    call("plan", { tasks: [{ kind, sessions }], overrides });
  const form: Form = {
    deleting: await plan("delete-backups"),
    compressing: signal(null),
    compresses: signal(false),
    setsRetention: signal(false),
    days: signal(SUGGESTED_DAYS),
  };
  plan("compress-backups")
    .catch(explained)
    .then((compressing) => {
      form.compressing.value = compressing;
    });
  const offersRetention =
    sessions.length === 0 && status.value.home?.settings?.deleteBackupsAfterDays === null;
  const isConfirmed = await showDialog(() => <FreeQuestion {...{ form, offersRetention }} />);
  const chosen = chosenPlan(form);
  await (isConfirmed && chosen ? execute(chosen) : call("discard_plans", {}));
  if (isConfirmed && form.setsRetention.value) {
    const changes = { deleteBackupsAfterDays: Number(form.days.value) };
    await call("change_settings", { changes, dryRun: false });
  }
}

function chosenPlan({ deleting, compressing, compresses }: Form): Confirmation | null {
  const plan = compresses.value ? compressing.value : deleting;
  return plan && "number" in plan && plan.hasWork ? plan : null;
}

function FreeQuestion({ form, offersRetention }: { form: Form; offersRetention: boolean }) {
  const words = t().plans.free;
  const { deleting, compresses } = form;
  const compressing = form.compressing.value;
  const chosen = chosenPlan(form);
  const [section] = (chosen ?? deleting).sections;
  const gain = (plan: Confirmation | Explanation | null) => {
    if (!plan) return words.workingOut;
    if (!("number" in plan)) return words.unknownGain;
    return plan.hasWork ? words.frees(size(plan.freedBytes)) : words.noGain;
  };
  const choices = [
    { isCompress: false, plan: deleting, ...words.delete },
    { isCompress: true, plan: compressing, ...words.compress },
  ];
  return (
    <Question
      title={words.title}
      yes={compresses.value ? words.compress.yes : words.delete.yes}
      risky={!compresses.value}
      disabled={!chosen}
    >
      {choices.map(({ isCompress, plan, name, help }) => (
        <label key={name} class="choice card">
          <input
            type="radio"
            name="way"
            checked={compresses.value === isCompress}
            onChange={() => {
              compresses.value = isCompress;
            }}
          />
          <span class="grow">
            <b>{name}</b>
            <p class="muted">{help}</p>
          </span>
          <b class="number gain">{gain(plan)}</b>
        </label>
      ))}
      {offersRetention && <Retention {...form} />}
      {chosen && section && (
        <details>
          <summary class="muted">{words.which(section.count)}</summary>
          <Items items={section.items} />
        </details>
      )}
      {section && <Kept section={section} />}
    </Question>
  );
}

function Retention({ setsRetention, days }: Form) {
  const words = t().plans.free;
  return (
    <div class="inline">
      <Checkbox checked={setsRetention} label={words.fromNowOn} />
      <input
        type="text"
        class="days"
        inputMode="numeric"
        pattern="[1-9][0-9]{0,3}"
        required
        aria-label={t().settings.units.days}
        disabled={!setsRetention.value}
        value={days.value}
        onInput={(event) => {
          days.value = event.currentTarget.value;
        }}
      />
      {words.days}
    </div>
  );
}
