"""`check` says what real hosts do with intact logs, and a repaired session takes a turn."""

import json

import pytest

from dsh_rig.install import NEWEST
from dsh_rig.logs import session_dirs, write_log
from dsh_rig.refusals import refusals
from support.vacuum import lower_thresholds

from . import differential, refused
from .rows import conversation
from .trials import CHAT, ROW_HOST, UNGUARDED, log_of, path_of

FOR_UPGRADE = ("check", "--repair", "--for-upgrade", "--yes", UNGUARDED)


def test_each_refused_kind_is_named_and_opens_after_its_repair(recorded, vacuum, tmp_path):
    refused.write_sessions(recorded(ROW_HOST), tmp_path, refused.KINDS)
    lower_thresholds(tmp_path)
    before = {session: conversation(log_of(tmp_path, session)) for session in refused.KINDS}
    # The mock model accepts half a character.
    assert [it for it, why in refusals(NEWEST, tmp_path, refused.KINDS).items() if not why] == [
        "half-an-emoji"
    ]

    findings = vacuum.run(tmp_path, "check", status=1)

    assert {it["session"]: (it["reason"], it["meaning"]) for it in findings} == {
        session: (kind.reason, kind.meaning) for session, kind in refused.KINDS.items()
    }

    vacuum.run(tmp_path, *FOR_UPGRADE, status=1)

    repaired = [session for session, kind in refused.KINDS.items() if kind.is_repaired]
    left = {it["session"] for it in vacuum.run(tmp_path, "check", status=1)}
    assert left == refused.KINDS.keys() - repaired
    assert refusals(NEWEST, tmp_path, repaired) == dict.fromkeys(repaired)
    for session in repaired:
        after = iter(conversation(log_of(tmp_path, session)))
        assert all(message in after for message in before[session]), session

    # A home with row logs only, since the old host cannot list the others.
    old = tmp_path / "old"
    sessions = [session for session in repaired if log_of(tmp_path, session).header["version"] == 0]
    for session in sessions:
        log = path_of(tmp_path, session)
        copy = old / log.relative_to(tmp_path)
        copy.parent.mkdir(parents=True)
        copy.write_bytes(log.read_bytes())
    assert refusals(ROW_HOST, old, sessions) == dict.fromkeys(sessions)


def test_a_known_plugins_event_is_slimmed_and_names_the_same_prompts(copied, vacuum):
    def named(log):
        (event,) = log.of_type("session/distill-review-request")
        messages = {row["seq"]: row["data"] for row in log.of_type("user/message")}
        return json.dumps([messages[seq] for seq in event["data"]["messageSeqs"]])

    home = copied(ROW_HOST, CHAT)
    log = log_of(home, CHAT)
    rows = [log.header, *log.rows]
    seqs = [row["seq"] for row in log.of_type("user/message")]
    data = {"messageSeqs": seqs, "route": {}, "prompt": "p", "toolFilter": {}, "maxTokens": 4096}
    refused.append(rows, "session/distill-review-request", data, ignorable=True)
    log.rows = rows[1:]
    write_log(log)

    assert vacuum.clean(home, UNGUARDED)[CHAT]["method"] == "slim"

    assert named(log_of(home, CHAT)) == named(log)
    assert refusals(ROW_HOST, home, session_dirs(home)) == {CHAT: None}


@pytest.mark.parametrize("host", differential.HOSTS)
def test_the_verdict_on_random_edits_is_the_hosts(host, recorded, vacuum):
    score = differential.Score()
    differential.compare(vacuum, host, recorded(host), range(30), score)
    assert score.false_alarms == []
    assert score.refused >= 8
    assert len(score.missed) <= 1, score.missed
