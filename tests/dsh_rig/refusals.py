"""Asks one host process about many sessions: does each open and take a turn?"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from . import probe
from .host import Host, HostError, running_host
from .mock import mock_model
from .observe import copy_of


def refusals(
    version: str, home: Path, sessions: Iterable[str], *, with_workspaces: bool = False
) -> dict[str, str | None]:
    """Session id -> why the host refused it or its turn failed, or None. The home is only read.

    With `with_workspaces` the host reads `workspace.json`, as its web profile does.
    """
    answers: dict[str, str | None] = {}
    plugins = ["workspace"] if with_workspaces else []
    waiting = list(sessions)
    with mock_model(probe.Probe()) as url, copy_of(home) as copy:
        while waiting:
            with running_host(version, copy, url, plugins) as host:
                while waiting and host.alive:
                    session = waiting.pop(0)
                    answers[session] = _refusal(host, session)
    return answers


def _refusal(host: Host, session: str) -> str | None:
    try:
        host.call("resume", session=session)
        ending = host.turn(session, probe.PROMPT)
        return None if ending.get("kind") == "completed" else f"the turn ended in {ending}"
    except HostError as error:
        return str(error)
    finally:
        with suppress(HostError):
            host.call("close", session=session)
