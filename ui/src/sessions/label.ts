// A row's state as a colour, a few words and a sentence.

import type { Row, SessionState } from "../bindings";
import { size } from "../format";
import type { Tone } from "../shell/Note";
import { cleansByItself } from "../shell/status";
import { t } from "../text";

export const TONES: Record<SessionState, Tone> = {
  "can-shrink": "good",
  cleaned: "good",
  waiting: "wait",
  "nothing-to-clean": "plain",
  "needs-fix": "danger",
  failed: "danger",
  skipped: "plain",
  "not-previewed": "plain",
};

/** A session that is no damage but has a warning is never green. */
export function toneOf(row: Row): Tone {
  const hasWarning = row.findings.some((finding) => !finding.isNote);
  return hasWarning && row.state !== "needs-fix" ? "warn" : TONES[row.state];
}

export function labelOf(row: Row): { label: string; sentence: string } {
  const words = t().sessions;
  const label = words.states[row.state];
  const remark =
    row.findings.find((finding) => !finding.isNote)?.meaning ??
    (row.technical?.whyRepacked ? words.lightClean : "");
  switch (row.state) {
    case "needs-fix":
      return { label, sentence: remark || (row.reason?.what ?? "") };
    case "can-shrink":
      return { label: words.canSave(size(row.saving?.bytesSaved ?? 0)), sentence: remark };
    case "cleaned":
      return {
        label: words.cleanedWas(size(row.pastSaving?.bytesBefore ?? row.bytes)),
        sentence: remark,
      };
    case "waiting":
      if (!row.waitsForDsh) return { label, sentence: row.reason?.what ?? "" };
      return {
        label: words.waitingForDsh,
        sentence: cleansByItself.value ? words.cleanedAfterwards : "",
      };
    case "nothing-to-clean":
    case "not-previewed":
      return { label, sentence: remark };
    case "failed":
    case "skipped":
      return { label, sentence: row.reason?.what ?? "" };
  }
}
