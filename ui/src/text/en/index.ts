import { ask } from "./ask";
import { some } from "./plural";
import { details, sessions } from "./sessions";
import { homes, settings } from "./settings";
import { space } from "./space";

export const en = {
  fullStop: ". ",
  cancel: "Cancel",
  close: "Close",
  undo: "Undo",
  demo: "Demo: sample sessions",
  stopped: "Nothing is cleaned until this is put right.",
  pageFailed: "This page cannot be shown",
  unexpected: (cause: string) => `Something unexpected happened: ${cause}`,
  tryAgain: "Try again, and report it if it stays.",
  pages: { sessions: "Sessions", space: "Space", settings: "Settings" },
  activities: {
    preview: "Previewing…",
    measure: "Measuring…",
    "dry-run": "Dry run…",
    clean: "Cleaning…",
    check: "Checking…",
    change: "Working…",
  },
  next: {
    inSeconds: (seconds: number) => `in ${seconds} s`,
    countdown: (when: string, dryRun: boolean) =>
      `${dryRun ? "Dry run" : "Cleaning"} starts ${when}`,
    limit: (most: number) => `(at most ${some(most, "session")})`,
    later: (when: string, dryRun: boolean) =>
      `Next automatic ${dryRun ? "dry run" : "clean"} ${when}`,
    cleanNow: "Clean now",
    notNow: "Not now",
    paused: "Automatic cleaning is paused",
    off: "Automatic cleaning is turned off in Settings",
    resume: "Resume",
  },
  ask,
  details,
  homes,
  sessions,
  settings,
  space,
};
