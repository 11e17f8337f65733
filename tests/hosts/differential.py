"""Compares `check` with real hosts, on recorded logs that have one random edit each.

    cd tests && ../target/tools/python/bin/python -m hosts.differential FIRST_SEED COUNT

A short run is part of the tests.
"""

import copy
import sys
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from dsh_rig.install import NEWEST
from dsh_rig.logs import Log, read_logs, write_log
from dsh_rig.paths import scratch_dir
from dsh_rig.record import Recording, available_scenarios, record
from dsh_rig.refusals import refusals
from support.vacuum import Vacuum, programs_dir, user_environment

from .random_edits import edit_at_random

HOSTS = ("0.1.2rc1", "0.1.5rc1", NEWEST)
# Sessions in one home. An upgrade reads every header, so a larger home takes quadratic time.
BATCH = 50


@dataclass
class Score:
    refused: int = 0
    missed: list[str] = field(default_factory=list)
    false_alarms: list[str] = field(default_factory=list)

    @property
    def rate(self) -> float:
        return 1 - len(self.missed) / self.refused

    def add(self, edit: str, refusal: str | None, *, is_found: bool, is_certain: bool) -> None:
        """`is_certain`: we said that this very host refuses it, which the mock model can show."""
        self.refused += refusal is not None
        if refusal and not is_found:
            self.missed.append(f"{edit}: {refusal[:200]}")
        if is_certain and not refusal:
            self.false_alarms.append(edit)


def compare(vacuum: Vacuum, host: str, recorded: Path, seeds: range, score: Score) -> None:
    """Asks the host that wrote the logs, and the newest one, which upgrades them."""
    with scratch_dir() as home:
        edits = _write_edited(_sources(recorded), home, f"{host} ", seeds)
        findings = {it["session"]: it for it in vacuum.run(home, "check", status=1)}
        own = refusals(host, home, edits)
        newest = own if host == NEWEST else refusals(NEWEST, home, edits)
    for session, edit in edits.items():
        finding = findings.get(session, {})
        meaning = finding.get("meaning")
        is_found = meaning in ("will-not-open", "turns-fail")
        score.add(edit, own[session], is_found=is_found, is_certain=meaning == "will-not-open")
        if host != NEWEST:
            effects = [issue["effect"] for issue in finding.get("issues", [])]
            is_certain = "refused-after-upgrade" in effects and "will-not-open" not in effects
            score.add(
                f"{edit}, upgraded",
                newest[session],
                is_found=is_found or is_certain,
                is_certain=is_certain,
            )


def _sources(recorded: Path) -> list[Log]:
    """A reopened log is left out: its marker says that DSH accepted the rows before it, and
    `check` believes that. The longest only takes time."""
    left_out = ("session-resume-1", "session-long-1")
    logs = [log for log in read_logs(recorded) if log.header["id"] not in left_out]
    return sorted(logs, key=lambda log: (log.header.get("parentSession", ""), log.header["id"]))


def _write_edited(logs: list[Log], home: Path, salt: str, seeds: range) -> dict[str, str]:
    """Session id -> its edit, in words."""
    edits = {}
    for seed in seeds:
        random = Random(f"{salt}{seed}")
        log = copy.deepcopy(random.choice(logs))
        session = f"seed-{seed}"
        edits[session] = f"{salt}{session}, {log.header['id']}: {edit_at_random(log, random)}"
        log.header["id"] = session
        log.path = home / "sessions" / log.path.parent.parent.name / session / log.path.name
        log.path.parent.mkdir(parents=True)
        write_log(log)
    return edits


def main(first: int, count: int) -> bool:
    score = Score()
    with scratch_dir() as scratch:
        vacuum = Vacuum([str(programs_dir() / "dsh-vacuum")], user_environment(scratch / "user"))
        for host in HOSTS:
            assert record(Recording(host, scratch / host, available_scenarios(host), 0))
            seeds = range(first, first + count)
            for start in range(0, count, BATCH):
                compare(vacuum, host, scratch / host, seeds[start : start + BATCH], score)
    for label, cases in (("missed", score.missed), ("false alarm", score.false_alarms)):
        for case in cases:
            print(f"{label}: {case}")
    found = score.refused - len(score.missed)
    print(f"Found {found} of {score.refused} refusals; {len(score.false_alarms)} false alarms.")
    return score.rate >= 0.95 and not score.false_alarms


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(0 if main(int(sys.argv[1]), int(sys.argv[2])) else 1)
