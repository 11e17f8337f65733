"""Quick questions to a host, and to a log on disk."""

from dataclasses import dataclass
from pathlib import Path

from dsh_rig.hold import holder
from dsh_rig.host import HostError
from dsh_rig.install import NEWEST
from dsh_rig.logs import Log, newest_log, read_log, session_dirs
from dsh_rig.observe import copy_of

ROW_HOST = "0.1.2rc1"
STREAM_HOST = NEWEST
CHAT = "session-chat-1"
RESUME = "session-resume-1"

# Any DSH on the machine stops the cleaning of row logs, and a developer may have one running.
UNGUARDED = "--ignore-running-dsh"


@dataclass(frozen=True)
class Trial:
    listed: list[str] | None  # None if the listing fails
    usable: list[str]  # the sessions that opened and took a turn


def trial(host: str, home: Path, *sessions: str) -> Trial:
    """What a host can do with a copy of the home."""
    with copy_of(home) as copy, holder(host, copy) as dsh:
        try:
            listed = dsh.host.call("list")
        except HostError:
            listed = None
        usable = []
        for session in sessions:
            try:
                dsh.open(session)
                if dsh.take_turn(session):
                    usable.append(session)
            except HostError as error:
                print(f"{session}: {error}")
        return Trial(listed, usable)


def opens(host: str, home: Path, session: str) -> bool:
    seen = trial(host, home, session)
    return session in (seen.listed or []) and seen.usable == [session]


def path_of(home: Path, session: str) -> Path:
    return newest_log(session_dirs(home)[session])


def log_of(home: Path, session: str) -> Log:
    return read_log(path_of(home, session))


def turn_ends(home: Path, session: str) -> list[int]:
    """When each turn ended, which tells turns apart whatever their seqs."""
    return [row["time"] for row in log_of(home, session).of_type("turn/end")]


def child_of(home: Path, parent: str) -> str:
    sessions = session_dirs(home)
    (child,) = (s for s in sessions if log_of(home, s).header.get("parentSession") == parent)
    return child
