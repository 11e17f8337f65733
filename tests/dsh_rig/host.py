"""A running host process, called through plugin/driver.mjs."""

import itertools
import json
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from . import Json, RigError, launch
from .paths import scratch_dir
from .workspace import ensure_workspace

_CALL_TIMEOUT_S = 900
_EXIT_TIMEOUT_S = 20
# No log causes these exits. A host that catches the signal leaves with 0 or 128 + its number.
_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGKILL, signal.SIGTERM)
_ENDED_FROM_OUTSIDE = {0, *(-number for number in _SIGNALS), *(128 + number for number in _SIGNALS)}


class HostError(Exception):
    """The host refused a call, or died during it. The message is the host's own."""


class Host:
    def __init__(self, argv: list[str], env: Json, scratch: Path) -> None:
        self.killed = False
        self._stderr = scratch / "stderr.txt"
        self._numbers = itertools.count()
        self._pending: dict[int, Future[Any]] = {}
        self._lock = threading.Lock()
        self._gone: HostError | RigError | None = None
        with open(self._stderr, "wb") as stderr:
            self._process = subprocess.Popen(
                argv,
                env=env,
                cwd=ensure_workspace(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
            )
        threading.Thread(target=self._read, daemon=True).start()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def alive(self) -> bool:
        return self._gone is None

    def call(self, op: str, **args: object) -> Any:
        assert self._process.stdin
        future: Future[Any] = Future()
        with self._lock:
            if self._gone:
                raise self._gone
            number = next(self._numbers)
            self._pending[number] = future
            line = json.dumps({"call": number, "op": op, "args": args}) + "\n"
            with suppress(BrokenPipeError):  # _read reports the exit
                self._process.stdin.write(line.encode())
                self._process.stdin.flush()
        try:
            return future.result(_CALL_TIMEOUT_S)
        except TimeoutError:
            raise RigError(f"no answer to {op} in {_CALL_TIMEOUT_S} s\n{self.stderr()}") from None

    def turn(self, session: str, text: str) -> Json:
        """Send a prompt, wait until the turn is on disk, and return why it ended."""
        self.call("send", session=session, text=text)
        return self.call("settle", session=session) or {}

    def stderr(self) -> str:
        return self._stderr.read_text(errors="replace")[-4000:].strip()

    def kill(self) -> None:
        self.killed = True
        self._process.kill()
        self._process.wait()

    def stop(self) -> None:
        """End of input makes the host shut down in order."""
        assert self._process.stdin
        with suppress(BrokenPipeError):
            self._process.stdin.close()
        try:
            self._process.wait(_EXIT_TIMEOUT_S)
        except subprocess.TimeoutExpired:
            self.kill()

    def _read(self) -> None:
        assert self._process.stdout
        for line in self._process.stdout:
            if not (line.startswith(b'{"call":') and line.endswith(b"\n")):
                continue
            answer = json.loads(line)
            future = self._pending.pop(answer["call"])
            if "error" in answer:
                future.set_exception(HostError(answer["error"]))
            else:
                future.set_result(answer["result"])
        status = self._process.wait()
        with self._lock:
            if status in _ENDED_FROM_OUTSIDE and not self.killed:
                self._gone = RigError(f"the host was ended from outside (status {status})")
            else:
                self._gone = HostError(f"the host exited with status {status}")
            for future in self._pending.values():
                future.set_exception(self._gone)


@contextmanager
def running_host(
    version: str, home: Path, model_url: str, plugins: Sequence[str] = ()
) -> Iterator[Host]:
    with scratch_dir() as scratch:
        host = Host(*launch.prepare(version, home.resolve(), scratch, model_url, plugins), scratch)
        try:
            try:
                host.call("ready")
            except (HostError, RigError) as error:
                raise RigError(f"host {version} did not start: {error}\n{host.stderr()}") from None
            yield host
            if not host.alive and not host.killed:
                print(f"dsh-rig: host {version} died:\n{host.stderr()}", file=sys.stderr)
        finally:
            host.stop()
