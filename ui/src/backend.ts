// The two ways to reach the app: commands, and one channel of updates.

import { Channel, invoke } from "@tauri-apps/api/core";
import type { Replies, Request, Update } from "./bindings";

type Command = Request["command"];
type Arguments<C extends Command> = Omit<Extract<Request, { command: C }>, "command">;

/** Rejects with an `Explanation`. */
export function call<C extends Command>(command: C, args: Arguments<C>): Promise<Replies[C]> {
  return invoke("request", { request: { command, ...args } });
}

/** Updates arrive in the order in which they were sent. The first one holds everything. */
export function subscribe(onUpdate: (update: Update) => void): Promise<void> {
  return invoke("subscribe", { channel: new Channel<Update>(onUpdate) });
}
