"""The sweep of spill files. Its baseline is `find -delete` on the same tree."""

import os
import subprocess
import time
from pathlib import Path

from .meter import Bench, print_row

_FILES = 100_000
_FILES_PER_SESSION = 200


def sweep(bench: Bench, source: str) -> None:
    home, count = bench.fresh(source), round(_FILES * bench.scale)
    root = Path(bench.vacuum.environment["TMPDIR"]) / "dsh-spill-bench0"
    samples, baselines = [], []
    for _ in range(bench.runs):
        _fill(root, count)
        start = time.perf_counter()
        subprocess.run(["find", root, "-delete"], check=True)
        baselines.append(time.perf_counter() - start)
        _fill(root, count)
        samples.append(bench.timed(home, "spill", "sweep")[0])
        assert not list(root.rglob("*.txt"))
    print_row("sweep, against find -delete", f"{count:,} files", samples, baselines)


def _fill(root: Path, count: int) -> None:
    root.mkdir(mode=0o700, exist_ok=True)
    for number in range(count):
        file = root / f"session-{number // _FILES_PER_SESSION:012x}" / f"{number:012x}-result.txt"
        file.parent.mkdir(mode=0o700, exist_ok=True)
        file.write_bytes(bytes(1024))
        os.utime(file, (0, 0))
    os.sync()
