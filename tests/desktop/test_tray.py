"""The app with no window: the menu, automatic runs, watching and notifications."""

import json
import socket
from http.client import HTTPConnection
from pathlib import Path

import pytest

from benchmark.synth import Recipe, write_home

from .processes import PATIENCE_SECONDS, children, free_port, is_listening, wait_for
from .user import ROW_LOGS, STREAM_LOGS


@pytest.fixture
def panel(user):
    user.panel.offer_tray()
    return user.panel


def triggers(user):
    return [line["trigger"] for line in user.journal("run-start")]


def test_each_menu_entry_works_in_one_click(user, panel):
    user.has_sessions()
    old = user.has_spill_file(days_old=31)
    app = user.start("--tray")
    panel.click("Dry run")
    answer = panel.next_notification()
    assert answer.summary.startswith("Dry run: 5 sessions can shrink by ")
    assert "would delete 1 old spill file" in answer.body
    assert (user.cleaned(), old.exists()) == (set(), True)

    panel.click("Clean idle sessions")
    assert panel.next_notification().summary.startswith("5 sessions are ")
    assert (user.cleaned(), old.exists()) == (ROW_LOGS | STREAM_LOGS, False)
    wait_for("the last result", lambda: next(iter(panel.menu())).startswith("Last run: 5 sessions"))
    assert (triggers(user), user.screen.window()) == (["tray", "tray"], "")

    panel.click("Pause automatic cleaning")
    wait_for("the pause", lambda: "paused" in panel.tooltip())
    panel.click("Quit")
    assert app.wait(PATIENCE_SECONDS) == 0

    user.configure(startDelayMs=0, httpPort=(port := free_port()))
    user.start("--tray")
    wait_for("the route", lambda: is_listening(port))
    route = HTTPConnection("127.0.0.1", port)
    route.request("POST", "/api/local/session-vacuum/run")
    assert route.getresponse().status == 200
    route.close()
    assert "boot" not in triggers(user)
    panel.click("Pause automatic cleaning")
    assert panel.next_notification().summary == "No session was cleaned"
    assert triggers(user)[-1] == "boot"


def test_the_delayed_run_keeps_to_the_limit_and_a_click_opens_the_window(user, panel):
    user.has_sessions(startDelayMs=0, maxFilesPerRun=1)
    user.start("--tray")
    panel.click_notification()
    wait_for("the window", user.screen.window)
    assert user.cleaned() == {"rows-long"}
    assert user.journal("run-end")[0]["notScanned"] == 8


def test_row_logs_are_cleaned_when_dsh_exits(user, panel):
    user.has_sessions(startDelayMs=0)
    dsh = user.run_dsh()
    user.start("--tray")
    first = panel.next_notification()
    assert first.summary.endswith("once DSH is closed")
    assert ("3 sessions are " in first.body, user.cleaned()) == (True, STREAM_LOGS)
    dsh.kill()
    wait_for("the second run", lambda: len(user.journal("run-end")) == 2)
    assert (triggers(user), user.cleaned()) == (["boot", "dsh-exit"], ROW_LOGS | STREAM_LOGS)

    # That clean saved less than a megabyte, so it has no notification of its own.
    panel.click("Dry run")
    assert panel.next_notification().summary.startswith("Dry run")
    assert panel.waiting_notifications() == 0


def test_a_crossing_and_a_newer_format_are_each_told_once(user, panel):
    user.has_sessions()
    user.retitle("rows-long", "<b>R&D</b>")
    rest = user.take_later_frames("rows-long")
    user.run_dsh()
    app = user.start("--tray")
    wait_for("a first look", (user.config.with_name("watch.json")).exists)
    with user.log("rows-long").open("ab") as log:
        log.write(rest)
    crossing = panel.next_notification()
    assert crossing.summary == "1 session has grown enough to clean"
    assert "&lt;b&gt;R&amp;D&lt;/b&gt;" in crossing.body
    assert "when you close DSH" in crossing.body
    idle_icon = panel.item_property("IconPixmap")
    assert (user.start("--quit").wait(PATIENCE_SECONDS), app.wait(PATIENCE_SECONDS)) == (0, 0)

    user.log("streams-v3").rename(user.log("streams-v3").with_name("session.v9.jsonl.zstd"))
    user.start("--tray")
    assert panel.next_notification().summary == "DSH now writes a newer log format"
    wait_for("attention", lambda: panel.tooltip() == "Needs attention")
    assert panel.item_property("IconPixmap") != idle_icon
    panel.click("Dry run")
    assert panel.next_notification().summary.endswith("once DSH is closed")


