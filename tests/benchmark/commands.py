"""Cases that go through the command line."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from .baseline import logs_of
from .meter import Bench, Sample

_BACKUPS = "sessions/*/*/*.orig"


def clean(bench: Bench, home: Path, *args: str, expect: str = "vacuumed") -> Sample:
    sample, lines = bench.timed(home, "clean", *args)
    statuses = Counter(line["status"] for line in lines if line["mark"] == "file")
    assert statuses[expect], f"no log was {expect}: {statuses}"
    assert not statuses["skipped-live"], "a DSH is running; close it before measuring"
    methods = {line["method"] for line in lines if line.get("status") == expect} - {None}
    counts = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    return replace(sample, outcome=" ".join([counts, *(f"({it})" for it in sorted(methods))]))


def dry_run(bench: Bench, home: Path) -> Sample:
    return clean(bench, home, "--dry-run", expect="would-vacuum")


def clean_after_dry_run(bench: Bench, home: Path) -> Sample:
    dry_run(bench, home)
    return clean(bench, home)


def clean_again(bench: Bench, home: Path) -> Sample:
    clean(bench, home)
    return clean(bench, home, expect="below-threshold")


def repeat_scan(bench: Bench, home: Path) -> Sample:
    """Of a clean home that has been scanned since it last changed."""
    clean_again(bench, home)
    return clean(bench, home, expect="below-threshold")


def listing(bench: Bench, home: Path) -> Sample:
    sample, lines = bench.timed(home, "list")
    assert len(lines) >= len(logs_of(home))
    return sample


def check(bench: Bench, home: Path) -> Sample:
    sample, findings = bench.timed(home, "check")
    assert not findings, findings
    return sample


def find_refused(bench: Bench, home: Path) -> Sample:
    sample, findings = bench.timed(home, "check")
    assert findings, "no log was found to be refused"
    return replace(sample, outcome=f"{len(findings)} findings")


def repair(bench: Bench, home: Path) -> Sample:
    """Of the whole home."""
    found = find_refused(bench, home)
    sample, _ = bench.timed(home, "check", "--repair", "--for-upgrade", "--yes")
    check(bench, home)
    return replace(sample, outcome=f"{found.outcome} repaired")


def _largest_log(home: Path) -> Path:
    return max(logs_of(home), key=lambda path: path.stat().st_size)


def export(bench: Bench, home: Path) -> Sample:
    """Of the largest session, to a file."""
    out, session = bench.scratch / "export.md", _largest_log(home).parent.name
    sample, (result,) = bench.timed(home, "export", "--session", session, "--out", str(out))
    assert result["turns"]
    return replace(sample, outcome=f"{result['turns']} turns, {out.stat().st_size / 1e6:.1f} MB")


def delete_backups(bench: Bench, home: Path) -> Sample:
    """This compares the turns of each backup with those of its log."""
    clean(bench, home)
    count = len(list(home.glob(_BACKUPS)))
    sample, _ = bench.timed(home, "backups", "delete", "--yes")
    assert not list(home.glob(_BACKUPS))
    return replace(sample, outcome=f"{count} deleted")


def restore(bench: Bench, home: Path) -> Sample:
    """Of the largest session."""
    log = _largest_log(home)
    size = log.stat().st_size
    clean(bench, home)
    sample, _ = bench.timed(home, "restore", "--session", log.parent.name)
    assert log.stat().st_size == size
    return sample


def shrink_backups(bench: Bench, home: Path) -> Sample:
    def held() -> int:
        return sum(backup.stat().st_size for backup in home.glob(_BACKUPS))

    clean(bench, home)
    before = held()
    sample, _ = bench.timed(home, "backups", "shrink")
    return replace(sample, outcome=f"backups at {held() / before:.1%}")


def _set_all_aside(bench: Bench, home: Path) -> Sample:
    names = [part for log in logs_of(home) for part in ("--session", log.parent.name)]
    sample, _ = bench.timed(home, "aside", "add", *names)
    assert not logs_of(home)
    return sample


def aside_and_back(bench: Bench, home: Path) -> Sample:
    """Of every session."""
    logs = logs_of(home)
    there, (back, _) = _set_all_aside(bench, home), bench.timed(home, "aside", "put-back", "--all")
    assert logs_of(home) == logs
    return Sample(there.seconds + back.seconds, max(there.mebibytes, back.mebibytes))
