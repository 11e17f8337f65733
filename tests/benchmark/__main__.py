"""Measures release builds and prints a Markdown table. Inputs are made on first use and kept."""

import argparse
import os
import sys
import tempfile
import traceback
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from desktop.measure import measure
from dsh_rig.install import HOSTS, NEWEST
from support.vacuum import Vacuum, programs_dir, user_environment

from . import commands, servers
from .inputs import INPUTS, ensure_input, inputs_dir
from .meter import HEADING, Bench, Sample, print_figure
from .reopening import reopen
from .sweep import sweep

Action = Callable[[Bench, Path], Sample]


@dataclass(frozen=True)
class Case:
    group: str
    name: str
    input: str
    run: Callable[[Bench], None]


def _timed(group: str, verb: str, action: Action, source: str) -> Case:
    name = f"{verb}:{source}"
    return Case(group, name, source, lambda bench: bench.row(name, source, partial(action, bench)))


def _cleans(group: str, *sources: str) -> list[Case]:
    return [_timed(group, "clean", commands.clean, source) for source in sources]


def _app(source: str) -> Case:
    def run(bench: Bench) -> None:
        for label, figure in measure(bench.programs, bench.fresh(source)).items():
            print_figure(f"app:{source}, {label}", f"{figure:.3g}")

    return Case("app", f"app:{source}", source, run)


def _reopen(host: str, source: str) -> Case:
    return Case("reopen", f"reopen:{source}", source, lambda bench: reopen(bench, host, source))


_FEATURES: dict[str, Action] = {
    "dry-run": commands.dry_run,
    "clean-after-dry-run": commands.clean_after_dry_run,
    "already-clean": commands.clean_again,
    "list": commands.listing,
    "check": commands.check,
    "restore": commands.restore,
    "backups-shrink": commands.shrink_backups,
    "backups-delete": commands.delete_backups,
    "tool": servers.tool,
    "route": servers.route,
}

CASES = [
    *_cleans("design", "v0", "v4", "v4-compacted", "v0-many", "v4-many"),
    *_cleans("recorded", *(f"dsh-{host}" for host in HOSTS)),
    *_cleans("scale", "tenfold", "5000", "small"),
    _timed("scale", "list", commands.listing, "small"),
    _timed("scale", "check", commands.check, "small"),
    _timed("scale", "check", commands.check, "tenfold"),
    _timed("scale", "export", commands.export, "tenfold"),
    _timed("scale", "backups-delete", commands.delete_backups, "tenfold"),
    _timed("scale", "repair", commands.repair, "subagents-tenfold"),
    _timed("scale", "aside-and-back", commands.aside_and_back, "5000"),
    *_cleans("shapes", "frame-per-token", "one-frame", "plain", "long-line", "long-reply"),
    *_cleans("shapes", "repack", "subagents"),
    *(
        _timed("features", verb, action, source)
        for verb, action in _FEATURES.items()
        for source in ("v0", "v4-many")
    ),
    *(_timed("features", "export", commands.export, it) for it in ("v0", "v4", "v4-compacted")),
    _timed("features", "check", commands.check, "v4-compacted"),
    _timed("features", "dry-run", commands.dry_run, "subagents"),
    _timed("features", "check", commands.find_refused, "subagents"),
    _timed("features", "repair", commands.repair, "subagents"),
    _timed("features", "repeat-scan", commands.repeat_scan, "5000"),
    Case("features", "sweep", "v4-many", lambda bench: sweep(bench, "v4-many")),
    _app("v0"),
    _app("small"),
    _reopen("0.1.2rc1", "v0-2m"),
    _reopen(NEWEST, "v4-2m"),
]


def _catalogue() -> str:
    groups = dict.fromkeys(case.group for case in CASES)
    cases = (f"  {it}: {' '.join(c.name for c in CASES if c.group == it)}" for it in groups)
    inputs = (f"  {name}: {source.summary}" for name, source in INPUTS.items())
    return "\n".join(["groups and their cases:", *cases, "", "inputs:", *inputs])


def _attempt(case: Case, bench: Bench) -> bool:
    """A failure does not cost the figures of the later cases."""
    try:
        case.run(bench)
    except Exception:
        traceback.print_exc()
        return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="cargo xtask bench",
        description=__doc__,
        epilog=_catalogue(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="CASE", help="cases or groups; default: all")
    parser.add_argument("--runs", type=int, default=3, help="times are the median of this many")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the size of inputs")
    parser.add_argument("--inputs-only", action="store_true", help="make the inputs and stop")
    args = parser.parse_args()
    if unknown := set(args.names) - {name for case in CASES for name in (case.name, case.group)}:
        parser.error(f"no such case: {', '.join(sorted(unknown))}\n\n{_catalogue()}")
    if args.runs < 1 or args.scale <= 0:
        parser.error("--runs and --scale must be positive")
    cases = [case for case in CASES if not args.names or {case.name, case.group} & set(args.names)]

    needed = [name for name in INPUTS if any(case.input == name for case in cases)]
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(ensure_input, scale=args.scale), needed))
    if args.inputs_only:
        return

    # Beside the inputs, since the temp folder may be in memory, where syncing costs nothing.
    with tempfile.TemporaryDirectory(dir=inputs_dir()) as folder:
        scratch, programs = Path(folder), programs_dir()
        vacuum = Vacuum([str(programs / "dsh-vacuum")], user_environment(scratch / "user"))
        bench = Bench(programs, vacuum, scratch, args.scale, args.runs)
        print(f"{os.cpu_count()} cores, scale {args.scale:g}, median of {args.runs}\n\n{HEADING}")
        failed = [case.name for case in cases if not _attempt(case, bench)]
    if failed:
        sys.exit(f"Failed: {' '.join(failed)}")


if __name__ == "__main__":
    main()
