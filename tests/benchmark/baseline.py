"""The baseline that speeds are ratios to.

One core decodes every log of a home and encodes it again at level 3. It parses nothing, checks
nothing and writes nothing.
"""

import time
from collections.abc import Iterator
from pathlib import Path

import zstandard

_DECODER = zstandard.ZstdDecompressor()


def logs_of(home: Path) -> list[Path]:
    patterns = ("sessions/*/*/session*.jsonl", "sessions/*/*/session*.jsonl.zstd")
    return sorted(log for pattern in patterns for log in home.glob(pattern))


def text_of(log: Path) -> Iterator[bytes]:
    with log.open("rb") as file:
        is_plain = log.suffix == ".jsonl"
        text = file if is_plain else _DECODER.stream_reader(file, read_across_frames=True)
        while block := text.read(4 << 20):
            yield block


def baseline_seconds(home: Path) -> float:
    logs = logs_of(home)
    encoder = zstandard.ZstdCompressor(level=3)
    start = time.perf_counter()
    for log in logs:
        for block in text_of(log):
            encoder.compress(block)
    return time.perf_counter() - start
