// The window's English. Every function takes only numbers and strings, so that a test can call it.

import { ask, plans } from "./dialogs";
import { some } from "./plural";
import { details, sessions } from "./sessions";
import { homes, settings } from "./settings";
import { space } from "./space";

export const en = {
  fullStop: ".",
  questionMark: "?",
  sentenceGap: " ",
  listGap: ", ",
  cancel: "Cancel",
  close: "Close",
  undo: "Undo",
  demo: "Demo: sample sessions",
  stopped: "Nothing is cleaned until this is put right.",
  pageFailed: "This page cannot be shown",
  unexpected: (cause: string) => `Something unexpected happened: ${cause}`,
  tryAgain: "Try again. If it happens again, restart DSH Vacuum.",
  pages: { sessions: "Sessions", space: "Space", settings: "Settings" },
  activities: {
    preview: "Previewing…",
    measure: "Measuring…",
    "dry-run": "Dry run…",
    plan: "Checking…",
    export: "Exporting…",
    clean: "Cleaning…",
    rewrite: "Working…",
    change: "Working…",
  },
  next: {
    inSeconds: (seconds: number) => `in ${seconds} s`,
    afterPreview: "The countdown starts after the preview",
    onHold: "The automatic clean is on hold",
    cleans: (n: number, when: string) => `Cleaning ${some(n, "session")} ${when}`,
    run: (when: string) => `An automatic clean starts ${when}`,
    dryRun: (when: string) => `A dry run starts ${when}`,
    otherHome: (path: string) => `It is for your other home, ${path}.`,
    changesNothing: "Your settings allow only dry runs, so it changes nothing.",
    leavesSome: "To clean all that can shrink, use the Clean button.",
    keepsMessages: "Every message stays, and each session gets a backup.",
    nothingToClean: "It will clean no session.",
    deletesSpill: (n: number) => `Deletes ${some(n, "old spill file")} (temporary tool output).`,
    deletesBackups: (days: number) => `Deletes backups older than ${some(days, "day")}.`,
    later: (when: string) => `Next automatic clean ${when}`,
    laterDryRun: (when: string) => `Next automatic dry run ${when}`,
    notNow: "Not now",
    paused: "Automatic cleaning is paused",
    off: "Automatic cleaning is turned off in Settings",
    resume: "Resume",
  },
  ask,
  details,
  homes,
  plans,
  sessions,
  settings,
  space,
};
