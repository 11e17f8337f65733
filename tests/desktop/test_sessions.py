"""The Sessions page: the list, the details, and what waits for DSH."""

import json
import re
import shutil

from benchmark.synth import Recipe, write_home

from .processes import wait_for
from .user import QUALIFYING, STREAM_LOGS
from .webdriver import DOWN, ENTER, RIGHT

TITLES = ".rows .title"
SUBAGENTS = ".rows [aria-label='Subagent session']"


def test_the_list_is_sorted_searched_and_acted_on_by_keyboard(user):
    user.has_sessions()
    user.panel.offer_tray()
    window = user.open()
    window.shows("Clean 5 sessions")
    assert (window.texts(TITLES)[0], window.texts(SUBAGENTS)) == ("Fix the checkout race", [])
    window.click("Size")
    wait_for("the order", lambda: window.texts(TITLES)[0] != "Fix the checkout race")
    window.click("Size")

    window.type(".list", DOWN + ENTER)
    window.shows("IDrows-long", ".details")
    window.click("Show file")
    assert wait_for("a reveal", lambda: user.panel.revealed) == [user.log("rows-long").as_uri()]
    window.click("Never clean", ".details label")
    window.shows("Clean 4 sessions")

    window.type(".list", DOWN + RIGHT + " ")
    wait_for("the subagent", lambda: len(window.texts(SUBAGENTS)) == 1)
    window.click("Clean 1 selected session")
    window.shows("Cleaned 1", ".counters")
    assert user.cleaned() == {"rows-fork"}

    window.type("[type=search]", "BLOG")
    window.click("Clean 2 sessions")
    window.shows("Cleaned 3", ".counters")
    assert user.cleaned() == {"rows-fork", "streams-spawn", "streams-v3"}


def test_ticks_outlast_a_search_and_a_session_that_is_deleted_meanwhile(user):
    user.has_sessions()
    window = user.open()
    window.click("Select Fix the checkout race", "input")
    window.click("Select Add offline sync", "input")
    window.type("[type=search]", "blog")
    window.click("Select all that are shown", "input")
    window.shows("Clean 4 selected sessions")
    shutil.rmtree(user.log("streams-long").parent)
    window.click("Clean 4 selected sessions")
    window.shows("3 sessions are", "h1")
    assert user.cleaned() == {"rows-long", "streams-spawn", "streams-v3"}


def test_a_cancelled_preview_is_not_shown_as_the_answer_and_starts_no_countdown(user):
    user.has_sessions()
    window = user.open()
    window.shows("5 sessions can shrink", "h1")
    # A preview is over in a moment, so it may take several tries to catch one.
    refresh_and_cancel = """const done = arguments[0];
        const send = command => __TAURI_INTERNALS__.invoke("request", {request: {command}});
        send("refresh").then(() => send("cancel")).then(() => setTimeout(done, 200))"""

    def is_stopped():
        window.call("POST", "/execute/async", {"script": refresh_and_cancel, "args": []})
        return window.texts("h1") == ["The preview did not finish"]

    wait_for("a cancelled preview", is_stopped)
    window.shows("The countdown starts after the preview")
    window.click("Space")
    window.shows("has not been measured", "h1")
    window.click("Refresh")
    window.shows("DSH takes", "h1")


def test_in_the_smallest_window_no_control_has_the_focus_out_of_sight(user):
    user.has_sessions()
    window = user.open()
    user.screen.xdotool("windowsize", wait_for("the window", user.screen.window), "720", "420")
    wait_for("the size", lambda: window.script("return innerHeight") == 420)
    window.shows("Not now", ".counting")
    window.click("Fix the checkout race", TITLES)
    window.shows("Technical details")
    hidden = """return [...document.querySelectorAll("main :is(button, input, summary)")]
        .filter(control => {
            control.focus();
            const {x, y, width, height} = control.getBoundingClientRect();
            const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
            return document.activeElement === control && control.tabIndex >= 0
                && control.ariaDisabled !== "true" && !control.contains(onTop);
        }).map(control => control.outerHTML)"""
    assert window.script(hidden) == []


