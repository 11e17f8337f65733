import type { Batch, RestorePlan, SweepReport } from "../../bindings";
import { size } from "../../format";
import { some } from "./plural";

const FINAL = "This cannot be undone.";

export const ask = {
  despiteSettings: (enabled: boolean) => ({
    title: "Clean this once?",
    body: [
      `Your settings ${enabled ? "allow only dry runs" : "turn cleaning off"}. They stay as they are.`,
    ],
    yes: "Clean",
  }),
  remoteHome: {
    title: "Is DSH closed wherever this home is used?",
    body: [
      "This home is on a network drive or in WSL, so we cannot see whether a DSH is using it.",
      "Changing a session that DSH has open can break it.",
    ],
    yes: "It is closed, go on",
  },
  despiteDsh: {
    title: "Clean while DSH is running?",
    body: [
      "Go on only if the DSH that is running uses another home.",
      "If it has this session open, the session breaks at its next message and has to be healed from the backup.",
    ],
    yes: "It uses another home",
  },
  forceSlim: {
    title: "Force Slim on this session?",
    body: [
      "Slim renumbers the events. A plugin has stored data about this session, and if that refers to events in a way of its own, the plugin may point at the wrong message afterwards.",
      "Your messages stay, and so does a backup that you can restore.",
    ],
    yes: "Force Slim",
  },
  allowSlim: {
    title: "Allow Slim again?",
    body: [
      "Do so only if this home is no longer used by a DSH that we cannot see, such as one in WSL or a container.",
    ],
    yes: "Allow Slim",
  },
  repair: (remedy: string) => ({
    title: "Put this right?",
    body: [remedy, "Whatever is replaced or moved is kept."],
    yes: "Go on",
  }),
  restore: ({ carriedTurns, loss }: RestorePlan) => ({
    title: "Restore this backup?",
    body: [
      loss?.what ??
        (carriedTurns > 0
          ? `${some(carriedTurns, "later turn")} will be carried over.`
          : "No turn is lost."),
      "The present log is kept as another backup, and the session is marked “never clean”.",
    ],
    yes: "Restore",
  }),
  deleteBackups: ({ done, bytes }: Batch) => ({
    title: `Delete ${some(done, "backup")} and free ${size(bytes)}?`,
    body: [
      "Each session has been checked and is sound, and stays as it is.",
      `It can then no longer be restored to how it was before. ${FINAL}`,
    ],
    yes: "Delete",
  }),
  reclaim: ({ done, bytes }: Batch) => ({
    title: `Delete ${some(done, "superseded log")} and free ${size(bytes)}?`,
    body: [
      "DSH has upgraded these sessions, and reads only their newer logs. An older DSH could no longer open them.",
      FINAL,
    ],
    yes: "Delete",
  }),
  sweep: ({ sweptFiles, sweptBytes, periodDays }: SweepReport) => ({
    title: `Delete ${some(sweptFiles, "old file")} and free ${size(sweptBytes)}?`,
    body: [
      `This is tool and command output that DSH saved more than ${some(periodDays ?? 0, "day")} ago. Sessions open without it.`,
      FINAL,
    ],
    yes: "Delete",
  }),
  setAside: (n: number) => ({
    title: `Set ${some(n, "session")} aside?`,
    body: [
      "DSH no longer lists a session that is set aside, or its subagent sessions. Nothing is deleted, and you can put it back under Space.",
    ],
    yes: "Set aside",
  }),
  deleteAside: (n: number, bytes: string) => ({
    title: `Delete ${some(n, "set-aside item")} and free ${bytes}?`,
    body: [`A session that is deleted is gone for good, with all its messages. ${FINAL}`],
    yes: "Delete",
  }),
};
