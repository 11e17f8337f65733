"""The Sessions page: preview, clean, the list and the countdown."""

import json

import pytest

from .processes import PATIENCE_SECONDS, wait_for
from .user import ROW_LOGS, STREAM_LOGS
from .webdriver import DOWN, ENTER

QUALIFYING = ROW_LOGS | STREAM_LOGS
TITLES = ".rows .title"


def kilobytes(user, sessions):
    return f"{sum(user.log(session).stat().st_size for session in sessions) / 1000:.1f} kB"


@pytest.mark.parametrize(
    ("language", "promise", "spill", "button", "result", "counter"),
    [
        (
            "en_US",
            "5 sessions can shrink from {} to {};",
            "also 1 old spill file",
            "Clean 5 sessions",
            "5 sessions shrank from {} to {}",
            "Below threshold 4",
        ),
        (
            "zh_CN",
            "5 个会话可从 {} 缩小到 {}；",
            "1 个过期的溢出文件",
            "清理 5 个会话",
            "5 个会话已从 {} 缩小到 {}",
            "未达阈值 4",
        ),
    ],
    ids=["en", "zh"],
)
def test_a_clean_gives_what_the_preview_promised(
    user, language, promise, spill, button, result, counter
):
    user.environment["LANGUAGE"] = language
    user.has_sessions()
    old, new = user.has_spill_file(days_old=31), user.has_spill_file(days_old=29)
    before = kilobytes(user, QUALIFYING)
    window = user.open()
    window.shows(spill, ".counting")
    promised = window.shows(before, "h1")
    assert (user.cleaned(), user.journal("run-start"), old.exists()) == (set(), [], True)

    window.click(button)
    wait_for("the sweep", lambda: not old.exists())
    after = kilobytes(user, QUALIFYING)
    window.shows(result.format(before, after), "h1")
    window.shows(f"+{after}", ".figure")
    assert promised.startswith(promise.format(before, after))
    assert (user.cleaned(), new.exists()) == (QUALIFYING, True)
    assert window.texts(".counting") == []

    window.click(counter)
    wait_for("the filter", lambda: len(window.texts(TITLES)) == 4)
    assert sum("500" in text for text in window.texts(".rows .outcome")) == 3


def test_the_list_is_sorted_searched_and_acted_on_by_keyboard(user):
    user.has_sessions()
    user.panel.offer_tray()
    window = user.open()
    window.shows("Clean 5 sessions")
    assert window.texts(TITLES)[0] == "Fix the checkout race"
    assert len(window.texts(".rows [aria-label='Subagent session']")) == 2
    window.click("Size")
    wait_for("the order", lambda: window.texts(TITLES)[0] != "Fix the checkout race")
    window.click("Size")

    window.type(".list", DOWN + ENTER)
    window.shows("Events DSH must load", ".details")
    window.click("Show file")
    assert wait_for("a reveal", lambda: user.panel.revealed) == [user.log("rows-long").as_uri()]
    window.click("Never clean", ".details label")
    window.shows("Clean 4 sessions")

    window.type(".list", DOWN + " ")
    window.click("Clean 1 selected session")
    window.shows("1 session shrank", ".messages")
    assert user.cleaned() == {"rows-fork"}

    window.type("[type=search]", "BLOG")
    window.click("Clean 2 sessions")
    window.shows("2 sessions shrank", ".messages")
    assert user.cleaned() == {"rows-fork", "streams-spawn", "streams-v3"}


def test_a_title_stays_text_and_the_page_can_reach_nothing_else(user):
    hostile = '<img src=x onerror="document.title=1"> & co'
    user.has_sessions(liveWindowMs=10**12)
    user.retitle("streams-long", hostile)
    window = user.open()
    assert window.shows(hostile, TITLES) == hostile
    assert window.texts("main img") == []
    attempts = """const done = arguments[0];
        const inline = document.createElement("script");
        inline.textContent = "window.ran = true";
        document.body.append(inline);
        Promise.allSettled([
            fetch("data:,x"),
            __TAURI_INTERNALS__.invoke("plugin:dialog|open", {options: {}}),
            __TAURI_INTERNALS__.invoke("request", {request: {command: "reveal", id: ".."}}),
            __TAURI_INTERNALS__.invoke("request", {request: {command: "list"}}),
        ]).then(all => done([window.ran ?? false, ...all.map(it => it.status)]))"""
    answers = window.call("POST", "/execute/async", {"script": attempts, "args": []})
    assert answers == [False, "rejected", "rejected", "rejected", "fulfilled"]


def test_not_now_ends_the_countdown_and_a_second_launch_cleans_by_itself(user):
    user.has_sessions()
    window = user.open()
    window.click("Not now")
    window.shows("Next automatic clean in 6 hours")
    user.configure(startDelayMs=0, minIntervalMs=7_200_000)
    window.shows("Next automatic clean in 2 hours")
    assert user.journal("run-start") == []

    assert user.start().wait(PATIENCE_SECONDS) == 0
    assert user.panel.next_notification().summary == "Cleaned 5 sessions"
    window.shows("5 sessions shrank", "h1")
    assert [line["trigger"] for line in user.journal("run-start")] == ["boot"]


def test_a_skip_names_the_process_and_the_window_follows_its_exit(user):
    user.has_sessions()
    dsh = user.run_dsh()
    window = user.open()
    window.shows(f", {dsh.pid})", ".rows .outcome")
    window.click("Clean now")
    window.shows("3 sessions shrank", "h1")
    window.shows("In use 2")
    assert user.cleaned() == STREAM_LOGS
    dsh.kill()
    window.shows("Cleaned 5")
    assert user.cleaned() == QUALIFYING


def test_an_earlier_run_of_the_plugin_is_shown_like_our_own(user):
    user.has_sessions()
    log = user.log("rows-long")
    file = {"file": str(log), "rel": str(log.relative_to(user.home)), "status": "vacuumed"}
    lines = [
        {"mark": "run-start", "files": 3, "dryRun": False, "trigger": "cli"},
        {"mark": "file", **file, "format": 0, "mode": "rows", "beforeMB": 10, "afterMB": 2},
        {"mark": "run-end", "scanned": 3, "handled": 1, "vacuumed": 1, "belowThreshold": 2},
    ]
    (user.home / "logs").mkdir()
    (user.home / "logs" / "session-vacuum.jsonl").write_text(
        "".join(json.dumps({"t": "2026-03-01T08:00:00.000Z"} | line) + "\n" for line in lines)
    )
    window = user.open()
    window.click("1 cleaned", "option")
    window.shows("1 session shrank from 10.5 MB to 2.1 MB", "h1")
    window.shows("Below threshold 2")
    assert window.texts(TITLES) == ["Fix the checkout race"]
    window.click("Back to now")
    window.shows("5 sessions can shrink", "h1")


def test_the_demo_cleans_its_own_copy_and_leaves_nothing(user):
    user.has_sessions(startDelayMs=0)
    old = user.has_spill_file(days_old=99)
    window = user.open("--demo")
    window.click("Clean 5 sessions")
    window.shows("2 old spill files deleted")
    window.click("Settings")
    assert str(user.home) not in window.shows("For scripts")
    assert (user.cleaned(), old.exists()) == (set(), True)
    assert not (user.folder / ".config" / "dsh-vacuum").exists()
    user.screen.close_window()
    wait_for("the copy to go", lambda: not list(user.folder.glob("tmp/dsh-vacuum-demo-*")))
