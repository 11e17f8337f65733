"""A host as a user runs it: on the home's own patch file, spilling into a given temp folder."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dsh_rig import Json, launch
from dsh_rig.host import Host
from dsh_rig.logs import newest_log, read_log, session_dirs
from dsh_rig.mock import mock_model
from dsh_rig.paths import scratch_dir, workspace_dir
from dsh_rig.prose import Prose
from dsh_rig.stage import Script, Stage

SESSION = "session-live"


@contextmanager
def installed_host(version: str, home: Path, temp: Path) -> Iterator[Stage]:
    """Yields a new session that the host holds open."""
    script = Script(seed=1)
    with mock_model(script) as url, scratch_dir() as scratch:
        argv, env = launch.prepare(version, home, scratch, url)
        patch = Path(argv[-1])
        rows = [row for row in json.loads(patch.read_text()) if row.get("id") != "spill-local"]
        patch.write_text(json.dumps(rows))
        host = Host(argv, {**env, "DSH_HOME": str(home), "TMPDIR": str(temp)}, scratch)
        try:
            host.call("ready")
            host.call("create", session=SESSION, cwd=str(workspace_dir()))
            yield Stage(host, SESSION, Prose(SESSION), script.queues[SESSION])
            assert host.alive, host.stderr()
        finally:
            host.stop()


def call_tool(stage: Stage, home: Path, tool: str, arguments: Json) -> str:
    """Has the model call a tool, and returns the text that the host logged as its result."""
    stage.turn(stage.calls((tool, arguments)), stage.answer(30))
    log = read_log(newest_log(session_dirs(home)[SESSION]))
    assert log.of_type("turn/end")[-1]["data"]["reason"]["kind"] == "completed"
    return "\n".join(_texts(log.of_type("tool/result")[-1]["data"]))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        if value.get("type") == "text":
            yield value["text"]
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _texts(item)
