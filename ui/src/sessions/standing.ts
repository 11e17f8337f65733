import type { Status } from "../bindings";
import type { Tone } from "../shell/Note";
import { t } from "../text";
import type { Row } from "./rows";

const TONES: Partial<Record<Status, Tone>> = {
  vacuumed: "good",
  "would-vacuum": "good",
  healed: "warn",
  "skipped-live": "wait",
  unsupported: "warn",
};

export function toneOf({ outcome }: Row): Tone {
  return outcome?.troubled ? "danger" : ((outcome && TONES[outcome.report.status]) ?? "plain");
}

/** A row's state in a word and a sentence. */
export function standing(row: Row): { tone: Tone; label: string; sentence: string } {
  const { outcome, diagnosis } = row;
  const words = t().sessions;
  if (diagnosis?.isDamage)
    return { tone: "danger", label: words.damaged, sentence: diagnosis.means };
  if (!outcome) return { tone: "plain", label: "", sentence: words.counters.notScanned };
  const { report, says } = outcome;
  const tone = toneOf(row);
  const label = words.statuses[report.status];
  if (diagnosis) return { tone: "warn", label, sentence: diagnosis.means };
  if (outcome.waitsForDsh) return { tone, label, sentence: says.next };
  if (tone === "plain") return { tone, label, sentence: says.what };
  if (tone !== "good") return { tone, label, sentence: `${says.what} ${says.next}` };
  const sentence = outcome.whyRepacked ? words.repackedOnly : words.fragments(report.chunks ?? 0);
  return { tone, label, sentence };
}
