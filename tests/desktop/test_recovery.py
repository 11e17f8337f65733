"""Fixing, restoring and exporting, from the window."""

import shutil

import pytest
import zstandard

from benchmark.synth import Recipe, write_home

from .processes import wait_for
from .webdriver import DOWN, ENTER

TITLES = ".rows .title"


def test_damage_is_found_by_the_preview_counted_once_and_fixed_from_the_banner(user):
    user.has_sessions()
    for session in ("rows-long", "streams-long"):
        user.rewrite(session, user.log(session).read_bytes()[:-9])
    stray = user.log("rows-long").parent.with_name("stray.jsonl")
    stray.write_text("{}\n")
    window = user.open()
    window.shows("3 sessions will not open", ".note")
    window.click("Show them")
    wait_for("the filter", lambda: len(window.texts(TITLES)) == 3)
    everything, *states = (int(number) for number in window.texts(".counters b"))
    assert everything == sum(states) == 10

    window.click("Fix…")
    question = window.shows("Fix 3 sessions?", "dialog")
    assert all(name in question for name in ("stray.jsonl", "Add offline sync", "checkout race"))
    window.confirm("Fix")
    window.shows("5 sessions can shrink", "h1")
    assert (window.texts("main > .note"), stray.exists()) == ([], False)


@pytest.mark.parametrize("is_upgraded", [True, False])
def test_a_log_that_a_newer_dsh_refuses_is_in_the_banner_only_if_one_is_in_use(user, is_upgraded):
    user.has_sessions()
    log = user.log("rows-tools").read_bytes()
    text = zstandard.ZstdDecompressor().stream_reader(log, read_across_frames=True).read()
    header, rows = text.split(b"\n", 1)
    rows = rows.replace(b'"source":{"kind":"user"', b'"source":{"kind":"my-plugin"', 1)
    user.rewrite("rows-tools", zstandard.compress(header + b"\n") + zstandard.compress(rows))
    if not is_upgraded:
        for newer in list(user.home.glob("sessions/*/*/session.v*")):
            shutil.rmtree(newer.parent)
    window = user.open()
    window.shows("after upgrading", ".rows .outcome")
    assert len(window.texts("main > .note")) == int(is_upgraded)
    window.click("Rename a config key", TITLES)
    window.click("Fix…", "main > .note button" if is_upgraded else ".details button")
    window.confirm("Fix")
    window.shows("Fixed 1 session", ".messages")
    window.shows("Not now", ".counting")
    assert "after upgrading" not in "".join(window.texts(".rows .outcome"))


@pytest.mark.parametrize(
    ("language", "fix", "fixed", "export", "save", "picker"),
    [
        ("en_US", "Fix", "Can shrink 5", "Export…", "Choose where", "Export the conversation"),
        ("zh_CN", "修复", "可清理 5", "导出…", "选择保存位置", "导出对话"),
    ],
    ids=["en", "zh"],
)
def test_a_session_has_one_fix_button_and_is_exported(
    user, language, fix, fixed, export, save, picker
):
    user.environment["LANGUAGE"] = language
    user.has_sessions()
    user.rewrite("rows-long", user.log("rows-long").read_bytes()[:-9])
    window = user.open()
    window.click("Fix the checkout race", TITLES)
    window.shows(fix, ".details button")
    assert sum(fix in label for label in window.texts(".details button")) == 1
    window.click(fix, ".details button")
    window.confirm(fix)
    window.shows(fixed, ".counters")

    first_prompt = window.shows("checkout", ".details dd")
    window.click(export)
    window.confirm(save)
    file = user.folder / "Fix the checkout race.md"
    user.screen.accept_dialog(picker, file.exists)
    assert first_prompt in file.read_text()


def test_a_backup_and_a_set_aside_session_are_exported(user):
    user.has_sessions()
    window = user.open()
    window.click("Clean 5 sessions")
    window.shows("5 sessions are", "h1")
    window.click("Fix the checkout race", TITLES)
    first_prompt = window.shows("checkout", ".details dd")
    file = user.folder / "Fix the checkout race.md"

    def exported(button):
        window.click("Export…", button)
        window.confirm("Choose where")
        user.screen.accept_dialog("Export the conversation", file.exists)
        text = file.read_text()
        file.unlink()
        return text

    assert first_prompt in exported(".backup button")
    window.click("Set aside…", ".details button")
    window.confirm("Set aside")
    window.shows("All 8")
    window.click("Space")
    assert first_prompt in exported(".entry button")


