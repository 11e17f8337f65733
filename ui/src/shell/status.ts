// What the app has last told the page. The page changes none of it.

import { computed, signal } from "@preact/signals";
import type { AppStatus, Row, Update } from "../bindings";

/** Nothing is drawn before the first one has arrived. */
export const status = signal(undefined as unknown as AppStatus);
const rowsByKey = signal(new Map<string, Row>());
export const rows = computed(() => [...rowsByKey.value.values()]);

export function applyRows({ hasAllRows, rows: changed }: Update): void {
  if (!hasAllRows && changed.length === 0) return;
  const next = new Map(hasAllRows ? [] : rowsByKey.peek());
  for (const row of changed) next.set(row.key, row);
  rowsByKey.value = next;
}

export const overview = computed(() => status.value.view.overview);

// Each of these changes far more rarely than the status does.
export const language = computed(() => status.value.language);
export const homePath = computed(() => status.value.home?.path);
export const activity = computed(() => status.value.job?.activity);
export const stage = computed(() => status.value.view.stage);
export const cleansByItself = computed(() => status.value.cleansByItself);
/** Changes whenever the home has been read again. */
export const loads = computed(() => status.value.view.loads);
/** Whether something is under way that a new action would have to wait for. */
export const busy = computed(() => activity.value !== undefined && activity.value !== "preview");

export const page = signal<"sessions" | "space" | "settings">("sessions");
