// Everything that deletes or moves: the app makes a plan, the dialog names what it holds, and the
// app executes that same plan.

import { call } from "../backend";
import type { Confirmation, PlanItem, PlanResult, PlanSection, Task } from "../bindings";
import { size } from "../format";
import { Question, showDialog } from "../shell/Dialog";
import { tell, warn } from "../shell/Messages";
import { askAboutRemoteHome } from "../shell/permission";
import { t } from "../text";

export async function confirmAndExecute(tasks: Task[]): Promise<boolean> {
  const overrides = await askAboutRemoteHome();
  if (!overrides) return false;
  const plan = await call("plan", { tasks, overrides });
  const isConfirmed = await showDialog(() => <PlanQuestion {...plan} />);
  await (isConfirmed ? execute(plan) : call("discard_plans", {}));
  return isConfirmed;
}

export async function execute({ number, sections }: Confirmation): Promise<void> {
  const result = await call("execute", { number });
  const [only] = sections.length === 1 ? sections : [];
  const done = only
    ? t().plans.tasks[only.kind].done(result.done)
    : t().plans.doneMany(result.done);
  report(result, done);
}

export async function putBack(names: string[]): Promise<void> {
  const overrides = await askAboutRemoteHome();
  if (overrides) report(await call("put_back", { names, overrides }), t().plans.isBack);
}

async function undo(): Promise<void> {
  report(await call("undo", {}), t().plans.isBack);
}

function report(result: PlanResult, done: string): void {
  const words = t().plans;
  const what = [
    result.done > 0 && done,
    result.freedBytes > 0 && words.freed(size(result.freedBytes)),
    result.setAsideInstead > 0 && words.setAsideInstead(result.setAsideInstead),
    result.refused > 0 && words.refused(result.refused),
    result.firstRefusal?.what,
  ];
  const sentences = what.filter(Boolean).join(t().sentenceGap) || words.nothingDone;
  const next = result.firstRefusal?.next ?? (result.restartDsh ? words.restartDsh : "");
  (result.refused > 0 ? warn : tell)(sentences, next, result.canUndo ? undo : undefined);
}

function PlanQuestion({ sections, freedBytes, hasWork, isRisky }: Confirmation) {
  const words = t().plans;
  const [only] = sections.length === 1 ? sections : [];
  const title = only ? `${heading(only)}${t().questionMark}` : words.titleMany(size(freedBytes));
  const yes = only ? words.tasks[only.kind].yes : words.yesMany;
  return (
    <Question
      title={hasWork ? title : words.nothingToDo}
      yes={hasWork ? yes : undefined}
      risky={isRisky}
    >
      {sections.map((section) => (
        <section key={section.kind} class="stack">
          {!only && <h3>{heading(section)}</h3>}
          {section.count > 0 && <p class="muted">{words.tasks[section.kind].help}</p>}
          <Items items={section.items} />
          <Kept section={section} />
        </section>
      ))}
    </Question>
  );
}

function heading({ kind, count, bytes }: PlanSection): string {
  return t().plans.tasks[kind].title(count, size(bytes));
}

/** What the plan leaves as it is, and why. */
export function Kept({ section }: { section: PlanSection }) {
  const [first] = section.kept;
  if (!first) return null;
  const hasOneReason = section.kept.every(({ note }) => note === first.note);
  return (
    <>
      <p>
        <b>{t().plans.kept(section.kept.length)}</b> {hasOneReason && first.note}
      </p>
      <Items items={section.kept.map((item) => (hasOneReason ? { ...item, note: null } : item))} />
    </>
  );
}

export function Items({ items }: { items: PlanItem[] }) {
  if (items.length === 0) return null;
  return (
    <ul class="items card">
      {items.map(({ name, bytes, note, needsCare, loss, subagents }, index) => (
        <li key={index}>
          <div class="inline">
            <span class="grow clip" title={name}>
              {name}
            </span>
            {bytes > 0 && <span class="muted number">{size(bytes)}</span>}
          </div>
          {note && <p class={needsCare && !loss ? "fault" : "muted"}>{note}</p>}
          {loss && <p class="fault">{loss}</p>}
          {subagents.length > 0 && (
            <p class="muted">
              {t().plans.withSubagents(subagents.length, subagents.join(t().listGap))}
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}
