import { CircleAlert, CircleCheck, Clock, Info, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Explanation } from "../bindings";

const ICONS = {
  plain: Info,
  good: CircleCheck,
  wait: Clock,
  warn: TriangleAlert,
  danger: CircleAlert,
};

export type Tone = keyof typeof ICONS;

interface Props {
  tone: Tone;
  says: Explanation;
  /** Goes under the text. */
  children?: ComponentChildren;
  beside?: ComponentChildren;
}

/** A sentence or two in a coloured box, with what can be done about them. */
export function Note({ tone, says, children, beside }: Props) {
  const Icon = ICONS[tone];
  return (
    <div class="note" data-tone={tone}>
      <Icon />
      <div class="grow stack">
        <p>
          {says.what} <span class="muted">{says.next}</span>
        </p>
        {children}
      </div>
      {beside}
    </div>
  );
}