def test_a_placeholder_can_be_read_in_the_dark_theme(user):
    user.environment["GTK_THEME"] = "Adwaita:dark"
    user.has_sessions()
    window = user.open()
    window.shows("Clean 5 sessions")
    colours = """const field = document.querySelector("[type=search]");
        const {color, opacity} = getComputedStyle(field, "::placeholder");
        return [color, opacity, getComputedStyle(field).backgroundColor]"""
    text, opacity, background = window.script(colours)

    def luminance(colour):
        red, green, blue = (
            ((int(part) / 255 + 0.055) / 1.055) ** 2.4 for part in re.findall(r"\d+", colour)
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    # The contrast that WCAG asks of normal text.
    assert (luminance(text) + 0.05) / (luminance(background) + 0.05) >= 4.5
    assert opacity == "1"


def test_in_mid_run_the_headline_gives_no_partial_figure_and_the_counters_add_up(user):
    user.has_sessions()
    write_home(user.home, Recipe(1_000_000, sessions=40))
    window = user.open()
    promise = window.shows("can shrink", "h1")
    window.script("""window.drawn = [];
        const texts = selector => [...document.querySelectorAll(selector)].map(e => e.textContent);
        const record = () => drawn.push([texts("h1")[0], texts(".counters b").map(Number)]);
        const changes = {subtree: true, childList: true, characterData: true};
        new MutationObserver(record).observe(document.body, changes)""")
    window.click("Clean", ".primary.large")
    result = window.shows("smaller", "h1")
    drawn = window.script("return drawn")
    assert all(everything == sum(states) for _, (everything, *states) in drawn)
    results = {headline for headline, _ in drawn if "smaller" in headline}
    promises = {headline for headline, _ in drawn if "can shrink" in headline}
    assert (results, promises - {promise}) == ({result}, set())
    assert result.startswith(f"{len(user.cleaned())} sessions")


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
            __TAURI_INTERNALS__.invoke("request", {request: {command: "refresh"}}),
        ]).then(all => done([window.ran ?? false, ...all.map(it => it.status)]))"""
    answers = window.call("POST", "/execute/async", {"script": attempts, "args": []})
    assert answers == [False, "rejected", "rejected", "rejected", "fulfilled"]


def test_the_headline_tells_of_what_waits_for_dsh_and_the_window_follows_its_exit(user):
    user.has_sessions()
    dsh = user.run_dsh()
    window = user.open()
    assert window.shows("once DSH is closed", "h1").startswith("2 sessions can shrink")
    window.shows(f"(process {dsh.pid})", ".blocker")
    assert window.texts(".blocker button") == []
    window.click("Clean 3 sessions")
    window.shows("Cleaned 3", ".counters")
    assert user.cleaned() == STREAM_LOGS

    window.click("Space")
    window.click("Backups", ".checklist label")
    window.click("Free up space…")
    window.shows("DSH is running", "dialog")
    window.confirm("Close")
    window.click("Sessions", "nav button")
    dsh.kill()
    window.shows("Cleaning 2 sessions in", ".counting")
    window.click("Clean 2 sessions")
    window.shows("Cleaned 5", ".counters")
    assert (user.cleaned(), window.texts(".counting")) == (QUALIFYING, [])


def test_a_guessed_host_can_be_called_not_dsh_and_that_can_be_taken_back(user):
    user.has_sessions()
    user.run_lookalike()
    window = user.open()
    assert "a guess" in window.shows("dsh-notes", ".blocker")
    window.click("This is not DSH…")
    window.confirm("It is not DSH")
    window.shows("5 sessions can shrink", "h1")
    window.click("Settings")
    window.click("Wait for it again")
    window.click("Sessions", "nav button")
    window.shows("dsh-notes", ".blocker")


def test_an_unseen_writer_is_told_of_until_a_person_goes_ahead(user):
    user.has_sessions()
    rest = user.take_later_frames("rows-long")
    window = user.open()
    wait_for("a first look", user.config.with_name("watch.json").exists)
    with user.log("rows-long").open("ab") as log:
        log.write(rest)
    window.shows("A program that we cannot see", ".note")
    assert window.shows("Cleaning", ".counting").startswith("Cleaning 3 sessions")
    window.click("Go ahead…")
    window.confirm("go ahead")
    window.shows("Cleaning 4 sessions", ".counting")
    assert window.texts("main > .note") == []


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
    window.shows("Nothing to clean 2")
    assert window.texts(TITLES) == ["Fix the checkout race"]
    window.click("Back to now")
    window.shows("5 sessions can shrink", "h1")


def test_the_demo_cleans_its_own_copy_and_leaves_nothing(user):
    user.has_sessions(startDelayMs=0)
    old = user.has_spill_file(days_old=99)
    window = user.open("--demo")
    window.shows("Deletes 2 old spill files", ".counting")
    window.click("Clean 5 sessions")
    window.shows("Deleted 2 old spill files")
    window.click("Settings")
    assert str(user.home) not in window.shows("For scripts")
    assert (user.cleaned(), old.exists()) == (set(), True)
    assert not (user.folder / ".config" / "dsh-vacuum").exists()
    user.screen.close_window()
    wait_for("the copy to go", lambda: not list(user.folder.glob("tmp/dsh-vacuum-demo-*")))
