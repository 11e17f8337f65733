// Questions in a modal dialog, one at a time.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { t } from "../text";

/** A question that is answered with yes or Cancel. */
export interface Wording {
  title: string;
  body: string[];
  yes: string;
}

const open = signal<{ draw: () => ComponentChildren; answer: (yes: boolean) => void } | null>(null);

/** Shows what `draw` returns, which must be a `Question`. Resolves with the answer. */
export function showDialog(draw: () => ComponentChildren): Promise<boolean> {
  open.peek()?.answer(false);
  return new Promise((answer) => {
    open.value = { draw, answer };
  });
}

export function ask({ title, body, yes }: Wording, { risky = false } = {}): Promise<boolean> {
  return showDialog(() => (
    <Question title={title} yes={yes} risky={risky}>
      {body.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
    </Question>
  ));
}

/** An action that first asks a risky question. */
export function asked(wording: Wording, act: () => Promise<unknown>): () => Promise<unknown> {
  return async () => (await ask(wording, { risky: true })) && act();
}

interface QuestionProps {
  title: string;
  /** Without it, the dialog can only be closed. */
  yes?: string;
  risky?: boolean;
  disabled?: boolean;
  children: ComponentChildren;
}

export function Question({ title, yes, risky, disabled, children }: QuestionProps) {
  return (
    <form method="dialog" class="stack">
      <h2 id="question">{title}</h2>
      <div id="consequences" class="stack">
        {children}
      </div>
      <footer class="inline">
        <button type="submit" formNoValidate autofocus>
          {yes ? t().cancel : t().close}
        </button>
        {yes && (
          <button
            type="submit"
            value="yes"
            disabled={disabled}
            class={risky ? "danger" : "primary"}
          >
            {yes}
          </button>
        )}
      </footer>
    </form>
  );
}

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
}

export function Dialogs() {
  const shown = open.value;
  if (!shown) return null;
  const onClose = (dialog: HTMLDialogElement) => {
    open.value = null;
    shown.answer(dialog.returnValue === "yes");
  };
  return (
    <dialog
      key={shown}
      ref={showModal}
      onClose={(event) => onClose(event.currentTarget)}
      aria-labelledby="question"
      aria-describedby="consequences"
    >
      {shown.draw()}
    </dialog>
  );
}
