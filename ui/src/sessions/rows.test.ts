import { expect, test } from "vitest";
import type { Row, Session } from "../bindings";
import { nest, search, sort } from "./rows";

function row(id: string, bytes: number, more: Partial<Session> = {}): Row {
  const session = { id, subagent: false, parent: null, ...more };
  return { key: id, title: id, bytes, session } as Row;
}

function outline(rows: Row[], { query = "", open = true } = {}): string[] {
  const sorted = sort(search(rows, query), { column: "size", descending: true }, "en");
  return nest(sorted, () => open).map(
    ({ row, depth, subagents }) => "-".repeat(depth) + row.title + "+".repeat(subagents.length),
  );
}

const under = (parent: string) => ({ subagent: true, parent });
const family = [
  row("small", 1),
  row("helper", 9, under("small")),
  row("grandchild", 2, under("helper")),
  row("fork", 5, { parent: "small", project: "/code/Shop" }),
];

test("subagents are folded under their parent, and a fork stands alone", () => {
  expect(outline(family, { open: false })).toEqual(["fork", "small++"]);
  expect(outline(family)).toEqual(["fork", "small++", "-helper", "--grandchild"]);
});

test("a search keeps a match whose parent is no match", () => {
  expect(outline(family, { query: "HELP" })).toEqual(["helper"]);
  expect(outline(family, { query: "shop fork" })).toEqual(["fork"]);
});

test("sessions that name each other as parent are still listed", () => {
  expect(outline([row("a", 2, under("b")), row("b", 1, under("a"))])).toEqual(["a+", "-b"]);
});
