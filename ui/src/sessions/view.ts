// Which rows a person has chosen to see, and in which order.

import { batch, computed, signal } from "@preact/signals";
import { call } from "../backend";
import type { EarlierRun } from "../bindings";
import { language } from "../shell/status";
import { type Filter, matches, nest, type Order, type Row, rowOf, search, sort } from "./rows";
import { listing, rows } from "./store";

export const earlier = signal<{ run: EarlierRun; rows: Row[] } | null>(null);
export const query = signal("");
export const filter = signal<Filter | null>(null);
export const order = signal<Order>({ column: "size", descending: true });
/** Of rows' keys. */
export const selection = signal<ReadonlySet<string>>(new Set());
export const cursor = signal<string | null>(null);
export const showsDetails = signal(false);

export const allRows = computed(() => earlier.value?.rows ?? rows.value);

const sorted = computed(() => sort(allRows.value, order.value, language.value));

export const shown = computed(() => {
  const wanted = filter.value;
  const kept = wanted ? sorted.value.filter((row) => matches(row, wanted)) : sorted.value;
  return nest(search(kept, query.value));
});

/** What is selected but filtered away is never acted on. */
export const selected = computed(() =>
  shown.value.map(({ row }) => row).filter((row) => selection.value.has(row.key)),
);

export const detailed = computed(() =>
  showsDetails.value ? allRows.value.find((row) => row.key === cursor.value) : undefined,
);

export function toggle(row: Row): void {
  const keys = new Set(selection.value);
  if (!keys.delete(row.key)) keys.add(row.key);
  selection.value = keys;
}

export function showEverything(): void {
  batch(() => {
    earlier.value = filter.value = null;
    selection.value = new Set();
    query.value = "";
    showsDetails.value = false;
  });
}

export async function showEarlier(run: EarlierRun): Promise<void> {
  const outcomes = await call("earlier_outcomes", { startedAt: run.startedAt });
  const sessions = new Map(listing.value?.sessions.map((session) => [session.id, session]));
  showEverything();
  earlier.value = {
    run,
    rows: outcomes.map((outcome) =>
      rowOf(outcome.report.file, { outcome, session: sessions.get(outcome.report.session) }),
    ),
  };
}