def test_new_damage_the_old_plugin_and_a_taken_port_are_told_in_chinese(user, panel):
    user.environment["LANGUAGE"] = "zh_CN"
    user.has_sessions(startDelayMs=0, dryRun=True)
    user.rewrite("rows-tools", b"not a log")
    (user.home / "cordis.patch.yml").write_text("- insert:\n    - name: dsh-session-vacuum\n")
    user.start("--tray")
    summary = panel.next_notification()
    assert (summary.summary.startswith("试运行：5 个会话可节省"), user.cleaned()) == (True, set())
    assert "1 个会话需要修复" in summary.body
    assert "cordis.patch.yml" in summary.body
    wait_for("attention", lambda: panel.tooltip() == "需要处理")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        user.configure(httpPort=taken.getsockname()[1])
        assert str(taken.getsockname()[1]) in panel.next_notification().body
    assert len(user.journal("route-failed")) == 1


def test_closing_the_window_leaves_only_the_tray_with_its_schedule(user, panel):
    user.has_sessions(startDelayMs=0)
    app = user.start("--tray")
    panel.next_notification()
    panel.click("Open")
    wait_for("the window", user.screen.window)
    wait_for("WebKit's processes", lambda: children(app.pid))
    user.screen.close_window()
    wait_for("a new image", lambda: b"--resume" in Path(f"/proc/{app.pid}/cmdline").read_bytes())
    wait_for("WebKit's processes to go", lambda: not children(app.pid))
    panel.click("Dry run")
    assert panel.next_notification().summary.startswith("Dry run")
    assert triggers(user) == ["boot", "tray"]
    panel.click("Open")
    wait_for("the window", user.screen.window)


def test_quitting_during_a_run_leaves_every_log_whole(user, panel, vacuum):
    write_home(user.home, Recipe(tokens=200_000, sessions=4))
    before = {log: log.read_bytes() for log in user.home.glob("sessions/*/*/*")}
    user.configure(startDelayMs=0)
    app = user.start("--tray")
    wait_for("the run", lambda: any(user.home.glob("sessions/*/*/*.zstd.*")))
    panel.click("Quit")
    assert app.wait(PATIENCE_SECONDS) == 0
    assert len(user.journal("run-end")) == 1
    assert {file.suffix for file in user.home.rglob("*.vacuum-*")} <= {".vacuum-record"}
    for log, content in before.items():
        kept = log.with_name(f"{log.name}.orig") if log.parent.name in user.cleaned() else log
        assert kept.read_bytes() == content
    assert vacuum.run(user.home, "check") == []


def test_with_no_tray_closing_the_window_quits(user):
    app = user.start()
    user.screen.close_window()
    assert app.wait(PATIENCE_SECONDS) == 0


def test_a_start_up_error_is_shown_in_a_dialog(user):
    app = user.start("--no-such-option")
    wait_for("the dialog", user.screen.window)
    user.screen.accept_dialog("DSH Vacuum", lambda: app.poll() is not None)
    assert app.returncode == 1


def test_an_automatic_run_applies_the_retention_and_logs_no_title(user, panel, vacuum):
    user.has_sessions()
    vacuum.clean(user.home, "--session", "rows-long")
    (record,) = user.log("rows-long").parent.glob("*.vacuum-record")
    record.write_text(json.dumps(json.loads(record.read_text()) | {"at": 1}) + "\n")
    user.rewrite("rows-tools", b"not a log")
    user.configure(startDelayMs=0, deleteBackupsAfterDays=7)
    user.start("--tray")
    assert "Deleted 1 old backup" in panel.next_notification().body
    assert user.cleaned() == (ROW_LOGS | STREAM_LOGS) - {"rows-long"}
    (log,) = user.folder.glob(".config/dsh-vacuum/logs/*")
    assert "bad-magic" in log.read_text()
    assert "Rename" not in log.read_text()
