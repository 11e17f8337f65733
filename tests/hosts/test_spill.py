"""Our sweep against DSH's own, and beside a host that is at work."""

import os
import re
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from threading import Event

import pytest

from support.vacuum import Vacuum

from .installed import SESSION, call_tool, installed_host

DAY = 86_400
NOBODY = 65534
ONE, TWO = "session-0123456789ab", "session-ba9876543210"
SWEPT = [f"dsh-spill-AllOld/{ONE}/a", f"dsh-spill-Mixed1/{ONE}/old", f"dsh-spill-Links1/{ONE}/.old"]
KEPT = [
    f"dsh-spill-Mixed1/{ONE}/young",
    f"dsh-spill-Mixed1/{TWO}/deeper/old",
    "dsh-spill-Mixed1/loose",
    "dsh-spill-Mixed1/session-backup/old",
    "dsh-spill-Mixed1/session-0123456789AB/old",
    f"dsh-spill-toolong/{ONE}/old",
    f"dsh-spill-Shared/{ONE}/old",
    f"dsh-spill-Unsafe/{ONE}/old",
    f"outside/{ONE}/old",
]
# Only root can give a folder away.
FOREIGN = (
    [f"dsh-spill-Others/{ONE}/old", f"dsh-spill-Other2/{ONE}/old"] if os.geteuid() == 0 else []
)


def make_old(path: Path, days: int = 31) -> None:
    then = time.time() - days * DAY
    os.utime(path, (then, then), follow_symlinks=False)


def plant(temp: Path) -> Path:
    for name in SWEPT + KEPT + FOREIGN:
        (temp / name).parent.mkdir(parents=True, exist_ok=True)
        (temp / name).write_text(name)
        make_old(temp / name, 29 if name.endswith("young") else 31)
    (temp / "dsh-spill-Empty1" / ONE).mkdir(parents=True)
    for folder in [temp, *temp.glob("**/")]:
        folder.chmod(0o700)
    (temp / "dsh-spill-Shared").chmod(0o770)
    (temp / "dsh-spill-Unsafe" / ONE).chmod(0o707)
    for depth, name in enumerate(FOREIGN):
        os.chown((temp / name).parents[depth], NOBODY, NOBODY)
    links = [f"dsh-spill-Links1/{ONE}/link", f"dsh-spill-Links1/{TWO}", "dsh-spill-Linked"]
    for link, target in zip(
        links, [f"outside/{ONE}/old", f"outside/{ONE}", "outside"], strict=True
    ):
        (temp / link).symlink_to(temp / target)
        make_old(temp / link)
    return temp


def entries(temp: Path) -> set[str]:
    walked = (Path(top, name) for top, folders, files in os.walk(temp) for name in folders + files)
    return {str(path.relative_to(temp)) for path in walked}


def in_temp(vacuum: Vacuum, temp: Path) -> Vacuum:
    return replace(vacuum, environment={**vacuum.environment, "TMPDIR": str(temp)})


def test_we_leave_what_dsh_leaves(vacuum, tmp_path):
    home, ours, theirs = tmp_path / "home", plant(tmp_path / "ours"), plant(tmp_path / "theirs")
    home.mkdir()
    planted = entries(theirs)

    *_, report = in_temp(vacuum, ours).run(home, "spill", "sweep")
    with installed_host("0.2.1rc2", home, theirs):
        pass  # It finishes its sweep before it exits.

    assert entries(ours) == entries(theirs) & planted
    assert report["sweptFiles"] == len(SWEPT)
    assert entries(ours) >= {*KEPT, *FOREIGN}
    assert not entries(ours) & {*SWEPT, "dsh-spill-AllOld", "dsh-spill-Empty1"}


@contextmanager
def sweeping(vacuum: Vacuum, home: Path) -> Iterator[None]:
    done = Event()

    def sweep_until_done() -> None:
        while not done.wait(0.02):
            vacuum.run(home, "spill", "sweep")

    with ThreadPoolExecutor() as pool:
        sweeper = pool.submit(sweep_until_done)
        try:
            yield
        finally:
            done.set()
        sweeper.result()


@pytest.mark.parametrize("host", ["0.1.2rc1", "0.1.5rc1", "0.2.1rc2"])
def test_a_host_goes_on_spilling_while_we_sweep(host, vacuum, tmp_path):
    home, temp = tmp_path / "home", tmp_path / "temp"
    home.mkdir()
    temp.mkdir(mode=0o700)
    vacuum = in_temp(vacuum, temp)
    command = {"command": "seq 100000", "description": "Print a lot"}

    with installed_host(host, home, temp) as stage, sweeping(vacuum, home):
        for _ in range(3):
            result = call_tool(stage, home, "bash", command)
            (spilled,) = temp.glob("dsh-spill-*/session-*/*")
            (output,) = temp.glob("dsh-subprocess-*/*.log")
            assert str(spilled) in result
            assert output.read_text().endswith("\n100000\n")
            *groups, _ = vacuum.run(home, "spill", "sweep", "--dry-run")
            assert {group["session"] for group in groups} == {SESSION, None}

            make_old(spilled)
            make_old(output)
            vacuum.run(home, "spill", "sweep")
            assert not spilled.exists()
            assert output.exists(), "its host is still running"
            output.unlink()

        saved = subprocess.run(
            [*vacuum.program, "spill", "save", "--session", SESSION, "--name", "a b", "--json"],
            env=vacuum.environment,
            input=b"text",
            capture_output=True,
            check=True,
        )
        assert re.search(rf"/{spilled.parent.name}/[0-9a-f]{{12}}-a~0020b", saved.stdout.decode())
        call_tool(stage, home, "bash", command)

    (output,) = temp.glob("dsh-subprocess-*/*.log")
    make_old(output)
    vacuum.run(home, "spill", "sweep")
    assert list(output.parent.iterdir()) == []
