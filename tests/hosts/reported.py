"""A session for each kind of trouble that DSH users have reported, added to a recorded chat.

Each docstring says what the host of that format does with it, and what the right answer is.
"""

import json
import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from dsh_rig import Json
from dsh_rig.logs import encode_frames, encode_rows, newest_log, read_log, session_dirs

from .trials import CHAT


def frame(rows: list[Json]) -> bytes:
    return encode_frames(encode_rows(*rows))


def text(words: str) -> Json:
    return {"type": "text", "text": words}


class Home:
    """A recorded chat, to which a case appends events, and the files around it."""

    def __init__(self, recorded: Path, session: str) -> None:
        log = newest_log(session_dirs(recorded)[CHAT])
        chat = read_log(log)
        self.session = session
        self.header = chat.header | {"id": session}
        self.rows = chat.rows
        self.version: int = self.header["version"]
        self.project = log.parent.parent.name
        self.name = log.name
        self.seq = self.rows[-1]["seq"] + 1
        self.time = self.rows[-1]["time"]
        self.turn = sum(row["type"] == "turn/start" for row in self.rows)
        self.join: Callable[[list[bytes]], bytes] = b"".join
        self.files: dict[str, bytes] = {}

    @property
    def step(self) -> Json:
        return {"turn": self.turn, "step": 1}

    def add(self, kind: str, data: Json, **envelope: object) -> Json:
        self.time += 5
        self.rows.append(
            {"type": kind, "seq": self.seq, "time": self.time, "data": data, **envelope}
        )
        self.seq += 1
        return self.rows[-1]

    def ask(self, *blocks: Json) -> Json:
        """Open a turn with a message from the user."""
        self.turn += 1
        self.add("turn/start", {"turn": self.turn})
        self.add("step/start", self.step)
        content = [text("What is in the pantry?"), *blocks]
        message = {
            "content": content,
            "source": {"kind": "user"},
            "role": "user",
            "id": f"m{self.seq}",
        }
        return self.add("user/message", message, surfaceOp="append")

    def answer(self, *blocks: Json) -> Json:
        source = {"kind": "model", "provider": "deepseek-official", "model": "deepseek-v4-flash"}
        content = list(blocks) or [text("Rice and lentils.")]
        message = {"role": "assistant", "content": content, "source": source, "id": f"m{self.seq}"}
        stream = {"stream": []} if self.version else {}
        return self.add(
            "assistant/message", {**self.step, "message": message, **stream}, surfaceOp="append"
        )

    def calls(self, *ids: str, name: str = "read") -> list[Json]:
        call = {"name": name, "arguments": "{}"}
        self.answer(*({"type": "tool-call", "id": call_id, **call} for call_id in ids))
        return [self.add("tool/call", {**self.step, "callId": call_id, **call}) for call_id in ids]

    def result(self, call: Json, words: str = "rice, lentils") -> None:
        call_id = call["data"]["callId"]
        body = {"toolCallId": call_id, "content": [text(words)], "isError": False}
        wrapped = {"role": "user", "content": [{"type": "tool-result", **body}]}
        message = {"role": "tool", **body} if self.version == 4 else wrapped
        message |= {"source": {"kind": "tool", "callId": call_id}, "id": f"m{self.seq}"}
        data = {**self.step, "message": message}
        self.add("tool/result", data, sourceEventSeqs=[call["seq"]], surfaceOp="append")

    def close(self, kind: str = "completed", **reason: object) -> None:
        self.add("step/end", self.step)
        self.add("turn/end", {"turn": self.turn, "reason": {"kind": kind, **reason}})

    def chat(self) -> None:
        self.ask()
        self.answer()
        self.close()

    def write(self, out: Path) -> None:
        batches = [self.rows[start : start + 4] for start in range(0, len(self.rows), 4)]
        log = self.join([frame(rows) for rows in ([self.header], *batches)])
        idle = time.time() - 3600
        for name, content in {
            f"sessions/{self.project}/{self.session}/{self.name}": log,
            **self.files,
        }.items():
            path = out / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            os.utime(path, (idle, idle))


