// The ways to get space back, with one button and one confirmation for all that are ticked.

import { useState } from "preact/hooks";
import type { ChecklistItem } from "../bindings";
import { size } from "../format";
import { confirmAndExecute } from "../plans/confirm";
import { Action } from "../shell/Action";
import { t } from "../text";

export function Checklist({ items }: { items: ChecklistItem[] }) {
  const words = t().space;
  const [choices, setChoices] = useState<Record<string, boolean>>({});
  if (items.length === 0) return null;
  const isTicked = (item: ChecklistItem) => choices[item.part] ?? item.isSafe;
  const tasks = items.filter(isTicked).map((item) => item.task);
  return (
    <>
      <h2>{words.checklist}</h2>
      <div class="card checklist">
        {items.map((item) => (
          <label key={item.part} class="entry">
            <input
              type="checkbox"
              checked={isTicked(item)}
              onChange={() => setChoices({ ...choices, [item.part]: !isTicked(item) })}
            />
            <span class="grow">
              <h3>{words.parts[item.part].name}</h3>
              <p class="muted">{words.parts[item.part].help}</p>
            </span>
            <b class="amount number">{size(item.bytes)}</b>
          </label>
        ))}
        <div class="entry">
          <p class="grow muted">{words.asksFirst}</p>
          <Action
            class="primary large"
            disabled={tasks.length === 0}
            onAct={() => confirmAndExecute(tasks)}
          >
            {words.freeUp}
          </Action>
        </div>
      </div>
    </>
  );
}
