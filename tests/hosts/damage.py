"""What happens to logs in the wild, as edits to the file of a recorded one."""

import shutil
from pathlib import Path

from dsh_rig.logs import FRAGMENT_ROWS, encode_frames, read_frames, read_log, write_log


def torn_tail(log: Path) -> None:
    log.write_bytes(log.read_bytes() + encode_frames(b'{"type":"turn/start"}\n')[:-9])


def one_frame(log: Path) -> None:
    log.write_bytes(encode_frames(b"".join(read_frames(log))))


def header_not_alone(log: Path) -> None:
    header, first, *rest = read_frames(log)
    log.write_bytes(encode_frames(header + first, *rest))


def two_writers(path: Path) -> None:
    """Two hosts opened the session, and each marked that with the same seq."""
    log = read_log(path)
    (marker,) = log.of_type("session/end-seed")
    log.rows.insert(log.rows.index(marker), marker | {"time": marker["time"] - 1})
    write_log(log)


def bad_magic(log: Path) -> None:
    log.write_bytes(b"PK\x03\x04" + log.read_bytes()[4:])


def bad_checksum(log: Path) -> None:
    content = bytearray(log.read_bytes())
    content[-1] ^= 1
    log.write_bytes(content)


def no_header(log: Path) -> None:
    log.write_bytes(encode_frames(*read_frames(log)[1:]))


def missing_events(path: Path) -> None:
    log = read_log(path)
    log.rows.remove(log.of_type("step/end")[0])
    write_log(log)


def old_plugin(path: Path) -> None:
    """Keeps an original, drops every fragment and renumbers, but forgets a fork's seedLength."""
    shutil.copy(path, f"{path}.orig")
    log = read_log(path)
    log.rows = [row for row in log.rows if row["type"] not in FRAGMENT_ROWS]
    new = {row["seq"]: seq for seq, row in enumerate(log.rows)}
    for row in log.rows:
        row["seq"] = new[row["seq"]]
        if row["type"] == "assistant/message":
            del row["sourceEventSeqs"]
        for owner, key in ((row, "sourceEventSeqs"), (row["data"], "messageSeqs")):
            if key in owner:
                owner[key] = [new[seq] for seq in owner[key]]
    write_log(log)


def copied_folder(log: Path) -> None:
    shutil.copytree(log.parent, log.parent.with_name(f"{log.parent.name}.bak"))


def stray_log(log: Path) -> None:
    shutil.copy(log, log.parent.parent)


def mixed_encodings(log: Path) -> None:
    log.with_suffix("").write_bytes(b"".join(read_frames(log)))
