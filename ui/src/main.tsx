// Starts the page, and applies each update from the app.

import "./styles/base.css";
import "./styles/controls.css";
import "./styles/frame.css";
import "./styles/sessions.css";
import "./styles/space.css";
import { batch } from "@preact/signals";
import { render } from "preact";
import { call, subscribe } from "./backend";
import type { Update, WindowEvent } from "./bindings";
import { Frame } from "./Frame";
import { freeBackups } from "./plans/FreeBackups";
import { refresh, reportClean } from "./sessions/actions";
import { closeDetails, showEverything } from "./sessions/view";
import { ignoreSlowDoubleClicks } from "./shell/doubleClick";
import { showError } from "./shell/Messages";
import { activity, applyRows, overview, status } from "./shell/status";

function apply(update: Update): void {
  const previous = status.peek();
  batch(() => {
    status.value = update.status;
    applyRows(update);
    if (previous?.home?.path !== update.status.home?.path) showEverything();
  });
  document.documentElement.lang = update.status.language;
  if (!previous) render(<Frame />, document.body);
  if (update.status.view.isListed && !previous?.view.isListed) {
    setTimeout(() => call("list_drawn", {}));
  }
  update.events.forEach(handle);
}

function handle(event: WindowEvent): void {
  if (event.event === "cleaned") reportClean(event.summary, event.problem);
  else if (!isAsking()) freeBackups([]).catch(showError);
}

function isAsking(): boolean {
  return document.querySelector("dialog") !== null;
}

// Someone who comes back has often just closed a session in DSH.
window.addEventListener("focus", () => {
  if (status.peek() && overview.value.counts.waiting && !activity.value && !isAsking()) refresh();
});

window.addEventListener("keydown", (event) => {
  if (isAsking()) return;
  if (event.key === "Escape") closeDetails();
  if (event.key === "f" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    document.querySelector<HTMLElement>("[type=search]")?.focus();
  }
});

// WebKit leaves a control that has the focus half hidden at the edge of its panel.
window.addEventListener("focusin", ({ target }) => {
  const isControl = target instanceof Element && target.matches("button, input, select, summary");
  if (isControl) target.scrollIntoView({ block: "nearest" });
});

// The browser's own menu is of use only for text.
window.addEventListener("contextmenu", (event) => {
  const isField = event.target instanceof Element && event.target.matches("input, textarea");
  if (!isField && getSelection()?.isCollapsed) event.preventDefault();
});

ignoreSlowDoubleClicks();
subscribe(apply);
