import type { SpillGroup } from "../../bindings";
import { count } from "../../format";
import { some } from "./plural";

export const space = {
  total: (bytes: string, freeable: string | null) =>
    `DSH takes ${bytes}${freeable ? `, and up to ${freeable} can be freed` : ""}`,
  parts: {
    content: {
      name: "Conversations",
      help: "Messages, tool results and all else that a clean keeps.",
    },
    fragments: {
      name: "Replay fragments",
      help: "The token-by-token record that a clean removes.",
    },
    backups: {
      name: "Backups",
      help: "Sessions as they were. Shrinking loses nothing.",
    },
    aside: { name: "Set aside", help: "Out of DSH's sight, and ready to be put back." },
    superseded: { name: "Superseded logs", help: "Left behind when DSH upgraded a session." },
    archived: { name: "Archived sessions", help: "You archived them in DSH." },
    empty: { name: "Empty sessions", help: "Opened, but nothing was ever said." },
    attachments: { name: "Attachments", help: "Shared by sessions, and never touched." },
    cache: { name: "DSH's cache", help: "DSH rebuilds it from the logs." },
    spill: { name: "Spill files", help: "Long tool output, in the temp folder." },
    subprocess: { name: "Command output", help: "Long output of commands, in the temp folder." },
    other: { name: "Everything else", help: "Profiles, settings and journals." },
  },
  freeable: (bytes: string) => `${bytes} can be freed`,
  whichBackups: "Which backups",
  olderThan: (days: number) => `Over ${days} days`,
  shrink: "Shrink",
  delete: "Delete…",
  sweep: "Delete old files…",
  setStaleAside: "Set the stale part aside",
  putBack: "Put back",
  byProject: "By project",
  noProject: "No project",
  sessions: (n: number) => some(n, "session"),
  spillBySession: "Spill files by session",
  unknownSession: "A session that is not in this home",
  spillGroup: ({ files, sweptFiles }: SpillGroup, oldest: string) =>
    `${some(files, "file")} · oldest: ${oldest}${sweptFiles > 0 ? ` · ${count(sweptFiles)} due to go` : ""}`,
  more: (n: number) => `Show more (${count(n)} left)`,
  unmeasured: "The space could not be measured",
  unreadable: (n: number) => `${some(n, "item")} could not be measured, such as:`,
  freed: (bytes: string) => `Freed ${bytes}.`,
  movedAside: (bytes: string) => `Set ${bytes} aside.`,
  left: (n: number) => `${some(n, "item")} had to stay.`,
  nothingToFree: "There was nothing to free.",
  isBack: "It is back in place.",
  restartDsh: "Restart DSH to see it in its workspace.",
};
