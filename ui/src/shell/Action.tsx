import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { complain, dismiss } from "./Messages";
import { busy } from "./status";

interface Props {
  does: () => Promise<unknown>;
  children: ComponentChildren;
  class?: string;
  disabled?: boolean;
  /** Also while the app is working on something else. */
  anyTime?: boolean;
}

/** A button that rests until its work is done, and shows an error as a message. */
export function Action({ does, children, class: look, disabled, anyTime }: Props) {
  const working = useSignal(false);
  // Unlike `disabled`, this leaves the keyboard's focus where it is.
  const resting = disabled || working.value || (busy.value && !anyTime);
  const act = async () => {
    if (resting) return;
    dismiss();
    working.value = true;
    await does().catch(complain);
    working.value = false;
  };
  return (
    <button type="button" class={look} aria-disabled={resting} onClick={act}>
      {children}
    </button>
  );
}