@dataclass(frozen=True)
class Case:
    build: Callable[[Home], None]
    version: int
    reason: str
    meaning: str
    is_repaired: bool

    @property
    def session(self) -> str:
        return self.build.__name__.replace("_", "-")

    def write(self, recorded: Path, out: Path) -> Home:
        home = Home(recorded, self.session)
        self.build(home)
        home.write(out)
        return home


CASES: list[Case] = []


def case(versions, reason, meaning="will-not-open", is_repaired=True):
    """Registers a case for these formats, with what `check` must say of it."""

    def register(build):
        CASES.extend(Case(build, version, reason, meaning, is_repaired) for version in versions)
        return build

    return register


@case([0, 3, 4], "plugin-event")
def plugin_event(home: Home) -> None:
    """DSH: refuses it today, for an unknown event type that is not marked ignorable.

    Right: will not open. Repair by adding `"ignorable":true`, with which all three hosts load it.
    """
    home.add("pantry/usage", {"count": 1})
    home.chat()


@case([0, 3, 4], "message-without-id")
def message_without_id(home: Home) -> None:
    """DSH: refuses it, "lacks an identified message".

    Right: will not open. Repair by giving the message an id.
    """
    del home.ask()["data"]["id"]
    home.answer()
    home.close()


@case([0, 3, 4], "empty-call")
def empty_call_id(home: Home) -> None:
    """DSH: refuses it, "message must have tool source" (v4: "requires toolCallId").

    Right: will not open. Repair by putting one new id in the message, its fragments, the call and
    the result. Hosts 0.1.2 and 0.1.5 write this themselves when a provider omits the id.
    """
    home.ask()
    home.result(*home.calls("", name=""), 'Error: unknown tool ""')
    home.close()


@case([4], "repeated-call-id")
def repeated_call_id(home: Home) -> None:
    """DSH: refuses it, "repeats advertised tool call". 0.2.1 writes such a log itself.

    Right: will not open. Repair by renaming the second call and its result.
    """
    home.ask()
    for call in home.calls("call_1", "call_1"):
        home.result(call)
    home.close()


@case([0, 3], "unanswered-call", "turns-fail")
@case([4], "unanswered-call")
def call_without_result(home: Home) -> None:
    """DSH: v4 is refused, "step/end leaves unresolved tool call". v0 and v3 open, but send the call
    without a result, which the rig's mock accepts and real providers are reported to refuse.

    Right: name the call. Repair by adding an error result, as DSH does after a crash.
    """
    home.ask()
    home.calls("call_1")
    home.close("error", error={"message": "the tool runner broke", "code": "UNKNOWN"})


@case([0, 3], "outside-step", "opens-wrongly", is_repaired=False)
@case([4], "outside-step", is_repaired=False)
def answer_outside_step(home: Home) -> None:
    """DSH: v4 is refused, "does not match an open turn and step". v0 and v3 open, but compaction
    fails, "has no matching step/start event".

    Right: name the row and the consequence.
    """
    home.chat()
    home.answer()


@case([0], "header-not-alone", "dsh-will-not-start")
def unframed_and_without_id(home: Home) -> None:
    """DSH: lists nothing; once the log is re-framed, refuses it for the missing id.

    Right: mend both, or do not end with "Repaired" and status 0.
    """
    message_without_id(home)
    home.join = lambda _: frame([home.header, *home.rows])


@case([0, 3, 4], "lone-surrogate", "turns-fail")
def lone_surrogate(home: Home) -> None:
    """DSH: sends half an emoji in each request. The mock accepts it; DeepSeek is reported not to.

    Right: name the row. Repair by putting U+FFFD in its place.
    """
    home.ask()
    home.result(*home.calls("call_1"), "rice, lentils, \ud83d")
    home.close()


