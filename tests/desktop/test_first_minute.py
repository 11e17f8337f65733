"""From the double-click to the space coming back, and the countdown that leads there."""

import json
import time

from benchmark.synth import Recipe, write_home

from .processes import PATIENCE_SECONDS, wait_for
from .user import QUALIFYING, make_old

SHORTEST_COUNTDOWN_SECONDS = 5


def test_the_countdown_cleans_all_that_it_promised_and_two_clicks_give_the_space_back(user):
    write_home(user.home, Recipe(tokens=30_000, sessions=14))
    logs = list(user.home.glob("sessions/*/*/*"))
    for log in logs:
        make_old(log)
    user.configure(startDelayMs=0, minChunkRows=0, minRatio=0)
    before = user.size(logs)
    window = user.open()
    window.shows("Cleaning 14 sessions in", ".counting")
    promise = window.shows("14 sessions can shrink", "h1")
    assert user.panel.next_notification().summary.startswith("14 sessions are ")
    assert promise == f"14 sessions can shrink from {before} to {user.size(logs)}"
    result = window.shows("smaller", "h1")

    window.click(f"Free {before} of backups…")
    window.shows(f"frees {before}", "dialog")
    window.confirm("Delete")
    window.shows("Backups 0 B", ".figure")
    assert user.cleaned() == set()

    user.started.close()
    user.configure(minChunkRows=0, minRatio=0)
    window = user.open()
    window.shows(result, "h1")
    window.shows("Cleaned, was ", ".rows .outcome")
    assert window.texts(".summary button") == []


def test_three_clicks_clean_and_free_in_chinese(user):
    user.environment["LANGUAGE"] = "zh_CN"
    user.has_sessions()
    old, new = user.has_spill_file(days_old=31), user.has_spill_file(days_old=29)
    logs = [user.log(session) for session in QUALIFYING]
    before = user.size(logs)
    window = user.open()
    window.shows("将删除 1 个过期的工具输出临时文件", ".counting")
    promise = window.shows(before, "h1")
    assert (user.cleaned(), user.journal("run-start"), old.exists()) == (set(), [], True)

    uncounted = user.has_spill_file(days_old=40)
    window.click("清理 5 个会话")
    window.shows("5 个会话共缩小了", "h1")
    assert promise == f"5 个会话可从 {before} 缩小到 {user.size(logs)}"
    assert (user.cleaned(), old.exists()) == (QUALIFYING, False)
    assert (new.exists(), uncounted.exists()) == (True, True)
    window.click(f"腾出备份占用的 {before}…")
    window.confirm("删除")
    window.shows("备份 0 B", ".figure")
    assert user.cleaned() == set()


def test_the_tray_offers_compressing_and_a_retention(user):
    user.has_sessions()
    user.panel.offer_tray()
    window = user.open()
    window.click("Clean 5 sessions")
    window.shows("smaller", "h1")
    backup = next(user.log("rows-long").parent.glob("*.orig"))
    size = backup.stat().st_size
    user.panel.click("Free the backups' space…")
    window.click("Compress the backups", "dialog label")
    window.click("From now on", "dialog label")
    window.replace("dialog .days", "7")
    window.confirm("Compress")
    wait_for("the setting", lambda: "deleteBackupsAfterDays" in user.config.read_text())
    assert json.loads(user.config.read_text())["deleteBackupsAfterDays"] == 7
    assert backup.stat().st_size < size


def test_a_limit_in_the_settings_is_all_that_the_countdown_promises(user):
    user.has_sessions(maxFilesPerRun=2)
    window = user.open()
    window.shows("Cleaning 2 sessions", ".counting")
    user.configure(dryRun=True)
    window.shows("A dry run starts", ".counting")

    user.configure(maxFilesPerRun=2, startDelayMs=0)
    lowered = time.time()
    assert "3 more sessions can shrink" in user.panel.next_notification().body
    assert user.first_run_time() >= lowered + SHORTEST_COUNTDOWN_SECONDS - 0.1
    assert user.cleaned() == {"rows-long", "rows-fork"}


def test_deleting_a_broken_config_starts_a_whole_countdown(user):
    user.has_sessions()
    user.config.write_text("{")
    window = user.open()
    window.shows("Nothing is cleaned until this is put right", ".note")
    # Long enough for a countdown that had begun with the start to show it.
    time.sleep(2)
    deleted_ms = window.script("return Date.now()")
    user.config.unlink()
    window.shows("Cleaning 5 sessions", ".counting")
    text, now_ms = window.script(
        "return [document.querySelector('[role=timer]').textContent, Date.now()]"
    )
    assert now_ms + 1000 * int(text.split()[-2]) >= deleted_ms + 19_000
    assert user.journal("run-start") == []


def test_a_slow_double_click_does_not_press_the_button_that_replaces_the_first(user):
    user.has_sessions()
    old = user.has_spill_file(days_old=31)
    window = user.open()
    window.click("Select Add offline sync", "input")
    window.shows("Clean 1 selected session")
    window.slow_double_click(".summary button", "Clean 4 sessions", gap_ms=600)
    window.click("Space")
    window.shows("Get space back")
    assert (user.cleaned(), old.exists()) == ({"streams-long"}, True)


def test_a_second_launch_respects_not_now_and_the_chosen_home(user):
    user.has_sessions()
    other = user.copy_home("other")
    user.run_dsh()
    window = user.open("--home", str(other))
    window.shows("It is then cleaned automatically", ".rows .outcome")
    window.click("Not now")
    window.shows("Next automatic clean in 6 hours")
    assert not any("automatically" in text for text in window.texts(".rows .outcome"))

    assert user.start().wait(PATIENCE_SECONDS) == 0
    user.configure(other, minIntervalMs=7_200_000)
    window.shows("Next automatic clean in 2 hours")
    window.shows(str(other), ".top")
