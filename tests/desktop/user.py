"""One user at one desktop, with folders of their own."""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

import zstandard

from dsh_rig import Json
from support.vacuum import CHECKOUT, user_environment

from .panel import Panel
from .processes import running
from .screen import Screen, session_bus
from .webdriver import Window, driven

#: The fixtures that reach the default thresholds.
ROW_LOGS = {"rows-long", "rows-fork"}
STREAM_LOGS = {"streams-long", "streams-spawn", "streams-v3"}
QUALIFYING = ROW_LOGS | STREAM_LOGS


def make_old(file: Path, days: int = 1) -> None:
    then = time.time() - days * 86_400
    os.utime(file, (then, then))


@dataclass
class User:
    folder: Path
    program: Path
    screen: Screen
    panel: Panel
    environment: dict[str, str]
    #: Ends what the user started.
    started: ExitStack = field(default_factory=ExitStack)

    @property
    def home(self) -> Path:
        return self.folder / ".dsh"

    @property
    def config(self) -> Path:
        return self.home / "dsh-session-vacuum" / "config.json"

    def has_sessions(self, **settings: object) -> None:
        """The fixtures, all idle. Unless `settings` say so, the delayed run never comes."""
        shutil.copytree(CHECKOUT / "tests" / "fixtures" / "home", self.home)
        for days, log in enumerate(sorted(self.home.glob("sessions/*/*/*")), 1):
            make_old(log, days)
        self.configure(**settings)

    def copy_home(self, name: str) -> Path:
        return Path(shutil.copytree(self.home, self.folder / name))

    def configure(self, home: Path | None = None, /, **settings: object) -> None:
        """In one step, so that the app never reads half a file."""
        config = (home or self.home) / self.config.relative_to(self.home)
        config.parent.mkdir(exist_ok=True)
        draft = self.folder / "config.json"
        draft.write_text(json.dumps({"startDelayMs": 3_600_000} | settings))
        draft.replace(config)

    def retitle(self, session: str, title: str) -> None:
        cache = self.home / "storages" / "session_projcache" / "sessions" / f"{session}.json"
        entry = json.loads(cache.read_text())
        entry["record"]["rows"]["title"]["val"] = title
        cache.write_text(json.dumps(entry))

    def rewrite(self, session: str, content: bytes) -> None:
        self.log(session).write_bytes(content)
        make_old(self.log(session))

    def take_later_frames(self, session: str, share: float = 0.1) -> bytes:
        """Leaves the log as it was early in the conversation."""
        whole = self.log(session).read_bytes()
        cut = whole.index(zstandard.FRAME_HEADER, int(len(whole) * share))
        self.rewrite(session, whole[:cut])
        return whole[cut:]

    def has_spill_file(self, days_old: int) -> Path:
        root = self.folder / "tmp" / "dsh-spill-abcdef"
        file = root / "session-0123456789ab" / f"0123456789ab-{days_old}.txt"
        for folder in (root, file.parent):
            folder.mkdir(mode=0o700, exist_ok=True)
        file.write_text("output\n" * 1000)
        make_old(file, days_old)
        return file

    def start(self, *args: str) -> "subprocess.Popen[str]":
        return self.started.enter_context(running([self.program, *args], self.environment))

    def open(self, *args: str) -> Window:
        return self.started.enter_context(driven([str(self.program), *args], self.environment))

    def run_dsh(self) -> "subprocess.Popen[str]":
        """To the process list, this is a host."""
        script = self.folder / "node_modules" / "@deepseek-ai" / "dsh" / "lib" / "bin.js"
        script.parent.mkdir(parents=True, exist_ok=True)
        script.write_text("sleep 600\n")
        runtime = shutil.copy(shutil.which("sh") or "sh", self.folder / "node")
        return self.started.enter_context(running([runtime, script], self.environment))

    def run_lookalike(self) -> "subprocess.Popen[str]":
        """A program that only its name makes look like DSH."""
        program = shutil.copy(shutil.which("sleep") or "sleep", self.folder / "dsh-notes")
        return self.started.enter_context(running([program, "600"], self.environment))

    @staticmethod
    def size(files: Iterable[Path]) -> str:
        """As the window writes a size between a kilobyte and a megabyte."""
        return f"{sum(file.stat().st_size for file in files) / 1000:.1f} kB"

    def first_run_time(self) -> float:
        return datetime.fromisoformat(self.journal("run-start")[0]["t"]).timestamp()

    def log(self, session: str) -> Path:
        (log,) = self.home.glob(f"sessions/*/{session}/*.zstd")
        return log

    def cleaned(self) -> set[str]:
        return {backup.parent.name for backup in self.home.glob("sessions/*/*/*.orig")}

    def journal(self, mark: str) -> list[Json]:
        journal = self.home / "logs" / "session-vacuum.jsonl"
        whole_lines = journal.read_text().split("\n")[:-1] if journal.exists() else []
        return [line for line in map(json.loads, whole_lines) if line["mark"] == mark]


@contextmanager
def logged_in(folder: Path, programs: Path, screen: Screen) -> Iterator[User]:
    with session_bus(folder) as bus:
        environment = user_environment(folder) | {
            "DISPLAY": screen.display,
            "DBUS_SESSION_BUS_ADDRESS": bus,
            "NO_AT_BRIDGE": "1",
            "LANG": "C.UTF-8",
        }
        user = User(folder, programs / "dsh-vacuum-app", screen, Panel(bus), environment)
        with user.panel.notification_daemon(environment), user.started:
            yield user
