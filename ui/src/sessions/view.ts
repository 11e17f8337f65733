// Which rows a person has chosen to see, and in which order.

import { batch, computed, signal } from "@preact/signals";
import { call } from "../backend";
import type { EarlierRun, Row, SessionState } from "../bindings";
import { language, rows } from "../shell/status";
import { type NestedRow, nest, type Order, search, sort } from "./rows";

export const earlier = signal<{ run: EarlierRun; rows: Row[] } | null>(null);
export const query = signal("");
export const filter = signal<SessionState | null>(null);
export const order = signal<Order>({ column: "size", descending: true });
/** The keys of the ticked rows. */
export const ticks = signal<ReadonlySet<string>>(new Set());
/** The key of the row that the keyboard is on. */
export const cursor = signal<string | null>(null);
export const showsDetails = signal(false);
/** The keys of the parents that a person has unfolded or, during a search, folded. */
const flipped = signal<ReadonlySet<string>>(new Set());

const allRows = computed(() => earlier.value?.rows ?? rows.value);
const sorted = computed(() => sort(allRows.value, order.value, language.value));

export const isNarrowed = computed(() => filter.value !== null || query.value.trim() !== "");

/** The rows that the search and the filter let through, folded ones included. */
export const matching = computed(() => {
  const wanted = filter.value;
  const kept = wanted ? sorted.value.filter((row) => row.state === wanted) : sorted.value;
  return search(kept, query.value);
});

export const shown = computed(() => nest(matching.value, isOpen));

/** A tick counts until it is removed, also while a search hides its row. */
export const ticked = computed(() => rows.value.filter((row) => ticks.value.has(row.key)));

export const detailed = computed(() =>
  showsDetails.value ? allRows.value.find((row) => row.key === cursor.value) : undefined,
);

export function isOpen(parent: Row): boolean {
  return flipped.value.has(parent.key) !== isNarrowed.value;
}

export function setOpen(parent: Row, open: boolean): void {
  flipped.value = withKeys(flipped.value, [parent], open !== isNarrowed.value);
}

export function setTicks(some: Row[], on: boolean): void {
  ticks.value = withKeys(ticks.value, some, on);
}

/** A parent's tick also goes to its subagent sessions. */
export function toggleTick({ row, subagents }: NestedRow): void {
  setTicks([row, ...subagents], !ticks.value.has(row.key));
}

function withKeys(keys: ReadonlySet<string>, some: Row[], present: boolean): Set<string> {
  const changed = new Set(keys);
  for (const { key } of some) {
    if (present) changed.add(key);
    else changed.delete(key);
  }
  return changed;
}

export function toggleFilter(state: SessionState | null): void {
  filter.value = filter.value === state ? null : state;
}

export function closeDetails(): void {
  showsDetails.value = false;
  document.querySelector<HTMLElement>(".list")?.focus();
}

export function showEverything(): void {
  batch(() => {
    earlier.value = null;
    filter.value = null;
    ticks.value = new Set();
    query.value = "";
    showsDetails.value = false;
  });
}

export async function showEarlier(run: EarlierRun): Promise<void> {
  const earlierRows = await call("earlier_rows", { startedAt: run.startedAt });
  showEverything();
  earlier.value = { run, rows: earlierRows };
}
