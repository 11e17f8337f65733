import "./styles/base.css";
import "./styles/controls.css";
import "./styles/frame.css";
import "./styles/sessions.css";
import "./styles/space.css";
import { effect, untracked } from "@preact/signals";
import { render } from "preact";
import { nextStatus } from "./backend";
import { closeDetails } from "./sessions/Details";
import { catchUp, forget, forgetHome, refresh, refreshing, rows } from "./sessions/store";
import { showEverything } from "./sessions/view";
import { Frame } from "./shell/Frame";
import { activity, homePath, language, settingsJson, status } from "./shell/status";

/** Outcomes hold sentences, so another language needs them anew, as another home does. */
function followHomeAndSettings(): void {
  let shown = "";
  effect(() => {
    const [home, tag] = [homePath.value, language.value, settingsJson.value];
    document.documentElement.lang = tag;
    untracked(() => {
      if (shown !== `${tag} ${home}`) {
        forgetHome();
        showEverything();
      }
      shown = `${tag} ${home}`;
      if (home !== undefined) refresh();
    });
  });
}

function listenToTheWindow(): void {
  // Someone who comes back has often just closed DSH.
  window.addEventListener("focus", () => {
    const isInUse = rows.value.some((row) => row.outcome?.counter === "skippedLive");
    if (!isInUse || refreshing.value || activity.value) return;
    forget((result) => result.counter === "skippedLive");
    refresh();
  });
  window.addEventListener("keydown", (event) => {
    if (document.querySelector("dialog")) return;
    if (event.key === "Escape") closeDetails();
    if (event.key === "f" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      document.querySelector<HTMLElement>("[type=search]")?.focus();
    }
  });
  // The browser's own menu is of use only for text.
  window.addEventListener("contextmenu", (event) => {
    const isField = event.target instanceof Element && event.target.matches("input, textarea");
    if (!isField && getSelection()?.isCollapsed) event.preventDefault();
  });
}

async function main(): Promise<never> {
  status.value = await nextStatus(null);
  followHomeAndSettings();
  listenToTheWindow();
  render(<Frame />, document.body);
  for (;;) {
    status.value = await nextStatus(status.value.revision);
    if (status.value.hasNews) await catchUp();
  }
}

main();
