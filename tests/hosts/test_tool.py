"""Real hosts mount the MCP server from the printed configuration, and their agent calls it."""

import json
import re
import subprocess
from pathlib import Path

from dsh_rig.compare import compare
from support.vacuum import Vacuum

from .installed import SESSION, call_tool, installed_host

TOOL = "mcp__vacuum__clean_session_logs"
IDLE = ("session-chat-1", "session-tools-1")


def mount(vacuum: Vacuum, home: Path) -> None:
    command = [*vacuum.program, "mcp", "--print-config", "--home", str(home)]
    row = subprocess.run(command, env=vacuum.environment, capture_output=True, check=True).stdout
    assert TOOL in row.decode()
    (home / "cordis.patch.yml").write_bytes(row)


def idle_files(home: Path) -> dict[Path, bytes]:
    files = (path for session in IDLE for path in home.glob(f"sessions/*/{session}/*"))
    return {path: path.read_bytes() for path in files}


def test_under_a_new_host_it_cleans_all_but_the_open_session(vacuum, copied, tmp_path):
    before, home = (copied("0.2.1rc2", *IDLE) for _ in range(2))
    mount(vacuum, home)
    untouched = idle_files(home)

    with installed_host("0.2.1rc2", home, tmp_path) as stage:
        stage.turn()
        preview = call_tool(stage, home, TOOL, {"dryRun": True})
        assert "DRY RUN" in preview
        assert idle_files(home) == untouched

        report = call_tool(stage, home, TOOL, {})
        assert "scanned=3, handled=2, vacuumed=2, wouldVacuum=0, skippedLive=1" in report
        assert re.search(rf"open-in-dsh: 1 log.*\n +{SESSION}", report)
        assert "vacuumed=0" in call_tool(stage, home, TOOL, {}), "it takes another turn"

    journal = map(json.loads, (home / "logs/session-vacuum.jsonl").read_text().splitlines())
    assert [line["trigger"] for line in journal if line["mark"] == "run-start"] == ["tool"] * 3
    assert vacuum.run(home, "check") == []
    vacuum.run(home, "aside", "add", "--session", SESSION)
    assert sorted(compare("0.2.1rc2", before, home).same) == list(IDLE)


def test_under_an_old_host_it_writes_nothing_and_says_why(vacuum, copied, tmp_path):
    home = copied("0.1.2rc1", *IDLE)
    mount(vacuum, home)
    untouched = idle_files(home)

    with installed_host("0.1.2rc1", home, tmp_path) as stage:
        stage.turn()
        report = call_tool(stage, home, TOOL, {})

    assert "vacuumed=0, wouldVacuum=0, skippedLive=3" in report
    assert "dsh-running: 3 log(s), which could shrink by" in report
    assert "deepseek-harness-sdk-runtime" in report
    assert idle_files(home) == untouched
