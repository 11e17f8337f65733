import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { dismiss, showError } from "./Messages";
import { busy } from "./status";

interface Props {
  onAct: () => Promise<unknown>;
  children: ComponentChildren;
  class?: string;
  /** For a button that shows only an icon. */
  label?: string;
  disabled?: boolean;
  /** Also while the app is working on something else. */
  anyTime?: boolean;
}

/** A button that is off until its work is done, and shows an error as a message. */
export function Action({ onAct, children, class: look, label, disabled, anyTime }: Props) {
  const working = useSignal(false);
  // Unlike `disabled`, this leaves the keyboard's focus where it is.
  const isOff = disabled || working.value || (busy.value && !anyTime);
  const act = async () => {
    if (isOff) return;
    dismiss();
    working.value = true;
    await onAct().catch(showError);
    working.value = false;
  };
  return (
    <button
      type="button"
      class={look}
      title={label}
      aria-label={label}
      aria-disabled={isOff}
      onClick={act}
    >
      {children}
    </button>
  );
}
