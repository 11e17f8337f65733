"""Command line. Exit status: 0 yes, 1 no, 2 the rig could not tell."""

import argparse
import io
import json
import sys
import traceback
from pathlib import Path

from . import RigError
from .compare import compare
from .hold import hold
from .host import HostError
from .install import HOSTS, ensure_runtime
from .observe import observe
from .record import Recording, available_scenarios, record
from .scenarios import SCENARIOS


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="dsh-rig", epilog=__doc__)
    verbs = parser.add_subparsers(dest="verb", required=True)

    def verb(name: str, summary: str, home: bool = True) -> argparse.ArgumentParser:
        sub = verbs.add_parser(name, help=summary, description=summary)
        sub.add_argument("--host", required=True, choices=HOSTS)
        if home:
            sub.add_argument("--home", required=True, type=Path, metavar="DIR")
        return sub

    verbs.add_parser("install", help="install every host into the cache")

    sub = verb("record", "have the host write sessions into a home")
    sub.add_argument(
        "--scenario",
        nargs="+",
        action="extend",
        choices=SCENARIOS,
        metavar="NAME",
        help=f"default: all of {', '.join(SCENARIOS)}",
    )
    sub.add_argument("--turns", type=int, metavar="N", help="plain turns that open each session")
    sub.add_argument("--seed", type=int, default=1, metavar="S")
    sub.add_argument("--rate", type=float, default=60, help="tokens a second; 0 for no pacing")

    sub = verb("observe", "print what the host makes of a home")
    sub.add_argument("--session", action="append", metavar="ID", help="only this; repeatable")

    sub = verb("compare", "check that the host makes the same of two homes", home=False)
    sub.add_argument("before", type=Path)
    sub.add_argument("after", type=Path)

    sub = verb("hold", "keep a session open until stdin gets a line, then add a turn")
    sub.add_argument("--session", required=True, metavar="ID")
    return parser


def _run(args: argparse.Namespace) -> bool:
    match args.verb:
        case "install":
            for version in HOSTS:
                print(version, ensure_runtime(version))
        case "record":
            if args.rate < 0 or (args.turns is not None and args.turns < 1):
                raise RigError("--rate must not be negative, and --turns must be at least 1")
            names = list(dict.fromkeys(args.scenario or available_scenarios(args.host)))
            return record(Recording(args.host, args.home, names, args.rate, args.turns, args.seed))
        case "observe":
            seen = observe(args.host, args.home, args.session)
            print(json.dumps(seen, ensure_ascii=False, indent=1, sort_keys=True))
        case "compare":
            comparison = compare(args.host, args.before, args.after)
            print(comparison)
            return not comparison.different
        case "hold":
            with hold(args.host, args.home, args.session) as held:
                print(f"holding {args.session} in process {held.host.pid}", flush=True)
                return not sys.stdin.readline() or held.take_turn(args.session)
    return True


def main() -> int:
    assert isinstance(sys.stdout, io.TextIOWrapper)
    # Logs may hold lone surrogates; this prints them as JSON escapes.
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return 0 if _run(_parser().parse_args()) else 1
    except (RigError, HostError, OSError) as error:
        print(f"dsh-rig: {error}", file=sys.stderr)
    except Exception:  # a bug in the rig must not look like a verdict
        traceback.print_exc()
    return 2


sys.exit(main())
