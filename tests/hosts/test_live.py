"""A session that a host has open, or opens in the middle of a clean, loses nothing."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from dsh_rig.hold import hold, holder
from dsh_rig.host import HostError
from dsh_rig.install import HOSTS

from .trials import (
    CHAT,
    RESUME,
    ROW_HOST,
    STREAM_HOST,
    UNGUARDED,
    opens,
    path_of,
    trial,
    turn_ends,
)

LONG = "session-long-1"


@pytest.mark.parametrize("host", HOSTS)
def test_a_held_session_is_skipped_and_takes_its_next_turn(host, copied, vacuum):
    home = copied(host, CHAT, RESUME)
    has_lease = HOSTS[host] > 0

    with hold(host, home, CHAT) as dsh:
        held = path_of(home, CHAT).read_bytes()
        report = vacuum.clean(home)
        assert report[CHAT]["status"] == "skipped-live"
        assert report[CHAT]["reason"] == ("open-in-dsh" if has_lease else "dsh-running")
        assert report[RESUME]["status"] == ("vacuumed" if has_lease else "skipped-live")
        assert path_of(home, CHAT).read_bytes() == held
        assert dsh.take_turn(CHAT)

    assert vacuum.clean(home, UNGUARDED)[CHAT]["status"] == "vacuumed"
    assert len(turn_ends(home, CHAT)) == 3
    assert opens(host, home, CHAT)


def break_by_an_unseen_host(home, vacuum):
    with hold(ROW_HOST, home, CHAT) as dsh:
        assert vacuum.clean(home, UNGUARDED, "--session", CHAT)[CHAT]["method"] == "slim"
        assert dsh.take_turn(CHAT)
    assert not opens(ROW_HOST, home, CHAT)
    return turn_ends(home, CHAT)


def test_a_run_heals_a_log_renumbered_under_an_unseen_host_and_then_only_repacks(copied, vacuum):
    home = copied(ROW_HOST, CHAT, RESUME)
    turns = break_by_an_unseen_host(home, vacuum)

    report = vacuum.clean(home, UNGUARDED)

    assert report[CHAT]["status"] == "healed"
    assert (report[RESUME]["status"], report[RESUME]["method"]) == ("vacuumed", "repack")
    assert turn_ends(home, CHAT) == turns
    assert len(turns) == 3
    for host in (ROW_HOST, STREAM_HOST):
        assert opens(host, home, CHAT)


def test_repair_heals_such_a_log_from_a_bare_original_as_the_old_plugin_leaves(copied, vacuum):
    home = copied(ROW_HOST, CHAT)
    turns = break_by_an_unseen_host(home, vacuum)
    (record,) = home.rglob("*.vacuum-record")
    record.unlink()

    vacuum.run(home, "check", "--repair", "--yes", UNGUARDED)

    assert turn_ends(home, CHAT) == turns
    assert opens(ROW_HOST, home, CHAT)


def clean_until(done, home, vacuum, *args):
    """One clean after another. Returns the status of each."""
    statuses = []
    while not done.done():
        statuses.append(vacuum.clean(home, *args)[LONG]["status"])
    return statuses


def open_when_free(dsh, session):
    """DSH does not wait for the lease that a clean holds for a moment, so its user tries again."""
    while True:
        try:
            return dsh.open(session)
        except HostError as error:
            if "SessionAlreadyOwnedError" not in str(error):
                raise


def test_a_leasing_host_that_races_with_cleans_loses_no_turn(copied, vacuum):
    home = copied(STREAM_HOST, LONG)
    earlier, rounds, chance = turn_ends(home, LONG), 15, random.Random(1)

    def converse():
        with holder(STREAM_HOST, home) as dsh:
            for _ in range(rounds):
                open_when_free(dsh, LONG)
                assert dsh.take_turn(LONG)
                dsh.close(LONG)
                time.sleep(chance.uniform(0, 0.4))

    assert vacuum.clean(home)[LONG]["status"] == "vacuumed"
    with ThreadPoolExecutor(1) as pool:
        conversation = pool.submit(converse)
        print(clean_until(conversation, home, vacuum))
        conversation.result()

    turns = turn_ends(home, LONG)
    assert (turns[: len(earlier)], len(turns)) == (earlier, len(earlier) + rounds)
    assert vacuum.run(home, "check") == []
    assert opens(STREAM_HOST, home, LONG)


def test_an_old_host_that_starts_during_cleans_loses_no_turn(copied, vacuum):
    home = copied(ROW_HOST, LONG)
    earlier, rounds = turn_ends(home, LONG), 4

    def converse():
        for _ in range(rounds):
            with hold(ROW_HOST, home, LONG) as dsh:
                assert dsh.take_turn(LONG)

    with ThreadPoolExecutor(1) as pool:
        conversation = pool.submit(converse)
        statuses = clean_until(conversation, home, vacuum)
        conversation.result()

    assert "skipped-live" in statuses
    assert "healed" not in statuses
    turns = turn_ends(home, LONG)
    assert (turns[: len(earlier)], len(turns)) == (earlier, len(earlier) + rounds)
    assert vacuum.run(home, "check") == []
    assert trial(ROW_HOST, home, LONG).usable == [LONG]
