import { invoke } from "@tauri-apps/api/core";
import type { AppStatus, Replies, Request } from "./bindings";

type Command = Request["command"];
type Arguments<C extends Command> = Omit<Extract<Request, { command: C }>, "command">;

/** Rejects with an `Explanation`. */
export function call<C extends Command>(command: C, args: Arguments<C>): Promise<Replies[C]> {
  return invoke("request", { request: { command, ...args } });
}

/** Resolves when there is news since the status of that revision. */
export function nextStatus(seen: number | null): Promise<AppStatus> {
  return invoke("next_status", { seen });
}
