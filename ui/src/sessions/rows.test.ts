import { expect, test } from "vitest";
import type { Diagnosis, Session } from "../bindings";
import { currentRows, nest, search, sort } from "./rows";

function session(id: string, bytes: number, more: Partial<Session> = {}): Session {
  const rel = `sessions/p/${id}/session.jsonl.zstd`;
  return { id, bytes, rel, subagent: false, parent: null, ...more } as Session;
}

function outline(sessions: Session[], query = ""): string[] {
  const rows = search(currentRows(sessions, new Map(), []), query);
  const placed = nest(sort(rows, { column: "size", descending: true }, "en"));
  return placed.map(({ row, depth }) => "-".repeat(depth) + row.title);
}

const under = (parent: string) => ({ subagent: true, parent });
const family = [
  session("small", 1),
  session("helper", 9, under("small")),
  session("grandchild", 2, under("helper")),
  session("fork", 5, { parent: "small", project: "/code/Shop" }),
];

test("a subagent sits under its parent, and a fork stands alone", () => {
  expect(outline(family)).toEqual(["fork", "small", "-helper", "--grandchild"]);
});

test("a search keeps a match whose parent is no match", () => {
  expect(outline(family, "HELP")).toEqual(["helper"]);
  expect(outline(family, "shop fork")).toEqual(["fork"]);
});

test("sessions that name each other as parent are still listed", () => {
  expect(outline([session("a", 2, under("b")), session("b", 1, under("a"))])).toEqual(["a", "-b"]);
});

test("a finding goes to its session's row, or gets a row of its own", () => {
  const found = (path: string) => ({ finding: { path } }) as Diagnosis;
  const rows = currentRows([session("a", 1)], new Map(), [found("sessions/p/a"), found("stray")]);
  expect(rows.map((row) => [row.title, row.diagnosis?.finding.path])).toEqual([
    ["a", "sessions/p/a"],
    ["stray", "stray"],
  ]);
});
