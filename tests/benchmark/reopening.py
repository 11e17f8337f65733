"""What the user gains: the time and memory that a real DSH needs to open a session."""

import statistics
from pathlib import Path

from dsh_rig.hold import holder
from dsh_rig.logs import session_dirs
from dsh_rig.observe import copy_of, timed_load

from .commands import clean
from .meter import Bench, print_figure


def reopen(bench: Bench, host: str, name: str) -> None:
    home = bench.fresh(name)
    print_figure(f"DSH {host} opens {name}, before", _cost(bench, host, home))
    clean(bench, home)
    print_figure(f"DSH {host} opens {name}, after", _cost(bench, host, home))


def _cost(bench: Bench, host: str, home: Path) -> str:
    (session,) = session_dirs(home)
    loads = []
    for _ in range(bench.runs):
        with copy_of(home) as copy, holder(host, copy) as dsh:
            loads.append(timed_load(dsh.host, session))
    seconds = statistics.median(load["loadMs"] for load in loads) / 1000
    more = statistics.median(load["rssPeakMiB"] - load["rssBeforeMiB"] for load in loads)
    return f"{seconds:.2f} s, {more:.0f} MiB more, {loads[0]['events']:,} events"
