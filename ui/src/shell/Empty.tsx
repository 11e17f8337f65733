import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Explanation } from "../bindings";

interface Props {
  icon: LucideIcon;
  title: string;
  says?: Partial<Explanation> | null;
  children?: ComponentChildren;
}

/** Stands in for a page or a list that has nothing to show, and says why. */
export function Empty({ icon: Icon, title, says, children }: Props) {
  return (
    <div class="empty stack">
      <Icon />
      <h1>{title}</h1>
      {says?.what && <p>{says.what}</p>}
      {says?.next && <p class="muted">{says.next}</p>}
      {children}
    </div>
  );
}
