"""A session for each kind of log that DSH 0.2.1 refuses, made by editing a recorded v0 log.

An edit changes a list of rows in place. The header is the first of them.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from dsh_rig.logs import Log, read_logs, write_log

from .rows import cited, renumber, seqs

PACKED = ("text-chunks", "reasoning-chunks", "tool-call-chunks")


@dataclass(frozen=True)
class Kind:
    scenario: str
    edit: Callable
    reason: str
    meaning: str
    is_repaired: bool


# By session id.
KINDS: dict[str, Kind] = {}


def kind(scenario, reason, meaning="refused-after-upgrade", is_repaired=True):
    """Registers an edit of the scenario's log, with what `check` must say of the result."""

    def register(edit):
        session = edit.__name__.replace("_", "-")
        KINDS[session] = Kind(scenario, edit, reason, meaning, is_repaired)
        return edit

    return register


def write_sessions(recorded: Path, home: Path, sessions) -> None:
    """The parent of `descriptor` comes with it."""
    logs = {log.header["id"]: log for log in read_logs(recorded)}
    for session in sessions:
        log = logs[f"session-{KINDS[session].scenario}-1"]
        project = home / "sessions" / log.path.parent.parent.name
        if session == "descriptor":
            write(project, [log.header, *log.rows])
            parent = log.header["id"]
            (log,) = (it for it in logs.values() if it.header.get("parentSession") == parent)
        rows = json.loads(json.dumps([log.header | {"id": session}, *log.rows]))
        KINDS[session].edit(rows)
        write(project, rows)


def write(project, rows):
    header, *events = rows
    suffix = f".v{header['version']}" if header["version"] else ""
    path = project / header["id"] / f"session{suffix}.jsonl.zstd"
    path.parent.mkdir(parents=True)
    write_log(Log(path, header, events, frames=2))


def close_gaps(rows):
    renumber(Log(Path(), rows[0], rows[1:], frames=2))


def of_type(rows, *types):
    return [row for row in rows if row["type"] in types]


def attempt(rows, message):
    """The fragment rows that a message cites."""
    sources = set(cited(message))
    return [row for row in rows[1:] if seqs(row)[0] in sources]


def append(rows, type, data, **envelope):
    seq, time = (rows[-1]["seq"] + 1, rows[-1]["time"]) if rows[1:] else (0, rows[0]["createdAt"])
    rows.append({"type": type, "seq": seq, "time": time + 1, "data": data, **envelope})


def text(value):
    return [{"type": "text", "text": value}]


def inject(rows, source, content=None):
    content = content or text("Remember: the kettle is in the blue cupboard.")
    message = {"id": "note-1", "role": "user", "content": content, "source": source}
    append(rows, "user/message", message, surfaceOp="append")


def calling(rows, count):
    """The first message with `count` tool calls, and those calls."""
    for message in of_type(rows, "assistant/message"):
        calls = [b for b in message["data"]["message"]["content"] if b["type"] == "tool-call"]
        if len(calls) == count:
            return message, calls
    raise AssertionError("the tools scenario has changed")


def replace_everywhere(rows, old, new):
    rows[:] = json.loads(json.dumps(rows).replace(json.dumps(old), json.dumps(new)))


@kind("spawn", "old-subagent-descriptor")
def descriptor(rows):
    of_type(rows, "subagent/descriptor")[0]["data"]["version"] = 2


@kind("chat", "plugin-event", "will-not-open")
def plugin_event(rows, **envelope):
    asked = [
        row["seq"]
        for row in of_type(rows, "user/message")
        if row["data"]["source"]["kind"] == "user"
    ]
    append(
        rows, "kettle/review", {"messageSeqs": asked, "note": 'a "quoted" 水 \ud83d'}, **envelope
    )


@kind("chat", "plugin-event")
def plugin_event_ignorable(rows):
    plugin_event(rows, ignorable=True)


@kind("chat", "unexpected-key")
def preset_origin(rows):
    append(rows, "permission/preset", {"preset": "workspace-write", "origin": "default"})


