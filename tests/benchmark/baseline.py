"""The baseline that speeds are ratios to.

One core decodes every log of a home and encodes it again at level 3. It parses nothing, checks
nothing and writes nothing.
"""

import time
from pathlib import Path

import zstandard


def baseline_seconds(home: Path) -> float:
    logs = sorted(home.glob("sessions/*/*/session*.jsonl.zstd"))
    decoder, encoder = zstandard.ZstdDecompressor(), zstandard.ZstdCompressor(level=3)
    start = time.perf_counter()
    for log in logs:
        with log.open("rb") as file, decoder.stream_reader(file, read_across_frames=True) as text:
            while block := text.read(4 << 20):
                encoder.compress(block)
    return time.perf_counter() - start
