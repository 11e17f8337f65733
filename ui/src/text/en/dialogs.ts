// The questions, and what is said after each action.

import type { Task } from "../../bindings";
import { some, verb } from "./plural";

const FINAL = "This cannot be undone.";

export const ask = {
  despiteDryRun: {
    title: "Clean this once?",
    body: ["Your settings allow only dry runs. They stay as they are."],
    yes: "Clean",
  },
  despiteOff: {
    title: "Clean this once?",
    body: ["Your settings turn cleaning off. They stay as they are."],
    yes: "Clean",
  },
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
      "If it has this session open, the session breaks at its next message and has to be fixed from the backup.",
    ],
    yes: "It uses another home",
  },
  despiteUnseenWriter: {
    title: "Has that program been closed?",
    body: ["Cleaning a session that it still has open breaks the session at its next message."],
    yes: "It is closed, go ahead",
  },
  notDsh: (program: string) => ({
    title: "Stop waiting for this program?",
    body: [
      program,
      "If it is DSH after all, cleaning can break the session that it has open. You can take this back in Settings.",
    ],
    yes: "It is not DSH",
  }),
  forceSlim: {
    title: "Force Slim on this session?",
    body: [
      "Slim renumbers the events. A plugin has stored data about this session, and if that refers to events in a way of its own, the plugin may point at the wrong message afterwards.",
      "Your messages stay, and so does a backup that you can restore.",
    ],
    yes: "Force Slim",
  },
  allowSlim: {
    title: "Clean fully again?",
    body: [
      "Do so only if this home is no longer used by a DSH that we cannot see, such as one in WSL or a container.",
    ],
    yes: "Clean fully",
  },
};

interface TaskWords {
  title: (n: number, bytes: string) => string;
  help: string;
  yes: string;
  done: (n: number) => string;
}

const setAside: TaskWords = {
  title: (n, bytes) => `Set ${some(n, "session")} aside (${bytes})`,
  help: "DSH will no longer list them. Nothing is deleted, and you can put them back under Space.",
  yes: "Set aside",
  done: (n) => `Set ${some(n, "session")} aside.`,
};

const tasks: Record<Task["kind"], TaskWords> = {
  "delete-backups": {
    title: (n, bytes) => `Delete ${some(n, "backup")} (${bytes})`,
    help: `Their sessions hold every turn, and stay as they are. ${FINAL}`,
    yes: "Delete",
    done: (n) => `Deleted ${some(n, "backup")}.`,
  },
  "delete-backup": {
    title: (_, bytes) => `Delete this backup (${bytes})`,
    help: `Export it first if you want to keep what only it holds. ${FINAL}`,
    yes: "Delete",
    done: () => "Deleted the backup.",
  },
  "compress-backups": {
    title: (n, bytes) => `Compress ${some(n, "backup")} to save ${bytes}`,
    help: "They can still be restored.",
    yes: "Compress",
    done: (n) => `Compressed ${some(n, "backup")}.`,
  },
  reclaim: {
    title: (n, bytes) =>
      `Delete ${n} old ${verb(n, "copy", "copies")} from before an upgrade (${bytes})`,
    help: `The upgraded sessions hold every turn, but an older DSH could no longer open them. ${FINAL}`,
    yes: "Delete",
    done: (n) => `Deleted ${n} old ${verb(n, "copy", "copies")}.`,
  },
  sweep: {
    title: (n, bytes) => `Delete ${some(n, "old spill file")} (${bytes})`,
    help: `This is temporary output of tools and commands. Sessions open without it. ${FINAL}`,
    yes: "Delete",
    done: (n) => `Deleted ${some(n, "old spill file")}.`,
  },
  clean: {
    title: (n, bytes) => `Clean ${some(n, "session")} to save ${bytes}`,
    help: "Each gets a backup. The space comes back when you delete those backups.",
    yes: "Clean",
    done: (n) => `Cleaned ${some(n, "session")}.`,
  },
  "set-aside": setAside,
  "set-archived-aside": {
    ...setAside,
    title: (n, bytes) => `Set ${some(n, "archived session")} aside (${bytes})`,
  },
  "set-empty-aside": {
    ...setAside,
    title: (n, bytes) => `Set ${some(n, "empty session")} aside (${bytes})`,
  },
  "set-cache-aside": {
    title: (_, bytes) => `Set the unused cache aside (${bytes})`,
    help: "DSH builds again what it needs. The space comes back when you delete what is set aside.",
    yes: "Set aside",
    done: () => "Set the unused cache aside.",
  },
  "delete-aside": {
    title: (n, bytes) => `Delete ${some(n, "set-aside item")} (${bytes})`,
    help: `A deleted session is gone with all its messages. ${FINAL}`,
    yes: "Delete",
    done: (n) => `Deleted ${some(n, "item")}.`,
  },
  restore: {
    title: (_, bytes) => `Restore this backup (${bytes})`,
    help: "The present log is kept as another backup, and the session is marked “never clean”.",
    yes: "Restore",
    done: () => "The backup is back in place, and the session is marked “never clean”.",
  },
  fix: {
    title: (n) => `Fix ${some(n, "session")}`,
    help: "Whatever is replaced or moved is kept, so you can undo a fix.",
    yes: "Fix",
    done: (n) => `Fixed ${some(n, "session")}.`,
  },
};

export const plans = {
  tasks,
  titleMany: (bytes: string) => `Do all this, and free ${bytes} now?`,
  yesMany: "Go on",
  doneMany: (n: number) => `Done for ${some(n, "item")}.`,
  nothingToDo: "Nothing can be done now",
  nothingDone: "Nothing was changed.",
  withSubagents: (n: number, titles: string) => `With ${some(n, "subagent session")}: ${titles}`,
  kept: (n: number) => `${some(n, "item")} will stay:`,
  freed: (bytes: string) => `Freed ${bytes}.`,
  refused: (n: number) => `${some(n, "item")} had to stay.`,
  setAsideInstead: (n: number) => `Set ${some(n, "item")} aside. You can find that under Space.`,
  isBack: "It is back in place.",
  restartDsh: "Restart DSH to see it in its workspace.",
  free: {
    title: "Free the space that backups take",
    delete: {
      name: "Delete the backups",
      help: "Every message stays in its session. The cleans can then no longer be undone.",
      yes: "Delete",
    },
    compress: {
      name: "Compress the backups",
      help: "You can still undo each clean.",
      yes: "Compress",
    },
    frees: (bytes: string) => `frees ${bytes}`,
    workingOut: "measuring…",
    unknownGain: "not measured",
    noGain: "frees nothing",
    fromNowOn: "From now on, delete backups after",
    days: "days",
    which: (n: number) => `Show the ${some(n, "backup")}`,
  },
};