@kind("compaction", "unexpected-key")
def summary_key(rows):
    of_type(rows, "compaction/summary")[0]["data"] |= {"tier": 1, "topic": "kettles"}


@kind("chat", "invalid-source")
def source_form(rows):
    inject(rows, {"kind": "plugin", "plugin": "kettle", "form": "recall", "summary": "One note"})


@kind("chat", "invalid-source")
def source_kind(rows):
    inject(rows, {"kind": "kettle-catalog", "form": "catalog", "entries": [{"name": "boil"}]})


@kind("chat", "message-without-id")
def inbox_message(rows):
    message = {
        "content": text("The water has boiled."),
        "source": {"kind": "plugin", "plugin": "kettle"},
    }
    place = {"target": "next-step", "start": 0}
    append(rows, "agent/inbox/spliced", {**place, "inserted": [message]})
    append(
        rows,
        "agent/inbox/spliced",
        {**place, "removedCount": 1, "inserted": [], "outcome": "canceled"},
    )


@kind("tools", "irregular-packed-row")
def packed_empty_id(rows):
    of_type(rows, "tool-call-chunks")[0]["data"]["id"] = ""


@kind("tools", "empty-call", "will-not-open")
def empty_call(rows):
    """A provider sent neither an id nor a name."""
    message, (call,) = calling(rows, 1)
    for row in attempt(rows, message) + of_type(rows, "tool/call"):
        holder = row["data"].get("chunk", row["data"])
        holder = holder.get("block", holder)
        if call["id"] in (holder.get("id"), holder.get("callId")) and "name" in holder:
            holder["name"] = ""
    call["name"] = ""
    replace_everywhere(rows, call["id"], "")


@kind("tools", "repeated-call-id")
def repeated_call(rows):
    _, (first, second) = calling(rows, 2)
    replace_everywhere(rows, second["id"], first["id"])


@kind("tools", "unanswered-call", "turns-fail")
def unanswered_call(rows):
    """The tool scheduler threw: one call has no result, and the next was never started."""
    _, (first, second) = calling(rows, 2)
    for row in of_type(rows, "tool/result"):
        if row["data"]["message"]["source"]["callId"] in (first["id"], second["id"]):
            rows.remove(row)
    rows.remove(
        next(row for row in of_type(rows, "tool/call") if row["data"]["callId"] == second["id"])
    )
    close_gaps(rows)


@kind("retry", "wrong-citation", is_repaired=False)
def citation(rows):
    """A message cites the failed attempt of its step too."""

    def step(row):
        return row["data"]["turn"], row["data"]["step"]

    message = of_type(rows, "assistant/message")[-1]
    fragments = [
        row for row in of_type(rows, "assistant/chunk", *PACKED) if step(row) == step(message)
    ]
    message["sourceEventSeqs"] = [seq for row in fragments for seq in seqs(row)]


@kind("chat", "reply-disagrees", is_repaired=False)
def replay_state(rows):
    """The flat replay state of early hosts, listing a block that the message lacks."""
    message = of_type(rows, "assistant/message")[0]
    blocks = [{"type": block["type"]} for block in message["data"]["message"]["content"]]
    state = {
        "kind": "pi-ai",
        "version": 1,
        "stopReason": "stop",
        "blocks": [*blocks, {"type": "text"}],
    }
    message["data"]["message"]["source"]["replayState"] = state
    attempt(rows, message)[-1]["data"]["chunk"]["replayState"] = state


@kind("compaction", "unanswered-call")
def compacted_unanswered_call(rows):
    """The message with the call has since been replaced by a summary."""
    last = of_type(rows, "compaction/summary")[0]["data"]["shadowedRange"]["end"]
    message = [row for row in of_type(rows, "assistant/message") if row["seq"] <= last][-1]
    message["sourceEventSeqs"] = []
    call = {"type": "tool-call", "id": "call-1", "name": "read", "arguments": "{}"}
    message["data"]["message"]["content"].append(call)


