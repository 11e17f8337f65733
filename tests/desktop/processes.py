"""Starting, awaiting and measuring the programs of a test."""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

# Only a failing test waits this long.
PATIENCE_SECONDS = 60


def wait_for(what: str, found: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := found()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


@contextmanager
def running(
    command: Sequence[str | Path], environment: dict[str, str], stdout: int | None = None
) -> Iterator["subprocess.Popen[str]"]:
    """Ends the program, and all that it started, on the way out."""
    with subprocess.Popen(
        command, env=environment, stdout=stdout, text=True, start_new_session=True
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def children(pid: int) -> list[str]:
    """Zombies included."""
    listed = subprocess.run(["ps", "-o", "pid=", "--ppid", str(pid)], capture_output=True)
    return listed.stdout.decode().split()
