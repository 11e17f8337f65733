"""Hosts come from PyPI, and each version is kept in a folder of the cache."""

import subprocess
import sys
from pathlib import Path

from . import RigError
from .paths import cache_dir, scratch_dir

# Host version -> the log format it writes.
HOSTS = {"0.1.0rc7": 0, "0.1.2rc1": 0, "0.1.5rc1": 3, "0.2.1rc2": 4}
NEWEST = "0.2.1rc2"


def ensure_runtime(version: str) -> Path:
    """Return the host's executable, installing it first if need be."""
    folder = cache_dir() / f"host-{version}"
    if not folder.exists():
        _install(version, folder)
    (executable,) = folder.glob("deepseek_harness_runtime/runtime/*-linux-*64")
    return executable


def _install(version: str, folder: Path) -> None:
    print(f"dsh-rig: installing host {version}", file=sys.stderr)
    with scratch_dir() as scratch:
        draft = scratch / "host"
        pip = [sys.executable, "-m", "pip", "install", "--no-cache-dir", "--no-compile"]
        package = ["--no-deps", "--target", str(draft), f"deepseek-harness-runtime-bin=={version}"]
        done = subprocess.run([*pip, *package], capture_output=True, text=True)
        if done.returncode:
            raise RigError(f"could not install host {version}:\n{done.stderr.strip()}")
        draft.rename(folder)  # last, so that an interrupted install never looks finished
