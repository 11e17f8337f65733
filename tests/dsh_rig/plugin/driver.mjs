// A DSH plugin that exposes the host's own services over stdio, one JSON object per line.
// It stands in for the SDK server, which cannot cancel or compact, nor (before 0.2) resume.
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { describe } from "./describe.mjs";
import { startThreadsByPath } from "./threads.mjs";

export const name = "dsh-rig-driver";
export const inject = ["agents", "sessions", "sessionPersistence"];

const agentOptions = { provider: "deepseek-official", model: "deepseek-v4-flash" };

// 0.1.0 has the `events` getter, later hosts have snapshotEvents().
const eventsOf = (session) => session.snapshotEvents?.() ?? session.events;

function explain(error) {
  const text = `${error?.name ?? "Error"}: ${error?.message ?? error}`;
  const causes = [error?.cause, ...(error?.errors ?? [])].filter(Boolean).map(explain);
  return [text, ...causes].join(" <- ");
}

function operations(ctx) {
  const handles = new Map();
  const agentOf = (id) => handles.get(id).agent;
  return {
    async ready() {
      const app = ctx.get("appReady");
      await (app ? new Promise((resolve) => app.onReady(resolve)) : ctx.get("loader").await());
    },
    async list() {
      return (await ctx.sessionPersistence.list()).map((entry) => (entry.header ?? entry).id);
    },
    async create({ session, cwd }) {
      handles.set(
        session,
        await ctx.agents.create({ sessionId: session, meta: { cwd }, agentOptions }),
      );
    },
    async resume({ session }) {
      handles.set(session, await ctx.agents.resume({ resumeSessionId: session, agentOptions }));
      return { events: agentOf(session).session.seq };
    },
    send({ session, text }) {
      const content = [{ type: "text", text }];
      agentOf(session).followup({
        content,
        source: { kind: "user" },
        role: "user",
        id: randomUUID(),
      });
    },
    // Waits until the agent is idle and its log is on disk; returns why the last turn ended.
    async settle({ session }) {
      const agent = agentOf(session);
      await agent.whenIdle();
      await ctx.sessions.flush(agent.session);
      return eventsOf(agent.session).findLast((event) => event.type === "turn/end")?.data.reason;
    },
    cancel({ session }) {
      agentOf(session).cancel({ kind: "user" }, { keepInbox: true });
    },
    async compact({ session }) {
      await ctx.get("compaction").compactNow(agentOf(session), new AbortController().signal);
    },
    async command({ session, line }) {
      await ctx.get("commands").execute(agentOf(session), line, [], new AbortController().signal);
    },
    describe({ session }) {
      const live = agentOf(session).session;
      return describe(live, eventsOf(live), ctx.get("sessionProjections").snapshot(live).values);
    },
    // What the web UI gets for a session that is not open. Unlike resume, it trusts the
    // projection cache in storages/.
    async browse({ session }) {
      const query = ctx.get("sessionQuery");
      if (!query?.observeSession) return null;
      const view = await query.observeSession(session, { projectionMode: "all" });
      try {
        return describe(view, view.events, view.projections.values).derived;
      } finally {
        view[Symbol.dispose]();
      }
    },
    async close({ session }) {
      const handle = handles.get(session);
      handles.delete(session);
      await handle?.dispose();
    },
  };
}

export function apply(ctx) {
  startThreadsByPath();
  const table = operations(ctx);
  const answer = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);
  ctx.effect(() => {
    const lines = createInterface({ input: process.stdin });
    lines.on("line", async (line) => {
      const { call, op, args } = JSON.parse(line);
      try {
        answer({ call, result: (await table[op](args)) ?? null });
      } catch (error) {
        answer({ call, error: explain(error) });
      }
    });
    return () => lines.close();
  });
}
