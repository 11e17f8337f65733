"""The Settings page, and finding a home."""

import json
import socket

from .processes import wait_for
from .webdriver import ENTER


def test_settings_are_checked_as_typed_and_follow_the_file_in_both_languages(user):
    user.has_sessions(note="mine")
    user.panel.offer_tray()
    window = user.open()
    window.click("Settings")
    window.click("Advanced", "summary")

    window.replace("#minRatio", "150" + ENTER)
    window.shows("Enter a number from 0 to 100.", "#minRatio-help")
    window.replace("#spillRoots", "nowhere")
    window.shows("Enter the full path of each folder", "#spillRoots-help")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        window.replace("#httpPort", f"{taken.getsockname()[1]}{ENTER}")
        window.shows("Another program uses this port", "#httpPort-help")
    window.replace("#httpPort", "70000" + ENTER)
    window.shows("65535", "#httpPort-help")
    window.replace("#liveWindowMs", "1.5" + ENTER)
    window.shows("Saved.")
    saved = {"startDelayMs": 3_600_000, "note": "mine", "liveWindowMs": 90_000}
    assert json.loads(user.config.read_text()) == saved
    user.configure(minRatio=0.4)
    wait_for("the file's value", lambda: window.script("return minRatio.value") == "40")

    window.click("Start at login", "label")
    entry = user.folder / ".config" / "autostart" / "DSH Vacuum.desktop"
    command = f'Exec="{user.program}" --tray'
    wait_for("the entry", lambda: entry.exists() and command in entry.read_text())
    window.shows(f'command: "{user.program.with_name("dsh-vacuum")}"', "pre")
    window.script("navigator.clipboard.writeText = async text => { window.copied = text }")
    window.click("Copy diagnostics")
    diagnostics = wait_for("the copy", lambda: window.script("return window.copied"))
    assert json.loads(diagnostics)["homes"][0]["settings"]["minRatio"] == 0.4
    assert "checkout" not in diagnostics

    entry.write_text(entry.read_text() + "\nHidden=true\n")
    asked = """__TAURI_INTERNALS__.invoke("request", {request: {command: "start_at_login"}})
        .then(arguments[0])"""
    assert window.call("POST", "/execute/async", {"script": asked, "args": []}) is False

    window.click("简体中文", "option")
    wait_for("a Chinese menu", lambda: "清理空闲会话" in user.panel.menu())
    window.replace("#minChunkRows", "很多")
    window.shows("请输入", "#minChunkRows-help")
    window.click("只试运行", "label")
    wait_for("the save", lambda: json.loads(user.config.read_text()).get("dryRun"))

    user.configure(minRatio="high")
    assert "minRatio" in window.shows("问题解决之前不会进行任何清理", ".note")
    wait_for("attention", lambda: user.panel.tooltip() == "需要处理")
    user.configure(dryRun=True, minChunkRows=5000)
    window.click("会话", "nav button")
    window.click("清理 1 个会话")
    window.shows("只允许试运行", "dialog")
    window.confirm("取消")
    window.click("清理 1 个会话")
    assert user.cleaned() == set()
    window.confirm("清理")
    window.shows("1 个会话共缩小了", "h1")
    assert user.cleaned() == {"streams-long"}


def test_with_no_home_it_says_where_it_looked_and_offers_a_wrappers_home(user):
    user.has_sessions()
    wrapped = user.folder / ".config" / "dsh-desktop" / "harness"
    wrapped.parent.mkdir(parents=True)
    user.home.rename(wrapped)
    window = user.open()
    window.shows(f"{user.home} does not exist")
    window.shows(str(wrapped), ".entry")
    window.click("Add")
    window.shows("5 sessions can shrink", "h1")

    user.home.mkdir()
    window.click(str(user.home), "option")
    window.shows("No sessions yet", "h1")
    window.click("Settings")
    window.click("Remove from the list")
    window.shows("Found on this computer")
    assert len(list(wrapped.glob("sessions/*/*"))) == 9
