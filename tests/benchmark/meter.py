"""Times one command, and prints the table."""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from dsh_rig import Json
from support.vacuum import Vacuum

from .baseline import baseline_seconds, logs_of
from .inputs import ensure_input

HEADING = """\
| Case | Input | Time | Baseline | Ratio | Peak memory | Output | Outcome |
|---|--:|--:|--:|--:|--:|--:|---|"""


@dataclass(frozen=True)
class Sample:
    seconds: float
    mebibytes: float
    outcome: str = ""


@dataclass(frozen=True)
class Bench:
    programs: Path
    vacuum: Vacuum
    scratch: Path
    scale: float
    runs: int

    def fresh(self, name: str) -> Path:
        """A copy of an input, on disk and in the page cache. It replaces the last such copy."""
        home = self.scratch / "home"
        if home.exists():
            # Emptied and not deleted: ext4 is slow to create files just after many were deleted.
            for file in filter(Path.is_file, home.rglob("*")):
                os.truncate(file, 0)
            home.rename(tempfile.mkdtemp(dir=self.scratch))
        shutil.copytree(ensure_input(name, self.scale), home)
        os.sync()
        return home

    def timed(self, home: Path, *args: str) -> tuple[Sample, list[Json]]:
        # A child's own figure for its peak would start from the size of this process.
        peak = self.scratch / "peak"
        wrapped = ["time", "--format=%M", f"--output={peak}", *self.vacuum.command(home, *args)]
        start = time.perf_counter()
        done = subprocess.run(wrapped, env=self.vacuum.environment, capture_output=True)
        seconds = time.perf_counter() - start
        return Sample(seconds, int(peak.read_text().split()[-1]) / 1024), self.vacuum.lines(done)

    def row(self, label: str, name: str, act: Callable[[Path], Sample]) -> None:
        """Prints the medians of `act` and of the baseline, taken in turns on new copies."""
        samples, baselines = [], []
        for _ in range(self.runs):
            home = self.fresh(name)
            before = _log_bytes(home)
            baselines.append(baseline_seconds(home))
            samples.append(act(home))
        output = f"{_log_bytes(home) / before:.1%}"
        print_row(label, f"{before / 1e6:.1f} MB", samples, baselines, output)


def print_row(
    label: str, size: str, samples: list[Sample], baselines: list[float], output: str = ""
) -> None:
    seconds = statistics.median(sample.seconds for sample in samples)
    baseline = statistics.median(baselines)
    times = (f"{seconds:.3f} s", f"{baseline:.3f} s", f"{seconds / baseline:.2f}×")
    peak = f"{max(sample.mebibytes for sample in samples):.0f} MiB"
    print(f"| {' | '.join((label, size, *times, peak, output, samples[-1].outcome))} |", flush=True)


def print_figure(label: str, figure: str) -> None:
    """A row for what has no baseline."""
    print(f"| {label} | | | | | | | {figure} |", flush=True)


def _log_bytes(home: Path) -> int:
    return sum(log.stat().st_size for log in logs_of(home))
