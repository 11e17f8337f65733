// How each key of `config.json` is shown as a field, and read back from what is typed.

import type { Settings } from "../bindings";

export type Key = keyof Settings;
export type Unit = "seconds" | "minutes" | "hours" | "days" | "percent" | "sessions" | "fragments";

/** All but the first are under Advanced. */
export type Group = "basic" | "automatic" | "which" | "spill" | "scripts";

export type Field =
  | { kind: "switch" | "text" | "lines" }
  /** `scale` is what one unit is in `config.json`. */
  | { kind: "number"; unit?: Unit; scale: number; optional?: true };

export const FIELDS: Record<Key, Field & { group: Group }> = {
  deleteBackupsAfterDays: {
    group: "basic",
    kind: "number",
    unit: "days",
    scale: 1,
    optional: true,
  },
  enabled: { group: "automatic", kind: "switch" },
  dryRun: { group: "automatic", kind: "switch" },
  startDelayMs: { group: "automatic", kind: "number", unit: "seconds", scale: 1000 },
  minIntervalMs: { group: "automatic", kind: "number", unit: "hours", scale: 3_600_000 },
  maxFilesPerRun: { group: "automatic", kind: "number", unit: "sessions", scale: 1 },
  liveWindowMs: { group: "which", kind: "number", unit: "minutes", scale: 60_000 },
  minChunkRows: { group: "which", kind: "number", unit: "fragments", scale: 1 },
  minRatio: { group: "which", kind: "number", unit: "percent", scale: 0.01 },
  v4Streams: { group: "which", kind: "switch" },
  cleanupPeriodDays: { group: "spill", kind: "number", unit: "days", scale: 1, optional: true },
  spillRoots: { group: "spill", kind: "lines" },
  logFile: { group: "scripts", kind: "text" },
  httpPort: { group: "scripts", kind: "number", scale: 1, optional: true },
};

/** Takes off what binary fractions add, as in 0.07 / 0.01. */
function tidy(number: number): number {
  return Number.isInteger(number) ? number : Number(number.toPrecision(10));
}

export function toText(field: Field, value: Settings[Key]): string {
  if (Array.isArray(value)) return value.join("\n");
  return field.kind === "number" && typeof value === "number"
    ? String(tidy(value / field.scale))
    : String(value ?? "");
}

/** Windows puts quotes around a path that is copied. */
function unquoted(path: string): string {
  return path.trim().replace(/^["“](.*)["”]$/, "$1");
}

/** `undefined` if a number is wanted and the text is none. The app judges everything else. */
export function fromText(field: Field, text: string): Settings[Key] | undefined {
  if (field.kind === "lines") return text.split("\n").flatMap((line) => unquoted(line) || []);
  if (field.kind !== "number") return unquoted(text);
  // A Chinese keyboard may give full-width digits, and a full stop for the point.
  const digits = text.normalize("NFKC").replace("。", ".").trim();
  if (digits === "" && field.optional) return null;
  if (!/^(\d+\.?\d*|\.\d+)$/.test(digits)) return undefined;
  const value = Number(digits) * field.scale;
  return field.scale > 1 ? Math.round(value) : tidy(value);
}
