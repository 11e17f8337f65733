"""Every scenario of every host: after a clean, DSH makes the same of it, now and upgraded."""

import json
from functools import cache

import pytest

from dsh_rig.compare import compare
from dsh_rig.install import HOSTS, NEWEST
from dsh_rig.logs import read_logs, session_dirs

from .trials import ROW_HOST, UNGUARDED, child_of, log_of, path_of

# Each host's scenarios, and the two children that they start.
SESSIONS = {"0.1.0rc7": 16, "0.1.2rc1": 18, "0.1.5rc1": 18, "0.2.1rc2": 19}


@pytest.fixture(scope="module")
def cleaned(vacuum, copied):
    @cache
    def clean(host):
        home = copied(host)
        preview = vacuum.clean(home, "--dry-run", UNGUARDED)
        return home, preview, vacuum.clean(home, UNGUARDED)

    return clean


@pytest.mark.parametrize("host", HOSTS)
def test_every_log_shrinks_as_previewed_and_keeps_its_original(host, recorded, cleaned):
    home, preview, report = cleaned(host)

    assert len(report) == SESSIONS[host]
    for session, line in report.items():
        original, log = log_of(recorded(host), session), log_of(home, session)
        assert line["status"] == "vacuumed", line
        assert line["method"] == ("collapse" if HOSTS[host] else "slim"), line
        assert line["bytesBefore"] == original.path.stat().st_size
        assert line["bytesAfter"] == log.path.stat().st_size < line["bytesBefore"]
        assert preview[session]["status"] == "would-vacuum"
        assert preview[session]["bytesAfter"] == line["bytesAfter"]
        assert log.streamed_tokens() * 10 < original.streamed_tokens()
        backup = log.path.with_name(f"{log.path.name}.orig")
        assert backup.read_bytes() == original.path.read_bytes()


@pytest.mark.parametrize("host", HOSTS)
def test_the_recording_host_sees_no_difference(host, recorded, cleaned):
    comparison = compare(host, recorded(host), cleaned(host)[0])

    assert len(comparison.same) == SESSIONS[host], str(comparison)
    assert not comparison.different


@pytest.mark.parametrize("host", [host for host in HOSTS if host != NEWEST])
def test_an_upgrade_sees_no_difference_and_refuses_what_check_foretold(
    host, recorded, cleaned, vacuum
):
    before, after = recorded(host), cleaned(host)[0]
    parents = ["session-fork-1", "session-spawn-1"] if host == "0.1.0rc7" else []
    refused = {child_of(before, parent) for parent in parents}

    comparison = compare(NEWEST, before, after)

    assert not comparison.different, str(comparison)
    assert comparison.fail_alike.keys() == refused
    assert len(comparison.same) == SESSIONS[host] - len(refused)
    for home in (before, after):
        findings = {(it["session"], it["meaning"]) for it in vacuum.run(home, "check")}
        assert findings == {(session, "refused-after-upgrade") for session in refused}


def test_check_is_silent_on_the_newest_home(recorded, cleaned, vacuum):
    assert vacuum.run(recorded(NEWEST), "check") == []
    assert vacuum.run(cleaned(NEWEST)[0], "check") == []


def test_repack_keeps_every_fragment_and_dsh_sees_no_difference(recorded, copied, vacuum):
    names = ("tools", "backward", "retry", "cancel", "crash")
    sessions = [f"session-{name}-1" for name in names]
    sessions.append(child_of(recorded(ROW_HOST), "session-fork-1"))
    before, after = (copied(ROW_HOST, *sessions) for _ in range(2))
    bookmarks = {session: {"seq": 3} for session in sessions}
    (after / "storages" / "bookmarks.json").write_text(json.dumps(bookmarks))

    report = vacuum.clean(after, UNGUARDED)

    outcomes = {session: (line["status"], line["method"]) for session, line in report.items()}
    assert outcomes == dict.fromkeys(session_dirs(before), ("vacuumed", "repack"))
    for log in read_logs(before):
        session = log.header["id"]
        assert log_of(after, session).streamed_tokens() == log.streamed_tokens()
        assert path_of(after, session).stat().st_size < log.path.stat().st_size
    for host in (ROW_HOST, NEWEST):
        comparison = compare(host, before, after)
        assert comparison.same == sorted(sessions), str(comparison)
