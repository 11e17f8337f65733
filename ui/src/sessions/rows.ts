// Searching, sorting and nesting the rows of the list.

import type { Row } from "../bindings";

export type Column = "title" | "project" | "modified" | "size";

export interface Order {
  column: Column;
  descending: boolean;
}

/** A row, and its place among its parent's subagent sessions. */
export interface NestedRow {
  row: Row;
  /** How many parents stand above it. */
  depth: number;
  /** Its subagent sessions, and theirs. */
  subagents: Row[];
}

export function search(rows: Row[], query: string): Row[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return rows;
  return rows.filter(({ title, session }) => {
    const text = `${title}\n${session?.project ?? ""}\n${session?.id ?? ""}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

export function sort(rows: Row[], { column, descending }: Order, language: string): Row[] {
  const text = new Intl.Collator(language, { numeric: true }).compare;
  // By the size before cleaning, so that a clean does not move the rows.
  const bytes = (row: Row) => row.pastSaving?.bytesBefore ?? row.bytes;
  const compare = {
    title: (a: Row, b: Row) => text(a.title, b.title),
    project: (a: Row, b: Row) => text(a.session?.project ?? "", b.session?.project ?? ""),
    modified: (a: Row, b: Row) => (a.session?.modifiedMs ?? 0) - (b.session?.modifiedMs ?? 0),
    size: (a: Row, b: Row) => bytes(a) - bytes(b),
  }[column];
  return rows.toSorted(descending ? (a, b) => compare(b, a) : compare);
}

/** Puts subagent sessions under their topmost parent among the rows, and shows them if it is open. */
export function nest(rows: Row[], isOpen: (parent: Row) => boolean): NestedRow[] {
  const ids = new Set(rows.map((row) => row.session?.id));
  const children = new Map<string | undefined, Row[]>();
  const roots = rows.filter((row) => {
    const parent = row.session?.subagent ? row.session.parent : null;
    if (parent === null || !ids.has(parent)) return true;
    const siblings = children.get(parent) ?? [];
    children.set(parent, siblings);
    siblings.push(row);
    return false;
  });
  const placed = new Set<Row>();
  const family = (root: Row) => {
    const members: NestedRow[] = [];
    const stack = [{ row: root, depth: 0 }];
    for (let next = stack.pop(); next; next = stack.pop()) {
      if (placed.has(next.row)) continue;
      placed.add(next.row);
      members.push({ ...next, subagents: [] });
      for (const row of children.get(next.row.session?.id)?.toReversed() ?? []) {
        stack.push({ row, depth: next.depth + 1 });
      }
    }
    return members;
  };
  // Going through all rows afterwards catches sessions that name each other as parent.
  return [...roots, ...rows].flatMap((root) => {
    const [head, ...rest] = family(root);
    if (!head) return [];
    return [{ ...head, subagents: rest.map(({ row }) => row) }, ...(isOpen(root) ? rest : [])];
  });
}