@kind("chat", "lone-surrogate", "turns-fail")
def half_an_emoji(rows):
    """A reply ends in half a character, in its fragments too."""
    message = of_type(rows, "assistant/message")[0]
    fragments = attempt(rows, message)
    chunks = [row["data"].get("chunk", {}) for row in fragments]
    ends = [chunk["block"] for chunk in chunks if chunk.get("type") == "block-end"]
    ends[-1]["text"] += "\ud83d"
    message["data"]["message"]["content"][-1]["text"] += "\ud83d"
    of_type(fragments, "text-chunks")[-1]["data"]["texts"][-1] += "\ud83d"


@kind("chat", "message-before-first-step")
def early_message(rows):
    """An importer's order: the prompt comes before the first step."""
    start, prompt = of_type(rows, "step/start")[0], of_type(rows, "user/message")[0]
    rows.remove(prompt)
    rows.insert(rows.index(start), prompt)
    close_gaps(rows)


@kind("chat", "outside-step", "opens-wrongly", is_repaired=False)
def rewind(rows):
    """An empty assistant message withdraws the last turn."""
    turn = of_type(rows, "turn/start")[-1]
    gone = [row["seq"] for row in rows if "surfaceOp" in row and row["seq"] > turn["seq"]]
    source = {"kind": "model", "provider": "kettle-rewind", "model": "marker"}
    message = {"id": "marker-1", "role": "assistant", "content": [], "source": source}
    data = {"turn": turn["data"]["turn"], "step": 0, "message": message}
    replace = {"op": "replace", "start": gone[0], "end": gone[-1]}
    append(rows, "assistant/message", data, surfaceOp=replace, sourceEventSeqs=gone)


def stream_log(rows, version, call=None):
    """Replace the log by one turn in format 3 or 4. The tool call, if any, gets no result."""
    rows[:] = [{**rows[0], "version": version, "isSeeded": False}]
    step = {"turn": 1, "step": 1}
    prompt = (
        {"kind": "system-prompt"}
        if version == 4
        else {"kind": "plugin", "plugin": "@deepseek-ai/dsh-system-prompt"}
    )
    model = {"kind": "model", "provider": "deepseek-official", "model": "deepseek-v4-flash"}
    system = {"id": "m-1", "role": "system", "content": text("Be brief."), "source": prompt}
    question = {
        "id": "m-2",
        "role": "user",
        "content": text("Is the kettle on?"),
        "source": {"kind": "user"},
    }
    answer = {"id": "m-3", "role": "assistant", "content": text("Let me look."), "source": model}
    if call:
        answer["content"].append({"type": "tool-call", "id": "call-1", **call})
    append(rows, "turn/start", {"turn": 1})
    append(rows, "step/start", step)
    append(rows, "system/message", {**step, "message": system}, surfaceOp="append")
    append(rows, "user/message", question, surfaceOp="append")
    append(rows, "assistant/message", {**step, "message": answer, "stream": []}, surfaceOp="append")
    if call:
        append(rows, "tool/call", {**step, "callId": "call-1", **call})
    append(rows, "step/end", step)
    failed = {"kind": "error", "error": {"message": "The scheduler is missing", "code": "UNKNOWN"}}
    append(rows, "turn/end", {"turn": 1, "reason": failed if call else {"kind": "completed"}})


@kind("chat", "plugin-event", "will-not-open")
def v3_plugin_event(rows):
    stream_log(rows, 3)
    append(rows, "kettle/usage", {"litres": 1.5})


@kind("chat", "plugin-event", "will-not-open")
def v4_plugin_event(rows):
    stream_log(rows, 4)
    append(rows, "kettle/usage", {"litres": 1.5})


@kind("chat", "unanswered-call", "will-not-open")
def v4_unanswered_call(rows):
    stream_log(rows, 4, {"name": "read", "arguments": '{"file_path":"kettle.md"}'})
