"""Each trouble that users have reported is named, and a real host takes a turn after its repair."""

import json

import pytest

from dsh_rig import RigError
from dsh_rig.logs import Log, read_log
from dsh_rig.refusals import refusals

from .reported import CASES
from .rows import conversation
from .trials import UNGUARDED, log_of

HOSTS = {0: "0.1.2rc1", 3: "0.1.5rc1", 4: "0.2.1rc2"}
REPAIR = ("check", "--repair", "--yes", UNGUARDED)

# These need the host's list of workspaces, and each has that file to itself.
WORKSPACE_CASES = [case for case in CASES if case.reason.startswith("workspace")]


def repair(vacuum, home, status):
    """Returns what `check` finds afterwards."""
    vacuum.run(home, *REPAIR, status=status)
    return vacuum.run(home, "check", status=status)


@pytest.mark.parametrize("version", HOSTS)
def test_troubles_in_sessions(version, recorded, vacuum, tmp_path):
    host = HOSTS[version]
    cases = {it.session: it for it in CASES if it.version == version and it not in WORKSPACE_CASES}
    written = {session: case.write(recorded(host), tmp_path) for session, case in cases.items()}

    findings = vacuum.run(tmp_path, "check", status=1)

    assert {it["session"]: (it["reason"], it["meaning"]) for it in findings} == {
        session: (case.reason, case.meaning) for session, case in cases.items()
    }

    left = repair(vacuum, tmp_path, status=1)

    repaired = [session for session, case in cases.items() if case.is_repaired]
    is_left = {it["session"] for it in left if it["meaning"] != "refused-after-upgrade"}
    assert is_left == cases.keys() - repaired
    assert refusals(host, tmp_path, repaired) == dict.fromkeys(repaired)
    for session in repaired:
        assert_keeps_messages(written[session], log_of(tmp_path, session))


def assert_keeps_messages(written, log):
    rows = written.rows
    if written.session == "last-frame-ends-in-zeros":
        rows = rows[: (len(rows) - 1) // 4 * 4]
    kept = conversation(log)
    if written.session == "two-writers-both-talk":
        (backup,) = log.path.parent.glob("*.displaced-*")
        kept += conversation(read_log(backup))
    for kind, time, words in conversation(Log(log.path, log.header, rows, frames=0)):
        assert any(it[:2] == (kind, time) and it[2].startswith(words) for it in kept), words


@pytest.mark.parametrize("case", WORKSPACE_CASES, ids=lambda case: case.session)
def test_troubles_in_the_list_of_workspaces(case, recorded, vacuum, tmp_path):
    host = HOSTS[case.version]
    written = case.write(recorded(host), tmp_path)
    with pytest.raises(RigError, match="workspace"):
        refusals(host, tmp_path, [case.session], with_workspaces=True)

    (finding,) = vacuum.run(tmp_path, "check", status=1)

    assert (finding["reason"], finding["meaning"]) == (case.reason, case.meaning)
    assert repair(vacuum, tmp_path, status=0) == []
    assert refusals(host, tmp_path, [case.session], with_workspaces=True) == {case.session: None}
    (kept,) = (tmp_path / "dsh-session-vacuum").rglob("workspace*.json")
    assert kept.read_bytes() == written.files["storages/workspace.json"]
    if case.reason == "workspace-store-inconsistent":
        store = json.loads((tmp_path / "storages" / "workspace.json").read_text())
        members = {id: it["sessionIds"] for id, it in store["tables"]["workspaces"].items()}
        assert members == {"first": [case.session], "second": []}
