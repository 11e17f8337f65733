"""The Space page and setting aside: what a dialog names is what happens."""

import json

import zstandard

from .processes import wait_for

CHECKLIST = ".checklist label"
TICKED = ".checklist label:has(:checked) h3"


def upgrade(log):
    text = zstandard.ZstdDecompressor().stream_reader(log.read_bytes(), read_across_frames=True)
    lines = text.read().replace(b'"version":3', b'"version":4', 1).splitlines(keepends=True)
    upgraded = log.with_name("session.v4.jsonl.zstd")
    upgraded.write_bytes(b"".join(map(zstandard.compress, lines)))
    return upgraded


def test_one_confirmation_does_all_that_is_ticked_and_nothing_that_came_later(user, vacuum):
    user.has_sessions()
    vacuum.clean(user.home, "--session", "rows-long")
    old_copy = user.log("streams-v3")
    upgraded = upgrade(old_copy)
    old, new = user.has_spill_file(days_old=31), user.has_spill_file(days_old=1)
    records = user.home / "storages" / "session_projcache" / "sessions"
    stale = records / "gone.json"
    stale.write_bytes((records / "rows-tools.json").read_bytes())
    store = {"global": {"archivedSessionIds": ["rows-tools"]}}
    (user.home / "storages" / "workspace.json").write_text(json.dumps(store))
    with (user.home / "logs" / "harness.log").open("wb") as log:
        log.truncate(200_000_000)
    window = user.open()
    window.click("Space")
    window.shows("logs/harness.log", ".entry")
    window.shows("Archived sessions", CHECKLIST)
    assert "Archived sessions" not in window.texts(TICKED)
    window.click("Replay data", CHECKLIST)
    window.click("Free up space…")
    question = window.shows("Delete 1 backup", "dialog")
    assert "Fix the checkout race" in question
    assert "Delete 1 old spill file (7.0 kB)" in question

    vacuum.clean(user.home, "--session", "rows-fork")
    later = user.has_spill_file(days_old=40)
    window.confirm("Go on")
    window.shows("Items set aside", CHECKLIST)
    assert user.cleaned() == {"rows-fork"}
    assert [file.exists() for file in (old, old_copy, stale)] == [False] * 3
    assert [file.exists() for file in (new, later, upgraded)] == [True] * 3

    (kept,) = (user.home / "dsh-session-vacuum" / "aside").rglob("*gone.json")
    assert "Items set aside" not in window.texts(TICKED)
    window.click("Delete…")
    window.confirm("Delete")
    wait_for("the entry to go", lambda: not kept.exists())


def test_a_session_that_is_no_longer_empty_is_not_set_aside(user):
    user.has_sessions(minChunkRows=10**6)
    whole = user.log("streams-v3").read_bytes()
    header = zstandard.ZstdDecompressor().decompressobj().decompress(whole)
    user.rewrite("streams-v3", zstandard.compress(header))
    window = user.open()
    window.click("Space")
    window.click("Empty sessions", CHECKLIST)
    window.click("Free up space…")
    window.shows("Set 1 empty session aside", "dialog")
    user.rewrite("streams-v3", whole)
    window.confirm("Set aside")
    window.shows("1 item had to stay", ".messages")
    assert user.log("streams-v3").read_bytes() == whole


def test_setting_aside_names_the_subagents_and_is_undone_from_another_home(user):
    user.has_sessions()
    other = user.copy_home(".dsh-community")
    (other / user.log("rows-long").relative_to(user.home)).touch()
    folder = user.log("streams-spawn").parent
    window = user.open()
    window.shows("newer sessions in another DSH home", ".note")
    window.click("Add", ".note button")
    window.shows("Waiting 1", ".counters")
    window.click(str(user.home), ".top option")
    window.shows("Can shrink 5", ".counters")
    window.click("Select 排查首页加载缓慢", "input")
    window.click("Set 2 aside…")
    window.shows("With 1 subagent session: Review the failing test cases.", "dialog")
    window.confirm("Set aside")
    window.shows("All 7")
    assert not folder.exists()

    window.click(str(other), ".top option")
    window.shows("All 9")
    window.click("Undo")
    wait_for("the session", folder.exists)
