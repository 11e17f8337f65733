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
    session: str

    def open(self) -> None:
        self.host.call("resume", session=self.session)
        self.host.call("settle", session=self.session)

    def take_turn(self) -> bool:
        return self.host.turn(self.session, probe.PROMPT).get("kind") == "completed"

    def close(self) -> None:
        self.host.call("close", session=self.session)


@contextmanager
def holder(version: str, home: Path, session: str) -> Iterator[Holder]:
    """A running host that has not opened the session yet."""
    with mock_model(probe.Probe()) as url, running_host(version, home, url) as host:
        yield Holder(host, session)


@contextmanager
def hold(version: str, home: Path, session: str) -> Iterator[Holder]:
    with holder(version, home, session) as held:
        held.open()
        yield held
        held.close()
