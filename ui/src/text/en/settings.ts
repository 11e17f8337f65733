// The Settings page.

import type { Settings } from "../../bindings";

/** `empty` is what an empty field means. */
const keys: Record<keyof Settings, { name: string; help: string; empty?: string }> = {
  deleteBackupsAfterDays: {
    name: "Delete backups after",
    help: "A backup with turns that its session lacks is never deleted this way.",
    empty: "Never",
  },
  enabled: {
    name: "Look after this home",
    help: "Off stops automatic runs, watching, the agent's tool and the route.",
  },
  dryRun: {
    name: "Dry runs only",
    help: "Automatic runs and the agent's tool only report what they would do.",
  },
  startDelayMs: {
    name: "Delay after the start",
    help: "How long the countdown to the first run lasts.",
  },
  minIntervalMs: {
    name: "Time between runs",
    help: "While the app stays in the tray. At least a minute passes.",
  },
  maxFilesPerRun: {
    name: "Limit for one automatic run",
    help: "The largest go first. The default holds only while the window is closed.",
  },
  liveWindowMs: {
    name: "Idle for at least",
    help: "A session that was written to more recently is left alone.",
  },
  minChunkRows: {
    name: "Fewest fragments",
    help: "A session with fewer replay fragments is not worth cleaning.",
  },
  minRatio: {
    name: "Smallest share of fragments",
    help: "How much of a log's entries must be replay fragments.",
  },
  v4Streams: {
    name: "Clean newer formats too",
    help: "Formats v2 to v4. Off cleans only v0 and v1.",
  },
  cleanupPeriodDays: {
    name: "Delete spill files after",
    help: "0 keeps them for ever. Empty follows DSH's own setting, normally 30 days.",
    empty: "As in DSH",
  },
  spillRoots: {
    name: "More spill folders",
    help: "Full paths, one to a line. DSH's usual folders are always included.",
    empty: "None",
  },
  logFile: { name: "Journal file", help: "Where runs are recorded, relative to the home." },
  httpPort: {
    name: "Port of the preview route",
    help: "Lets scripts on this computer ask for a dry run over HTTP.",
    empty: "Off",
  },
};

export const settings = {
  general: "General",
  groups: {
    automatic: "Automatic cleaning",
    which: "Which sessions are cleaned",
    spill: "Spill files",
    scripts: "For scripts",
  },
  language: { name: "Language", help: "Of the window, the tray and notifications." },
  followSystem: "Same as the system",
  startAtLogin: { name: "Start at login", help: "In the tray, with no window." },
  notifications: {
    name: "Notifications",
    help: "About automatic runs and growing sessions. A click in the tray is always answered.",
  },
  paused: { name: "Pause automatic cleaning", help: "For every home, until you resume it." },
  keys,
  units: {
    seconds: "seconds",
    minutes: "minutes",
    hours: "hours",
    days: "days",
    percent: "%",
    sessions: "sessions",
    fragments: "fragments",
  },
  refusals: {
    notANumber: "Enter a number, 0 or more.",
    between: (least: string, most: string) => `Enter a number from ${least} to ${most}.`,
    wholeBetween: (least: string, most: string) => `Enter a whole number from ${least} to ${most}.`,
    "not-folders": "Enter the full path of each folder, one to a line.",
    "not-a-journal": "Name a new file or an earlier journal, outside DSH's own folders.",
    "port-in-use": "Another program uses this port. Choose a different one.",
  },
  advanced: "Advanced",
  notDsh: {
    title: "Programs that look like DSH",
    marked: "Not DSH, as you said",
    takeBack: "Wait for it again",
  },
  copyDiagnostics: "Copy diagnostics",
  report: "Report a problem",
  copied: "Copied.",
  saved: "Saved.",
  byHand: "These settings are in config.json in the home. Edits made there take effect at once.",
  reveal: "Show config.json",
  tool: {
    title: "Let DSH's agent clean up",
    help: (tool: string) =>
      `With these lines in DSH's configuration, its agent gets the tool ${tool}.`,
    copy: "Copy",
  },
  about: (version: string) => `DSH Vacuum ${version}. It sends nothing to the internet.`,
};

export const homes = {
  title: "DSH homes",
  one: "DSH home",
  none: "Where does DSH keep your sessions?",
  help: "Start DSH once and this page moves on by itself, or choose the folder that holds its sessions folder.",
  pick: "Choose a folder…",
  found: "Found on this computer",
  usual: "DSH's usual home",
  added: "Added by you",
  add: "Add",
  remove: "Remove from the list",
  several: "Every home in this list is cleaned, each by its own settings.",
};
