"""Each kind of damage: the host refuses it as `check` says, and takes a turn after the repair."""

import pytest

from dsh_rig.install import NEWEST
from dsh_rig.logs import FRAGMENT_ROWS, session_dirs, write_log

from . import damage
from .trials import (
    CHAT,
    RESUME,
    ROW_HOST,
    STREAM_HOST,
    UNGUARDED,
    child_of,
    log_of,
    opens,
    path_of,
    trial,
    turn_ends,
)

# The damage to RESUME, whether a clean has left a backup first, and what `check` must say.
KINDS = [
    (damage.torn_tail, False, "torn-tail", "keep-whole-lines"),
    (damage.one_frame, False, "header-not-alone", "reframe"),
    (damage.header_not_alone, False, "header-not-alone", "reframe"),
    (damage.two_writers, False, "seq-steps-back", "drop-duplicates"),
    (damage.bad_magic, True, "bad-magic", "restore"),
    (damage.bad_checksum, True, "bad-checksum", "restore"),
    (damage.no_header, True, "no-header", "restore"),
    (damage.missing_events, True, "seq-gap", "restore"),
    (damage.copied_folder, False, "copied-folder", "set-aside-path"),
    (damage.stray_log, False, "stray-log", "set-aside-path"),
    (damage.mixed_encodings, False, "mixed-encoding", "set-aside-path"),
]

both_formats = pytest.mark.parametrize("host", [ROW_HOST, STREAM_HOST])


def repair(vacuum, home):
    vacuum.run(home, "check", "--repair", "--yes", UNGUARDED)
    assert vacuum.run(home, "check") == []


# Each kind is tried on the v0 host. A host's start takes seconds, so only these are on v4 too.
ON_BOTH = (damage.torn_tail, damage.one_frame, damage.two_writers, damage.bad_magic)
CASES = [(ROW_HOST, *it) for it in KINDS] + [(STREAM_HOST, *it) for it in KINDS if it[0] in ON_BOTH]


@pytest.mark.parametrize(("host", "inflict", "has_backup", "reason", "remedy"), CASES)
def test_damage_is_named_and_mended(host, inflict, has_backup, reason, remedy, copied, vacuum):
    home = copied(host, CHAT, RESUME)
    rows = log_of(home, RESUME).rows
    if has_backup:
        assert vacuum.clean(home, UNGUARDED)[RESUME]["status"] == "vacuumed"
    inflict(path_of(home, RESUME))

    (finding,) = vacuum.run(home, "check", status=1)
    seen = trial(host, home, RESUME)

    assert (finding["reason"], finding["remedy"]["kind"]) == (reason, remedy)
    if seen.listed is None:
        assert finding["meaning"] == "dsh-will-not-start"
    elif inflict is damage.torn_tail:
        assert finding["meaning"] == "may-not-open"
    else:
        assert (finding["meaning"], seen.usable) == ("will-not-open", [])

    repair(vacuum, home)

    assert log_of(home, RESUME).rows == rows
    assert opens(host, home, RESUME)


@both_formats
def test_damage_without_a_backup_is_set_aside_and_the_rest_works(host, copied, vacuum):
    home = copied(host, CHAT, RESUME)
    log = path_of(home, RESUME)
    damage.bad_magic(log)
    damaged = log.read_bytes()
    assert not opens(host, home, RESUME)

    repair(vacuum, home)

    seen = trial(host, home, CHAT)
    assert (seen.listed, seen.usable) == ([CHAT], [CHAT])
    (kept,) = (home / "dsh-session-vacuum" / "aside").rglob(log.name)
    assert kept.read_bytes() == damaged


def test_a_seed_length_that_the_old_plugin_left_stale_is_corrected(recorded, copied, vacuum):
    fork = child_of(recorded(ROW_HOST), "session-fork-1")
    home = copied(ROW_HOST, fork)
    original = log_of(home, fork)
    inherited = [
        row
        for row in original.rows
        if row["type"] not in FRAGMENT_ROWS and row["seq"] < original.header["seedLength"]
    ]
    damage.old_plugin(original.path)
    assert not opens(ROW_HOST, home, fork)

    repair(vacuum, home)

    assert log_of(home, fork).header == original.header | {"seedLength": len(inherited)}
    assert opens(ROW_HOST, home, fork)


@both_formats
def test_rescue_mends_a_torn_tail_and_cleans_whatever_the_settings(host, copied, vacuum):
    home = copied(host, CHAT)
    (home / "dsh-session-vacuum" / "config.json").unlink()
    turns, tokens = turn_ends(home, CHAT), log_of(home, CHAT).streamed_tokens()
    damage.torn_tail(path_of(home, CHAT))

    vacuum.run(home, "rescue", "--session", CHAT, UNGUARDED)

    assert turn_ends(home, CHAT) == turns
    assert log_of(home, CHAT).streamed_tokens() * 10 < tokens
    assert opens(host, home, CHAT)


@pytest.mark.parametrize(("host", "refused"), [(ROW_HOST, 2), ("0.1.5rc1", 0)])
def test_upgrade_verdicts_on_plugins_agree_with_the_newest_host(host, refused, copied, vacuum):
    home = copied(host, CHAT, RESUME, "session-tools-1")
    with_event, with_key = log_of(home, CHAT), log_of(home, RESUME)
    last = with_event.rows[-1]
    event = {"type": "plugin/note", "seq": last["seq"] + 1, "time": last["time"], "data": {}}
    with_event.rows.append(event | {"ignorable": True})
    with_key.of_type("step/end")[0]["data"]["mood"] = "calm"
    for log in (with_event, with_key):
        write_log(log)
    sessions = list(session_dirs(home))
    assert trial(host, home, *sessions).usable == sessions

    findings = vacuum.run(home, "check")

    unusable = set(sessions) - set(trial(NEWEST, home, *sessions).usable)
    assert {it["session"]: it["meaning"] for it in findings} == dict.fromkeys(
        unusable, "refused-after-upgrade"
    )
    assert len(unusable) == refused
