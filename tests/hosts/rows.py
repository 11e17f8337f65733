"""Reads and renumbers the rows of a log, for tests that edit recorded ones."""

from dsh_rig import Json
from dsh_rig.logs import Log


def seqs(row: Json) -> range:
    if "seq0" in row:
        return range(row["seq0"], row["seq0"] + len(row["data"]["dt"]) + 1)
    return range(row["seq"], row["seq"] + 1)


def cited(row: Json) -> list[int]:
    spans = (it if isinstance(it, list) else [it, it] for it in row["sourceEventSeqs"])
    return [seq for first, last in spans for seq in range(first, last + 1)]


def renumber(log: Log) -> None:
    """Numbers the rows from 0. References follow their events, or go where those are gone."""
    old = [seq for row in log.rows for seq in seqs(row)]
    new = {seq: place for place, seq in enumerate(old)}
    if "seedLength" in log.header:
        log.header["seedLength"] = new.get(log.header["seedLength"], len(old))
    next_seq = 0
    for row in log.rows:
        count = len(seqs(row))
        row["seq0" if "seq0" in row else "seq"] = next_seq
        next_seq += count
        if "sourceEventSeqs" in row:
            row["sourceEventSeqs"] = cited(row)
        data = row["data"]
        for holder in (row, data):
            for key in holder.keys() & {"sourceEventSeqs", "messageSeqs", "shadowedSeqs"}:
                holder[key] = [new[seq] for seq in holder[key] if seq in new]
        for holder in (row.get("surfaceOp"), data.get("shadowedRange")):
            if isinstance(holder, dict):
                for key in holder.keys() - {"op"}:
                    holder[key] = new.get(holder[key], holder[key])
        for key in data.keys() & {"sourceEventSeq", "headerSeq"}:
            data[key] = new.get(data[key], data[key])


def conversation(log: Log) -> list[tuple[str, int, str]]:
    """The type, time and words of each message, which no repair may change."""

    def words(content: list[Json]) -> str:
        return "".join(it.get("text", "") + words(it.get("content", [])) for it in content)

    def whole(text: str) -> str:
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    rows = [row for row in log.rows if "surfaceOp" in row]
    messages = [row["data"].get("message", row["data"]) for row in rows]
    return [
        (row["type"], row["time"], whole(words(message["content"])))
        for row, message in zip(rows, messages, strict=True)
    ]
