"""Where `cargo xtask package` left the downloads, and the proof that an installed copy cleans."""

import os
from pathlib import Path

from dsh_rig.compare import compare
from hosts.trials import CHAT, ROW_HOST, STREAM_HOST, UNGUARDED

VERSION = os.environ["DSH_VACUUM_VERSION"]


def download(ending: str) -> Path:
    (path,) = Path(os.environ["DSH_VACUUM_DIST"]).glob(f"dsh-vacuum?{VERSION}*{ending}")
    return path


def assert_carries_notices(folder: Path):
    notices = (folder / "DEPENDENCIES.txt").read_text()
    for owed in ("zstd-sys v", "Meta Platforms", "preact@", "Jason Miller"):
        assert owed in notices
    assert "dsh-vacuum" not in notices


def assert_cleans_for_real_hosts(vacuum, copied):
    sessions = sorted([CHAT, "session-backward-1", "session-tools-1"])
    for host in (ROW_HOST, STREAM_HOST):
        before, after = copied(host, *sessions), copied(host, *sessions)
        report = vacuum.clean(after, UNGUARDED)
        assert [report[session]["status"] for session in sessions] == ["vacuumed"] * 3
        comparison = compare(host, before, after)
        assert comparison.same == sessions, str(comparison)
