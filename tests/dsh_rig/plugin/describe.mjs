// Describes a loaded session without stream fragments and without sequence numbers,
// the two things a cleaner is expected to change.
import { createHash } from "node:crypto";

const FRAGMENTS = new Set(["assistant/chunk", "assistant/attempt"]);
const SEQ_KEY = /^seqs?$|Seqs?$/;
const RANGE_KEYS = new Set(["surfaceOp", "shadowedRange"]);

// A sequence number becomes the name of what it points at: "assistant/message#2".
function nameEvents(events) {
  const counts = new Map();
  return events.map(({ type }) => {
    if (FRAGMENTS.has(type)) return null;
    counts.set(type, (counts.get(type) ?? 0) + 1);
    return `${type}#${counts.get(type)}`;
  });
}

function resolveSeqs(value, names, isSeq = false) {
  if (typeof value === "number" && isSeq && value >= 0) {
    return value < names.length ? (names[value] ?? "fragment") : "dangling";
  }
  if (Array.isArray(value)) {
    const items = value.map((item) => resolveSeqs(item, names, isSeq));
    return isSeq ? items.filter((item) => item !== "fragment") : items;
  }
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [
        key,
        resolveSeqs(value[key], names, isSeq || SEQ_KEY.test(key) || RANGE_KEYS.has(key)),
      ]),
  );
}

// Hosts mint some message ids from the sequence number while repairing or migrating a log.
function withoutMintedId(message) {
  return typeof message?.id === "string" && !/^[0-9a-f-]{36}$/.test(message.id)
    ? { ...message, id: "minted" }
    : message;
}

function summarise(event, names) {
  const { stream: _fragments, ...data } = event.data;
  if (data.message) data.message = withoutMintedId(data.message);
  const canonical = JSON.stringify(resolveSeqs(data, names));
  const { surfaceOp, sourceEventSeqs } = resolveSeqs(
    { surfaceOp: event.surfaceOp, sourceEventSeqs: event.sourceEventSeqs },
    names,
  );
  return {
    event: names[event.seq],
    time: event.time,
    ignorable: event.ignorable,
    data: createHash("sha256").update(canonical).digest("hex").slice(0, 16),
    surfaceOp,
    sources: sourceEventSeqs?.length ? sourceEventSeqs : undefined,
  };
}

// The last event, fragments aside, that a fork took over from its parent.
function lastInherited(count, names) {
  return count > names.length ? "dangling" : (names.slice(0, count).findLast(Boolean) ?? null);
}

export function describe({ header, inheritedEventCount }, events, projections) {
  const names = nameEvents(events);
  const { seedLength, ...identity } = header;
  return {
    header: identity,
    inherited: lastInherited(inheritedEventCount ?? seedLength ?? 0, names),
    derived: resolveSeqs(projections, names),
    transcript: events.filter((event) => names[event.seq]).map((event) => summarise(event, names)),
  };
}
