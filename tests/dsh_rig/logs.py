"""Log files as they lie on disk: sessions/<workspace>/<session id>/session[.vN].jsonl.zstd."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import zstandard

from . import Json

FRAGMENT_ROWS = ("assistant/chunk", "text-chunks", "reasoning-chunks", "tool-call-chunks")

_LOG_NAME = re.compile(r"session(?:\.v(\d+))?\.jsonl\.zstd")


@dataclass
class Log:
    path: Path
    header: Json
    rows: list[Json]
    frames: int

    def of_type(self, *types: str) -> list[Json]:
        return [row for row in self.rows if row["type"] in types]

    def streamed_tokens(self) -> int:
        """Deltas stored in rows of their own (v0) or inside messages and attempts (v2 on)."""
        records = [row["data"] for row in self.of_type(*FRAGMENT_ROWS)]
        for row in self.of_type("assistant/message", "assistant/attempt"):
            records += row["data"].get("stream", [])
        return sum(
            record["chunk"]["type"].endswith("-delta")
            if "chunk" in record
            else len(record.get("texts") or record["args"])
            for record in records
        )


def session_dirs(home: Path) -> dict[str, Path]:
    """Session id -> folder. The host writes unusual characters of an id as ~XXXX."""
    return {
        re.sub(r"~([0-9A-F]{4})", lambda match: chr(int(match[1], 16)), folder.name): folder
        for folder in sorted(home.glob("sessions/*/*"))
        if folder.is_dir()
    }


def newest_log(folder: Path) -> Path:
    matches = (_LOG_NAME.fullmatch(path.name) for path in folder.iterdir())
    return folder / max((int(match[1] or 0), match[0]) for match in matches if match)[1]


def read_frames(path: Path) -> list[bytes]:
    """The text of each frame."""
    frames, rest = [], path.read_bytes()
    while rest:
        decoder = zstandard.ZstdDecompressor().decompressobj()
        frames.append(decoder.decompress(rest))
        rest = decoder.unused_data
    return frames


def encode_frames(*texts: bytes) -> bytes:
    return b"".join(map(zstandard.ZstdCompressor(write_checksum=True).compress, texts))


def encode_rows(*rows: Json) -> bytes:
    lines = (json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows)
    return "".join(lines).encode(errors="backslashreplace")  # lone surrogates stay escapes


def read_log(path: Path) -> Log:
    frames = read_frames(path)
    header, *rows = map(json.loads, b"".join(frames).splitlines())
    return Log(path, header, rows, len(frames))


def read_logs(home: Path) -> list[Log]:
    return [read_log(newest_log(folder)) for folder in session_dirs(home).values()]


def write_log(log: Log) -> None:
    log.path.write_bytes(encode_frames(encode_rows(log.header), encode_rows(*log.rows)))
