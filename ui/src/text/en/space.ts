// The Space page.

import { count } from "../../format";
import { some } from "./plural";

export const space = {
  total: (bytes: string) => `DSH takes ${bytes}`,
  parts: {
    content: { name: "Conversations", help: "Messages, tool results and all that a clean keeps." },
    fragments: {
      name: "Replay data",
      help: "A clean removes it. The space comes back when you delete the new backups.",
    },
    backups: { name: "Backups", help: "Deletes those whose turns are all in their session." },
    aside: { name: "Items set aside", help: "Deletes them for good, with all their messages." },
    superseded: {
      name: "Old copies from before an upgrade",
      help: "Deletes those whose turns are all in the upgraded session.",
    },
    archived: {
      name: "Archived sessions",
      help: "Sets them aside. The space comes back when you delete them there.",
    },
    empty: { name: "Empty sessions", help: "Nothing was ever said in them. Sets them aside." },
    attachments: { name: "Attachments", help: "Shared by sessions, and never touched." },
    cache: { name: "DSH's cache", help: "Sets aside the part that DSH does not need." },
    spill: {
      name: "Spill files",
      help: "Temporary output of tools and commands. Deletes the old ones.",
    },
    subprocess: { name: "Command output", help: "Long output of commands, in the temp folder." },
    other: { name: "Everything else", help: "Profiles, settings and logs." },
  },
  checklist: "Get space back",
  asksFirst: "You see exactly what goes before anything happens.",
  freeUp: "Free up space…",
  delete: "Delete…",
  putBack: "Put back",
  largeFiles: "Other large files",
  notOurs: "DSH Vacuum does not manage this file.",
  byProject: "By project",
  noProject: "No project",
  sessions: (n: number) => some(n, "session"),
  spillBySession: "Spill files by session",
  unknownSession: "A session that is not in this home",
  spillGroup: (n: number, oldest: string) => `${some(n, "file")} · oldest: ${oldest}`,
  more: (n: number) => `Show more (${count(n)} left)`,
  unmeasured: "The space has not been measured",
  unreadable: (n: number) => `${some(n, "item")} could not be measured, such as:`,
};
