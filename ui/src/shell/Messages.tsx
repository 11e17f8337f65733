// One message at a time, floating over the page: what an action did, or why it failed.

import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Explanation } from "../bindings";
import { t } from "../text";
import { Action } from "./Action";
import { IconButton } from "./IconButton";
import { Note, type Tone } from "./Note";

interface Message {
  tone: Tone;
  says: Explanation;
  undo?: () => Promise<unknown>;
}

/** Only a success with nothing to undo goes away by itself. */
const SUCCESS_SHOWN_MS = 12_000;

const message = signal<Message | null>(null);

export function tell(what: string, next = "", undo?: Message["undo"]): void {
  message.value = { tone: "good", says: { what, next }, undo };
}

export function warn(what: string, next: string, undo?: Message["undo"]): void {
  message.value = { tone: "warn", says: { what, next }, undo };
}

export function showError(error: unknown): void {
  message.value = { tone: "danger", says: explained(error) };
}

export function dismiss(): void {
  message.value = null;
}

/** The app rejects with an explanation; anything else is a fault of our own. */
export function explained(error: unknown): Explanation {
  return error instanceof Object && "what" in error
    ? (error as Explanation)
    : { what: t().unexpected(String(error)), next: t().tryAgain };
}

export function Messages() {
  const shown = message.value;
  useEffect(() => {
    if (shown?.tone !== "good" || shown.undo) return;
    const timer = setTimeout(dismiss, SUCCESS_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  const buttons = (
    <>
      {shown?.undo && <Action onAct={shown.undo}>{t().undo}</Action>}
      <IconButton icon={X} label={t().close} onClick={dismiss} />
    </>
  );
  return (
    <div class="messages" role="alert">
      {shown && <Note tone={shown.tone} says={shown.says} beside={buttons} />}
    </div>
  );
}
