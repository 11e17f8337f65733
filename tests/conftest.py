"""Fixtures for every suite."""

import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path

import pytest

from dsh_rig.record import Recording, available_scenarios, record
from support.vacuum import Vacuum, lower_thresholds, programs_dir, user_environment

# Tokens a second: quick, yet slow enough that a reply spans more than one of the host's flushes.
_RATE = 1500


@pytest.fixture(scope="session")
def programs() -> Path:
    """The folder that holds dsh-vacuum and dsh-vacuum-app."""
    return programs_dir()


@pytest.fixture(scope="session")
def vacuum(programs, tmp_path_factory) -> Vacuum:
    return Vacuum([str(programs / "dsh-vacuum")], user_environment(tmp_path_factory.mktemp("user")))


@pytest.fixture(scope="session")
def recorded(tmp_path_factory) -> Callable[[str], Path]:
    """Host version -> a home with all its scenarios, recorded once per run. Only read it."""

    @cache
    def home_of(host: str) -> Path:
        home = tmp_path_factory.mktemp(f"recorded-{host}-")
        assert record(Recording(host, home, available_scenarios(host), _RATE))
        return home

    return home_of


@pytest.fixture(scope="session")
def copied(recorded, tmp_path_factory) -> Callable[..., Path]:
    """A new copy of a host's recorded home in which every log qualifies for a clean.

    If sessions are named, it holds only those.
    """

    def copy(host: str, *sessions: str) -> Path:
        home = tmp_path_factory.mktemp("home")
        shutil.copytree(recorded(host), home, dirs_exist_ok=True)
        for folder in list(home.glob("sessions/*/*")):
            if sessions and folder.name not in sessions:
                shutil.rmtree(folder)
        lower_thresholds(home)
        return home

    return copy
