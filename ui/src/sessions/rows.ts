import type { Counters, Diagnosis, Outcome, Session } from "../bindings";

/** A session, a log of an earlier run, or a file that does not belong among the sessions. */
export interface Row {
  key: string;
  title: string;
  before: number;
  /** What a clean left or would leave, now or once DSH has closed. */
  after: number;
  session?: Session;
  outcome?: Outcome;
  diagnosis?: Diagnosis;
}

export type Filter = keyof Counters | "damaged";
export type Column = "title" | "project" | "modified" | "format" | "size";

export interface Order {
  column: Column;
  descending: boolean;
}

export interface Placed {
  row: Row;
  /** How many parents stand above it. */
  depth: number;
}

export function rowOf(key: string, { session, outcome, diagnosis }: Partial<Row>): Row {
  const report = outcome?.report;
  const before = report?.bytesBefore ?? session?.bytes ?? 0;
  return {
    key,
    title: session?.title || report?.title || session?.id || report?.session || key,
    before,
    after: report?.bytesPossible ?? report?.bytesAfter ?? before,
    session,
    outcome,
    diagnosis,
  };
}

export function currentRows(
  sessions: Session[],
  outcomes: Map<string, Outcome>,
  diagnoses: Diagnosis[],
): Row[] {
  const unplaced = new Map(diagnoses.map((diagnosis) => [diagnosis.finding.path, diagnosis]));
  const rows = sessions.map((session) => {
    const folder = session.rel.slice(0, session.rel.lastIndexOf("/"));
    const diagnosis = unplaced.get(folder) ?? unplaced.get(session.rel);
    unplaced.delete(diagnosis?.finding.path ?? "");
    return rowOf(session.rel, { session, outcome: outcomes.get(session.rel), diagnosis });
  });
  for (const outcome of outcomes.values()) {
    // A folder that could not be listed has its path for an id.
    const { rel, session } = outcome.report;
    if (session === rel && !unplaced.has(rel)) rows.push(rowOf(rel, { outcome }));
  }
  for (const [path, diagnosis] of unplaced) rows.push(rowOf(path, { diagnosis }));
  return rows;
}

export function matches(row: Row, filter: Filter): boolean {
  if (filter === "damaged") return row.diagnosis?.isDamage === true;
  return filter === (row.outcome?.counter ?? (row.session && "notScanned"));
}

export function search(rows: Row[], query: string): Row[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return rows;
  return rows.filter(({ title, session }) => {
    const text = `${title}\n${session?.project ?? ""}\n${session?.id ?? ""}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

export function formatOf(row: Row): number | undefined {
  return row.outcome?.report.format ?? row.session?.format;
}

export function sort(rows: Row[], { column, descending }: Order, language: string): Row[] {
  const text = new Intl.Collator(language, { numeric: true }).compare;
  const compare = {
    title: (a: Row, b: Row) => text(a.title, b.title),
    project: (a: Row, b: Row) => text(a.session?.project ?? "", b.session?.project ?? ""),
    modified: (a: Row, b: Row) => (a.session?.modifiedMs ?? 0) - (b.session?.modifiedMs ?? 0),
    format: (a: Row, b: Row) => (formatOf(a) ?? -1) - (formatOf(b) ?? -1),
    size: (a: Row, b: Row) => a.before - b.before,
  }[column];
  return rows.toSorted(descending ? (a, b) => compare(b, a) : compare);
}

/** Moves each subagent session under its parent, if that is among the rows. */
export function nest(rows: Row[]): Placed[] {
  if (!rows.some((row) => row.session?.subagent)) return rows.map((row) => ({ row, depth: 0 }));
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
  const placed = new Map<Row, Placed>();
  // The second round catches sessions that name each other as parent.
  const stack = [...roots, ...rows].map((row) => ({ row, depth: 0 })).reverse();
  for (let next = stack.pop(); next; next = stack.pop()) {
    if (placed.has(next.row)) continue;
    placed.set(next.row, next);
    for (const row of children.get(next.row.session?.id)?.toReversed() ?? []) {
      stack.push({ row, depth: next.depth + 1 });
    }
  }
  return [...placed.values()];
}
