"""Restored and shrunk backups are logs that DSH loads, and later turns are never lost unasked."""

from contextlib import suppress

import pytest

from dsh_rig.compare import compare
from dsh_rig.hold import hold, holder
from dsh_rig.host import HostError
from dsh_rig.logs import session_dirs

from .trials import CHAT, ROW_HOST, STREAM_HOST, UNGUARDED, log_of, opens, path_of, turn_ends

RESTORE = ("restore", "--session", CHAT, UNGUARDED)


def add_turn(host, home):
    with hold(host, home, CHAT) as dsh:
        assert dsh.take_turn(CHAT)
    return turn_ends(home, CHAT)


@pytest.mark.parametrize("host", [ROW_HOST, STREAM_HOST])
def test_a_shrunk_backup_restores_with_every_fragment(host, copied, vacuum):
    before, home = copied(host, CHAT), copied(host, CHAT)
    vacuum.clean(home, UNGUARDED)
    (backup,) = home.rglob("*.orig")

    vacuum.run(home, "backups", "shrink")
    shrunk = backup.read_bytes()
    vacuum.run(home, *RESTORE)

    assert path_of(home, CHAT).read_bytes() == shrunk
    assert len(shrunk) < path_of(before, CHAT).stat().st_size
    assert log_of(home, CHAT).streamed_tokens() == log_of(before, CHAT).streamed_tokens()
    assert compare(host, before, home).same == [CHAT]
    assert vacuum.clean(home, UNGUARDED)[CHAT]["status"] == "kept"


def test_restore_carries_later_turns_over_where_seqs_were_kept(copied, vacuum):
    home = copied(STREAM_HOST, CHAT)
    original = path_of(home, CHAT).read_bytes()
    vacuum.clean(home)
    turns = add_turn(STREAM_HOST, home)

    vacuum.run(home, *RESTORE)

    assert path_of(home, CHAT).read_bytes().startswith(original)
    assert turn_ends(home, CHAT) == turns
    assert opens(STREAM_HOST, home, CHAT)


def test_restore_after_renumbering_drops_later_turns_only_on_request(copied, vacuum):
    before, home = copied(ROW_HOST, CHAT), copied(ROW_HOST, CHAT)
    vacuum.clean(home, UNGUARDED)
    add_turn(ROW_HOST, home)
    log = path_of(home, CHAT)
    later = log.read_bytes()

    (refusal,) = vacuum.run(home, *RESTORE, status=2)
    assert (refusal["reason"], refusal["turns"]) == ("would-lose-turns", 1)
    assert log.read_bytes() == later
    vacuum.run(home, *RESTORE, "--yes")

    assert log.read_bytes() == path_of(before, CHAT).read_bytes()
    assert log.with_name(f"{log.name}.displaced-1").read_bytes() == later
    # The host's cache had seen the renumbered log, and must not show it any more.
    comparison = compare(ROW_HOST, before, home)
    assert comparison.same == [CHAT], str(comparison)


def test_a_backup_that_an_upgrade_superseded_is_refused(copied, vacuum):
    home = copied(ROW_HOST, CHAT)
    vacuum.clean(home, UNGUARDED)
    turns = add_turn(STREAM_HOST, home)

    (refusal,) = vacuum.run(home, *RESTORE, "--yes", status=1)

    assert refusal["reason"] == "backup-superseded"
    assert turn_ends(home, CHAT) == turns


@pytest.mark.parametrize("host", ["0.1.0rc7", ROW_HOST, "0.1.5rc1"])
def test_no_backup_or_old_log_holds_more_than_the_upgraded_session(host, copied, vacuum):
    home = copied(host)
    vacuum.clean(home, UNGUARDED)
    with holder(STREAM_HOST, home) as dsh:
        for session in session_dirs(home):
            with suppress(HostError):  # The oldest host's subagents cannot be upgraded as they are.
                dsh.open(session)
    upgraded = len(list(home.rglob("session.v4.jsonl.zstd")))

    reclaimed = vacuum.run(home, "reclaim", "--yes", UNGUARDED)
    vacuum.run(home, "backups", "delete", "--yes")

    assert upgraded > 10
    assert [line["refusal"] for line in reclaimed] == [None] * upgraded
    assert vacuum.run(home, "backups", "list") == []


@pytest.mark.parametrize("host", [ROW_HOST, STREAM_HOST])
def test_a_backup_is_joined_with_the_turns_after_damage(host, copied, vacuum):
    home = copied(host, CHAT)
    vacuum.clean(home, UNGUARDED)
    log = path_of(home, CHAT)
    middle = log.stat().st_size // 2
    turns = add_turn(host, home)
    damaged = bytearray(log.read_bytes())
    damaged[middle] ^= 0x55
    log.write_bytes(damaged)

    (finding,) = vacuum.run(home, "check", "--repair", UNGUARDED)

    assert finding["remedy"]["kind"] == "join"
    assert turn_ends(home, CHAT) == turns
    assert opens(host, home, CHAT)


def test_a_stale_append_is_healed_without_a_backup(copied, vacuum):
    home = copied(ROW_HOST, CHAT)
    with hold(ROW_HOST, home, CHAT) as dsh:
        vacuum.clean(home, UNGUARDED)
        vacuum.run(home, "backups", "delete", "--yes")
        assert dsh.take_turn(CHAT)
    turns = turn_ends(home, CHAT)

    assert vacuum.clean(home, UNGUARDED)[CHAT]["status"] == "healed"

    assert turn_ends(home, CHAT) == turns
    assert opens(ROW_HOST, home, CHAT)
    assert opens(STREAM_HOST, home, CHAT)
