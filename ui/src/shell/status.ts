import { computed, signal } from "@preact/signals";
import type { AppStatus } from "../bindings";

/** What the app says of itself. Nothing is drawn before the first one has arrived. */
export const status = signal(undefined as unknown as AppStatus);

// Each of these changes far more rarely than the status does.
export const language = computed(() => status.value.language);
export const homePath = computed(() => status.value.home?.path);
export const settingsJson = computed(() => JSON.stringify(status.value.home?.settings ?? null));
export const activity = computed(() => status.value.job?.activity);
export const countsDown = computed(() => status.value.nextRun?.isCountdown);
/** Whether something is under way that a new action would have to wait for. */
export const busy = computed(() => activity.value !== undefined && activity.value !== "preview");

export const page = signal<"sessions" | "space" | "settings">("sessions");
