"""The doctor, rescue, restoring, and freeing space, from the window."""

import json

import zstandard

from .processes import wait_for

TITLES = ".rows .title"


def test_damage_is_a_rows_status_and_can_be_put_right(user):
    user.has_sessions()
    for session in ("rows-long", "streams-long"):
        user.rewrite(session, user.log(session).read_bytes()[:-9])
    stray = user.log("rows-long").parent.with_name("stray.jsonl")
    stray.write_text("{}\n")
    window = user.open()
    window.shows("Damaged 2")
    window.click("Check all sessions")
    window.shows("Damaged 3", "[aria-pressed=true]")

    window.click("stray.jsonl", TITLES)
    window.click("Set aside…", ".note button")
    window.confirm("Go on")
    window.shows("Damaged 2")
    assert not stray.exists()

    window.click("Add offline sync", TITLES)
    window.click("Repair…")
    window.confirm("Go on")
    window.shows("Damaged 1")
    assert list(user.log("streams-long").parent.glob("*.displaced-*"))

    window.click("Fix the checkout race", TITLES)
    window.click("Rescue")
    window.shows("Start DSH", ".messages")
    assert user.cleaned() == {"rows-long"}


def test_a_backup_is_restored_byte_for_byte_and_the_others_are_freed(user):
    user.has_sessions()
    original = user.log("rows-long").read_bytes()
    window = user.open()
    window.click("Clean 5 sessions")
    window.shows("5 sessions shrank", "h1")
    window.click("Fix the checkout race", TITLES)
    window.click("Restore…")
    window.confirm("Restore")
    window.shows("Kept", ".rows .outcome")
    assert user.log("rows-long").read_bytes() == original

    backup = next(user.log("rows-fork").parent.glob("*.orig"))
    size = backup.stat().st_size
    window.click("Space")
    window.click("Shrink")
    window.shows("Freed", ".messages")
    assert backup.stat().st_size < size

    window.click("Sessions", "nav button")
    window.click("of backups…")
    window.shows("cannot be undone", "dialog")
    assert backup.exists()
    window.confirm("Delete")
    wait_for("the backups to go", lambda: not user.cleaned())


def test_space_is_freed_by_sweeping_and_setting_aside_with_undo(user):
    user.has_sessions()
    old, new = user.has_spill_file(days_old=31), user.has_spill_file(days_old=1)
    folder = user.log("rows-tools").parent
    window = user.open()
    window.click("Space")
    window.shows("7.0 kB can be freed", ".part")
    window.click("Delete old files…")
    window.confirm("Delete")
    window.shows("Freed 7.0 kB")
    assert (old.exists(), new.exists(), user.cleaned()) == (False, True, set())

    window.click("Sessions", "nav button")
    window.click("Select Rename a config key", "input")
    window.click("Set 1 aside…")
    window.confirm("Set aside")
    window.shows("All 8")
    assert not folder.exists()
    window.click("Undo")
    window.shows("All 9")
    assert folder.exists()


def test_superseded_logs_and_stale_cache_are_freed(user):
    user.has_sessions()
    old = user.log("streams-v3")
    text = zstandard.ZstdDecompressor().stream_reader(old.read_bytes(), read_across_frames=True)
    upgraded = old.with_name("session.v4.jsonl.zstd")
    lines = text.read().replace(b'"version":3', b'"version":4', 1).splitlines(keepends=True)
    upgraded.write_bytes(b"".join(map(zstandard.compress, lines)))
    records = user.home / "storages" / "session_projcache" / "sessions"
    stale = records / "gone.json"
    stale.write_bytes((records / "rows-tools.json").read_bytes())
    window = user.open()
    window.click("Space")
    window.click("Delete…")
    window.confirm("Delete")
    wait_for("the old generation to go", lambda: not old.exists())
    wait_for("its part to go", lambda: "Superseded logs" not in window.texts(".part h3"))

    window.click("Set the stale part aside")
    window.shows("Set aside", ".part h3")
    (kept,) = (user.home / "dsh-session-vacuum" / "aside").rglob("*gone.json")
    window.click("Delete…")
    window.confirm("Delete")
    wait_for("the entry to go", lambda: not kept.exists())
    assert (stale.exists(), upgraded.exists()) == (False, True)


def test_a_repack_says_why_and_offers_the_forced_slim(user):
    user.has_sessions()
    (user.home / "storages" / "notes.json").write_text('{"rows-long": {"seq": 44}}')
    (user.home / "cordis.patch.yml").write_text("- insert:\n    - name: dsh-session-vacuum\n")
    window = user.open()
    window.shows("old dsh-session-vacuum plugin", ".note")
    window.shows("By repacking only", ".rows .outcome")
    window.click("Fix the checkout race", TITLES)
    window.shows("notes.json", ".details .note")
    window.click("Force Slim…")
    window.shows("wrong message", "dialog")
    window.confirm("Force Slim")
    window.shows("Start DSH", ".messages")
    assert [line["method"] for line in user.journal("file")] == ["slim"]


def test_healing_is_told_and_repack_only_can_be_undone(user, vacuum):
    user.has_sessions(minChunkRows=0)
    rest = user.take_later_frames("rows-long")
    assert vacuum.clean(user.home, "--session", "rows-long")["rows-long"]["method"] == "slim"
    user.rewrite("rows-long", user.log("rows-long").read_bytes() + rest)
    window = user.open()
    window.shows("Damaged 1")
    window.click("Clean now")
    window.shows("no turn was lost", ".rows .outcome")
    window.click("Allow Slim again…")
    window.confirm("Allow Slim")
    wait_for("the note to go", lambda: not window.texts("main > .note"))
    assert vacuum.clean(user.home, "--session", "rows-long")["rows-long"]["method"] == "slim"


def test_archived_and_empty_sessions_are_set_aside_from_the_space_page(user):
    user.has_sessions()
    folders = [user.log(session).parent for session in ("rows-tools", "streams-v3")]
    store = {"global": {"archivedSessionIds": ["rows-tools"]}}
    (user.home / "storages" / "workspace.json").write_text(json.dumps(store))
    header = (
        zstandard.ZstdDecompressor().decompressobj().decompress(user.log("streams-v3").read_bytes())
    )
    user.rewrite("streams-v3", zstandard.compress(header))
    window = user.open()
    window.click("Space")
    for part in ("Archived sessions", "Empty sessions"):
        window.shows(part, ".part h3")
        window.click("Set 1 aside…")
        window.confirm("Set aside")
        wait_for(f"{part} to go", lambda part=part: part not in window.texts(".part h3"))
    assert not any(folder.exists() for folder in folders)
    window.click("Undo")
    window.shows("Empty sessions", ".part h3")
    assert [folder.exists() for folder in folders] == [False, True]