@case([0, 3, 4], "missing-image", "turns-fail")
def missing_image(home: Home) -> None:
    """DSH: with a vision model the turn ends in a TRANSPORT error. The rig's model reads only text,
    so `observe` passes; use deepseek-flash (0.1.2: deepseek-v4-flash-vision-exp).

    Right: name the attachment. Repair by putting a line of text in its place.
    """
    image = {
        "attachmentId": "sha256:" + "ab" * 32,
        "mediaType": "image/png",
        "bytes": 70,
        "width": 1,
        "height": 1,
    }
    home.ask({"type": "image", "attachment": image})
    home.answer()
    home.close()


@case([4], "project-folder-gone", "note", is_repaired=False)
def project_folder_gone(home: Home) -> None:
    """DSH: opens it, but the turn ends in an error.

    Right: say that the project's folder is missing; it is no damage.
    """
    home.header["cwd"], home.project = "/no/such/pantry", "--no-such-pantry--"


@case([3], "workspace-store-unreadable", "dsh-will-not-start")
def workspace_zeroed(home: Home) -> None:
    """DSH: exits at start-up, "unit 'workspace': file is not valid JSON".

    Right: DSH will not start. Repair by setting the file aside.
    """
    home.files["storages/workspace.json"] = bytes(400)


@case([3], "workspace-store-inconsistent", "dsh-will-not-start")
def workspace_lists_session_twice(home: Home) -> None:
    """DSH: exits at start-up, "workspace domain is inconsistent".

    Right: DSH will not start. Repair by keeping the entry whose path is the session's cwd.
    """
    dates = dict.fromkeys(("createdAt", "updatedAt"), "2027-01-01T00:00:00.000Z")
    paths = {"first": home.header["cwd"], "second": "/"}
    spaces = {
        key: {"path": path, "title": key, "sessionIds": [home.session], **dates}
        for key, path in paths.items()
    }
    state = {"initialized": True, "workspaceIds": list(spaces), "archivedSessionIds": []}
    store = {
        "unit": {"name": "workspace", "version": 2},
        "global": state,
        "tables": {"workspaces": spaces},
    }
    home.files["storages/workspace.json"] = json.dumps(store).encode()


@case([3], "wrong-version", "dsh-will-not-start")
def old_log_under_new_name(home: Home) -> None:
    """DSH: lists nothing, since the file's name says v4 and its header v3.

    Right: rename the file after its header.
    """
    home.name = "session.v4.jsonl.zstd"


@case([3], "copied-folder", "dsh-will-not-start")
def project_key_renamed(home: Home) -> None:
    """DSH: lists nothing, since the folder is not the one that the header's cwd names.

    Right: move the only copy to where it belongs.
    """
    home.project = "--renamed-by-hand--"


@case([0, 3, 4], "trailing-zeros")
def last_frame_ends_in_zeros(home: Home) -> None:
    """DSH: refuses it. This is a power cut that saved only the start of the last write.

    Right: treat it as trailing zeros and keep every earlier frame.
    """
    home.chat()
    home.join = lambda frames: b"".join(frames[:-1]) + frames[-1][:20].ljust(len(frames[-1]), b"\0")


@case([0, 3], "seq-steps-back")
def batch_written_twice(home: Home) -> None:
    """DSH: refuses it for a seq gap.

    Right: drop the second copy, which repeats the first byte for byte.
    """
    start = len(home.rows)
    home.chat()
    home.rows += home.rows[start:]
    home.chat()


@case([0], "seq-steps-back")
def two_writers_both_talk(home: Home) -> None:
    """DSH: refuses it for a seq gap. Two real 0.1.2 hosts leave this if each adds a turn.

    Right: offer to keep the branch that goes on, with the other in a backup or a second session.
    """
    fork = home.seq, home.turn
    home.add("session/end-seed", {})
    home.chat()
    home.seq, home.turn = fork
    home.chat()
    home.chat()
