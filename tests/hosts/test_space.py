"""The space breakdown, setting aside and reclaiming, on homes that real hosts made and use."""

import subprocess
from pathlib import Path

from dsh_rig.compare import compare
from dsh_rig.hold import hold
from dsh_rig.logs import read_logs, session_dirs
from dsh_rig.paths import workspace_dir

from .installed import call_tool, installed_host
from .test_spill import in_temp

CHAT = "session-chat-1"


def du(*paths: Path) -> int:
    """Folders are left out, since only some versions of du give them a size."""
    files = subprocess.check_output(["find", *paths, "!", "-type", "d", "-print0"])
    sizes = subprocess.check_output(["du", "--bytes", "--total", "--files0-from=-"], input=files)
    return int(sizes.splitlines()[-1].split()[0])


def test_the_parts_add_up_to_what_du_reports(vacuum, copied, tmp_path):
    home, vacuum = copied("0.1.5rc1"), in_temp(vacuum, tmp_path)
    with installed_host("0.2.1rc2", home, tmp_path) as stage:
        call_tool(stage, home, "bash", {"command": "seq 100000", "description": "Print a lot"})
        stage.host.call("resume", session=CHAT)
        stage.host.call("create", session="blank", cwd=str(workspace_dir()))
        for session in (CHAT, "blank"):
            stage.host.call("settle", session=session)
    vacuum.clean(home, "--session", "session-tools-1")
    vacuum.run(home, "aside", "add", "--session", "session-retry-1")
    (home / "attachments").mkdir(exist_ok=True)
    (home / "attachments/image").write_bytes(bytes(5000))
    (home / "attachments/same-image").hardlink_to(home / "attachments/image")

    lines = vacuum.run(home, "list")

    parts = {line["part"]: line["bytes"] for line in lines if line["mark"] == "part"}
    in_temp_folder = [*tmp_path.glob("dsh-spill-*"), *tmp_path.glob("dsh-subprocess-??????")]
    assert sum(parts.values()) == lines[-1]["totalBytes"] == du(home, *in_temp_folder)
    assert parts["attachments"] == 5000
    assert [part for part, size in parts.items() if not size] == ["archived"]


def test_a_session_set_aside_with_its_subagent_returns_the_same(vacuum, copied):
    headers = [log.header for log in read_logs(copied("0.2.1rc2"))]
    (child,) = (it["id"] for it in headers if it.get("parentSession") == "session-spawn-1")
    before, home = (copied("0.2.1rc2", CHAT, "session-spawn-1", child) for _ in range(2))

    with hold("0.2.1rc2", home, CHAT) as held:
        (refusal,) = vacuum.run(home, "aside", "add", "--session", CHAT, status=1)
        assert refusal["reason"] == "open-in-dsh"
        vacuum.run(home, "aside", "add", "--session", "session-spawn-1")
        assert held.host.call("list") == [CHAT]
        vacuum.run(home, "aside", "put-back", "session-spawn-1")
        assert len(held.host.call("list")) == 3

    assert {child, "session-spawn-1"} <= set(compare("0.2.1rc2", before, home).same)


def test_a_generation_is_reclaimed_only_if_the_upgrade_has_all_its_turns(vacuum, copied):
    forked = "session-tools-1"
    home = copied("0.1.2rc1", CHAT, forked)
    for version, session in [("0.2.1rc2", CHAT), ("0.2.1rc2", forked), ("0.1.2rc1", forked)]:
        with hold(version, home, session) as held:
            assert held.take_turn(session)

    outcomes = {line["session"]: line["refusal"] for line in vacuum.run(home, "reclaim", "--yes")}

    assert outcomes == {CHAT: None, forked: {"reason": "has-own-turns"}}
    folders = session_dirs(home)
    assert [len(list(folders[it].glob("*.zstd"))) for it in (CHAT, forked)] == [1, 2]
    with hold("0.2.1rc2", home, CHAT) as held:
        assert held.take_turn(CHAT)
