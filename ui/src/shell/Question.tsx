import { signal } from "@preact/signals";
import { t } from "../text";

export interface Wording {
  title: string;
  body: string[];
  yes: string;
}

const open = signal<(Wording & { risky: boolean; answer: (yes: boolean) => void }) | null>(null);

export function ask(wording: Wording, { risky = false } = {}): Promise<boolean> {
  return new Promise((answer) => {
    open.value = { ...wording, risky, answer };
  });
}

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
}

export function Question() {
  const question = open.value;
  if (!question) return null;
  const closed = (dialog: HTMLDialogElement) => {
    open.value = null;
    question.answer(dialog.returnValue === "yes");
  };
  return (
    <dialog
      key={question.title}
      ref={showModal}
      onClose={(event) => closed(event.currentTarget)}
      aria-labelledby="question"
      aria-describedby="consequences"
    >
      <form method="dialog" class="stack">
        <h2 id="question">{question.title}</h2>
        <div id="consequences" class="stack">
          {question.body.map((paragraph) => (
            <p key={paragraph}>{paragraph}</p>
          ))}
        </div>
        <footer class="inline">
          <button type="submit">{t().cancel}</button>
          <button type="submit" value="yes" class={question.risky ? "danger" : "primary"}>
            {question.yes}
          </button>
        </footer>
      </form>
    </dialog>
  );
}