def test_a_session_that_may_crash_dsh_is_marked_and_its_fix_does_not_wait_until_it_is_idle(user):
    user.has_sessions()
    write_home(user.home, Recipe(300_000, frame_per_token=True))
    (log,) = user.home.glob("sessions/*/session-synth-*/*.zstd")
    log.touch()
    window = user.open()
    window.shows("1 session is big enough to crash DSH")
    window.shows("May crash DSH", ".rows")
    window.type(".list", DOWN + ENTER)
    window.click("Fix", ".details button")
    window.confirm("Fix")
    window.shows("MB smaller", "h1")
    assert user.cleaned() == {log.parent.name}
    assert "crash DSH" not in window.texts("main")[0]


def test_a_fix_that_would_lose_turns_says_so_and_waits_for_the_answer(user):
    user.has_sessions()
    log = user.log("streams-long").read_bytes()
    middle = len(log) // 3
    damaged = log[:middle] + b"garbage" * 50 + log[middle + 350 :]
    user.rewrite("streams-long", damaged)
    window = user.open()
    window.click("Fix…")
    window.shows("would lack", "dialog .fault")
    window.shows("Fix", "dialog button.danger")
    window.confirm("Cancel")
    window.shows("Not now", ".counting")
    assert user.log("streams-long").read_bytes() == damaged


def test_a_restore_is_byte_for_byte_and_the_figures_follow(user):
    user.has_sessions()
    original = user.log("rows-long").read_bytes()
    window = user.open()
    window.click("Clean 5 sessions")
    window.shows("5 sessions are", "h1")
    window.click("Fix the checkout race", TITLES)
    window.click("Restore…")
    window.confirm("Restore")
    window.shows("4 sessions are", "h1")
    window.shows("Skipped", ".rows .outcome")
    assert user.log("rows-long").read_bytes() == original

    user.run_dsh()
    window.click("重构订单导出模块", TITLES)
    window.click("Restore…")
    window.confirm("Restore")
    assert window.shows("DSH is running", ".messages").endswith("Close DSH, then try again.")


def test_a_backup_with_turns_of_its_own_is_told_of_kept_and_deleted_only_by_name(user, vacuum):
    user.has_sessions(minChunkRows=0, minRatio=0)
    whole = user.log("streams-long").read_bytes()
    user.take_later_frames("streams-long", share=0.5)
    early = user.log("streams-long").read_bytes()
    for content in (early, whole):
        user.rewrite("streams-long", content)
        vacuum.clean(user.home, "--session", "streams-long")
    # A sync tool rolls the log back, so only `.prev` has the later turns.
    user.rewrite("streams-long", early)
    window = user.open()
    window.click("Clean ", ".summary button")
    window.shows("turns that the session lacks", ".messages")
    (displaced,) = user.log("streams-long").parent.glob("*.displaced-*")

    window.click("of backups…")
    window.shows("that the session lacks", "dialog")
    window.confirm("Delete")
    wait_for("the backups to go", lambda: not user.cleaned())
    assert displaced.read_bytes() == whole

    window.click("Add offline sync", TITLES)
    window.shows("that the session lacks", ".backup .fault")
    window.click("Delete…", ".backup button")
    window.shows("that the session lacks", "dialog .fault")
    window.confirm("Delete")
    wait_for("the backup to go", lambda: not displaced.exists())


def test_a_repack_says_why_and_offers_the_forced_slim(user):
    user.has_sessions()
    (user.home / "storages" / "notes.json").write_text('{"rows-long": {"seq": 44}}')
    (user.home / "cordis.patch.yml").write_text("- insert:\n    - name: dsh-session-vacuum\n")
    window = user.open()
    window.shows("old dsh-session-vacuum plugin", ".note")
    window.click("Fix the checkout race", TITLES)
    window.shows("Only a lighter clean", ".rows .outcome")
    window.click("Technical details", "summary")
    window.shows("notes.json", ".details .note")
    window.click("Force Slim…")
    window.shows("wrong message", "dialog")
    window.confirm("Force Slim")
    window.shows("Cleaned 1", ".counters")
    assert [line["method"] for line in user.journal("file")] == ["slim"]


def test_healing_is_told_and_repack_only_can_be_undone(user, vacuum):
    user.has_sessions(minChunkRows=0)
    rest = user.take_later_frames("rows-long")
    assert vacuum.clean(user.home, "--session", "rows-long")["rows-long"]["method"] == "slim"
    user.rewrite("rows-long", user.log("rows-long").read_bytes() + rest)
    window = user.open()
    window.shows("Needs a fix 1")
    window.click("Clean ", ".summary button")
    window.shows("no turn lost", ".messages")
    window.click("Clean fully again…")
    window.confirm("Clean fully")
    wait_for("the note to go", lambda: not window.texts("main > .note"))
    assert vacuum.clean(user.home, "--session", "rows-long")["rows-long"]["method"] == "slim"
