import type { Summary, Trigger } from "../../bindings";
import { size } from "../../format";
import { some } from "./plural";

const TRIGGERS: Record<Trigger, string> = {
  boot: "after the start",
  interval: "on schedule",
  "dsh-exit": "when DSH closed",
  idle: "when a session became idle",
  tray: "from the tray",
  window: "from this window",
  rescue: "as a rescue",
  tool: "by DSH's agent",
  route: "by a script",
  cli: "from the command line",
};

export const sessions = {
  listing: "Looking for sessions…",
  reading: "Working out what can be saved…",
  cleaning: "Cleaning…",
  verified: "Each new log is checked against the old one before it takes its place.",
  unfinished: "Some sessions have not been previewed",
  nothingToClean: "There is nothing to clean",
  canShrink: (n: number, before: string, after: string) =>
    `${some(n, "session")} can shrink from ${before} to ${after}; the originals are kept until you free them`,
  canShrinkLater: (n: number, before: string, after: string) =>
    `${some(n, "session")} can shrink from ${before} to ${after} once DSH is closed`,
  troubled: (n: number) => `${some(n, "session")} ${n === 1 ? "needs" : "need"} your attention`,
  inUse: (n: number) => `Nothing to clean now: ${some(n, "session")} may still be in use`,
  ran: ({ dryRun, cancelled, handled, bytesBefore, bytesAfter }: Summary) => {
    const sizes = `from ${size(bytesBefore)} to ${size(bytesAfter)}`;
    const outcome = dryRun ? "could shrink" : "shrank";
    const result =
      handled > 0 ? `${some(handled, "session")} ${outcome} ${sizes}` : `No session ${outcome}`;
    return cancelled ? `${result} before the run was stopped` : result;
  },
  briefly: ({ dryRun, handled }: Summary) => (dryRun ? "dry run" : `${handled} cleaned`),
  /** The number of files is unknown until the preview has ended. */
  whatGoes: (spill?: number) => {
    const files = spill === undefined ? "any old spill files" : some(spill, "old spill file");
    const also = spill === 0 ? "" : `; also ${files} (long tool output), with no backup`;
    return `Only the token-by-token replay goes, never a message${also}.`;
  },
  whatWent: (spill: number) =>
    `Every message is kept, and a session can be restored for as long as it has a backup.${
      spill > 0 ? ` ${some(spill, "old spill file")} deleted.` : ""
    }`,
  earlierRun: (time: string, trigger: Trigger) => `An earlier run: ${time}, ${TRIGGERS[trigger]}.`,
  earlierRuns: "Earlier runs",
  backToNow: "Back to now",
  clean: "Clean",
  cleanSome: (n: number, selected: boolean) =>
    `Clean ${some(n, selected ? "selected session" : "session")}`,
  free: (bytes: string) => `Free ${bytes} of backups…`,
  setAsideSome: (n: number) => `Set ${n} aside…`,
  figures: {
    logs: "Logs",
    backups: "Backups",
    disk: "Net change on disk",
    noChange: "none",
    onceFreed: (change: string) => `${change} once the originals are freed`,
  },
  search: "Search",
  filter: "Filter by outcome",
  check: "Check all sessions for damage",
  refresh: "Refresh",
  all: "All",
  counters: {
    vacuumed: "Cleaned",
    wouldVacuum: "Can shrink",
    skippedLive: "In use",
    skippedInProcess: "Skipped inside DSH",
    belowThreshold: "Below threshold",
    unreadable: "Unreadable",
    other: "Other",
    notScanned: "Not looked at yet",
    damaged: "Damaged",
  },
  statuses: {
    vacuumed: "Cleaned",
    "would-vacuum": "Can shrink",
    "skipped-live": "In use",
    "below-threshold": "Below threshold",
    unreadable: "Unreadable",
    "unreadable-tail": "Cut short",
    unparsable: "Damaged",
    "prune-failed": "Damaged",
    "verify-failed": "Not cleaned",
    error: "Not cleaned",
    unsupported: "Not supported",
    kept: "Kept",
    healed: "Healed",
    "would-heal": "Needs healing",
  },
  damaged: "Damaged",
  fragments: (n: number) => some(n, "replay fragment"),
  repackedOnly: "By repacking only; open it to see why",
  columns: {
    title: "Session",
    project: "Project",
    modified: "Last used",
    format: "Format",
    size: "Size",
  },
  subagent: "Subagent session",
  select: (title: string) => `Select ${title}`,
  selectAll: "Select all that are shown",
  none: "No sessions yet",
  noneIn: (home: string) => ({
    what: `DSH has saved no conversation in ${home}.`,
    next: "If it keeps them somewhere else, add that home in Settings.",
  }),
  noMatch: "No session matches",
  onlyCounted: "An earlier run may have counted a session without recording which one.",
  unlisted: "The sessions cannot be listed",
  sound: "No damage was found.",
  remarks: (n: number) => `The list has a remark on ${some(n, "session")}.`,
  rescued: "The session is rescued. Start DSH to open it.",
  rescuedByRepack: "It could only be repacked. If DSH still fails, try Force Slim.",
  restored: "The backup is back in place, and the session is marked “never clean”.",
  repackOnly: {
    what: "A DSH that we could not see wrote to a cleaned session here, which was then healed.",
    next: "To be safe, older logs in this home are now only repacked, which saves less.",
  },
  allowSlim: "Allow Slim again…",
};

export const details = {
  fragments: "Replay fragments",
  events: "Events DSH must load",
  method: "Method",
  methods: {
    slim: "Slim",
    repack: "Repack",
    collapse: "Collapse streams",
    recompress: "Recompress",
  },
  clean: "Clean",
  cleanAnyway: "Clean anyway…",
  forceSlim: "Force Slim…",
  repair: "Repair…",
  setAside: "Set aside…",
  reveal: "Show file",
  neverClean: "Never clean this one",
  rescue: "Rescue",
  rescueHelp: "DSH runs out of memory on it? Close DSH, then mend and clean it at once.",
  restore: "Restore…",
  byPlugin: "Made by the old plugin",
  turns: (n: number) => some(n, "turn"),
  before: {
    slim: "Before a clean",
    repack: "Before a clean",
    collapse: "Before a clean",
    heal: "Before healing",
    repair: "Before a repair",
    restore: "Before a restore",
    unknown: "",
  },
};
