"""`hold`: keep a session open in a real host. Works on the home itself, not on a copy."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from . import probe
from .host import Host, running_host
from .mock import mock_model


@dataclass(frozen=True)
class Holder:
    host: Host

    def open(self, session: str) -> None:
        self.host.call("resume", session=session)
        self.host.call("settle", session=session)

    def take_turn(self, session: str) -> bool:
        return self.host.turn(session, probe.PROMPT).get("kind") == "completed"

    def close(self, session: str) -> None:
        self.host.call("close", session=session)


@contextmanager
def holder(version: str, home: Path) -> Iterator[Holder]:
    """A running host that has opened no session yet."""
    with mock_model(probe.Probe()) as url, running_host(version, home, url) as host:
        yield Holder(host)


@contextmanager
def hold(version: str, home: Path, session: str) -> Iterator[Holder]:
    with holder(version, home) as dsh:
        dsh.open(session)
        yield dsh
        dsh.close(session)
