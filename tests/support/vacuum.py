"""Runs the built command line as a user of its own, away from the real user's folders."""

import json
import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from dsh_rig import Json

CHECKOUT = Path(__file__).resolve().parents[2]


def programs_dir() -> Path:
    return Path(os.environ.get("DSH_VACUUM_PROGRAMS", CHECKOUT / "target" / "debug"))


def user_environment(folder: Path) -> dict[str, str]:
    (folder / "tmp").mkdir(parents=True, exist_ok=True)
    return {
        "PATH": os.environ["PATH"],
        "LANG": "en_US.UTF-8",
        "HOME": str(folder),
        "TMPDIR": str(folder / "tmp"),
    }


def configure(home: Path, **settings: object) -> None:
    config = home / "dsh-session-vacuum" / "config.json"
    config.parent.mkdir(exist_ok=True)
    config.write_text(json.dumps(settings))


def lower_thresholds(home: Path) -> None:
    """Makes every log qualify, however small and however recently written."""
    configure(home, liveWindowMs=0, minChunkRows=0, minRatio=0)


@dataclass(frozen=True)
class Vacuum:
    program: Sequence[str]
    environment: dict[str, str]

    def command(self, home: Path, *args: str) -> list[str]:
        return [*self.program, *args, "--home", str(home), "--json"]

    def run(self, home: Path, *args: str, status: int = 0) -> list[Json]:
        command = self.command(home, *args)
        done = subprocess.run(command, env=self.environment, input=b"", capture_output=True)
        return self.lines(done, status)

    @staticmethod
    def lines(done: subprocess.CompletedProcess[bytes], status: int = 0) -> list[Json]:
        """What a command printed, after checking its exit status."""
        printed = (done.stdout + done.stderr).decode(errors="replace")
        assert done.returncode == status, f"{done.args} exited with {done.returncode}:\n{printed}"
        return [json.loads(line) for line in done.stdout.splitlines()]

    def clean(self, home: Path, *args: str) -> dict[str, Json]:
        """Session id -> its `file` line."""
        lines = self.run(home, "clean", *args)
        return {line["session"]: line for line in lines if line["mark"] == "file"}
