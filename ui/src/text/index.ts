// Chooses the language of the window.

import { computed } from "@preact/signals";
import { times } from "../format";
import { language } from "../shell/status";
import { en } from "./en";
import { zhCN } from "./zh-CN";

const words = computed(() => ({
  ...(language.value === "zh-CN" ? zhCN : en),
  time: times(language.value),
}));

/** The window's words. A component that calls this is drawn again when the language changes. */
export function t() {
  return words.value;
}
