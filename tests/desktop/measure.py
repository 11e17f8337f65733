"""The window's and the tray's figures, for the benchmark."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .processes import children, wait_for
from .screen import screen
from .user import User, logged_in
from .webdriver import Window

_IDLE_SECONDS = 30

# Milliseconds from each of 20 changes to the frame that shows it; gives the median.
_FRAMES = """const [change, done] = [(step) => { %s }, arguments[0]];
const [list, search] = [".list", "[type=search]"].map(it => document.querySelector(it));
const painted = () => new Promise(next => requestAnimationFrame(() => setTimeout(next)));
(async () => {
    const times = [];
    for (let step = 0; step < 20; step++) {
        const start = performance.now();
        change(step);
        await painted();
        times.push(performance.now() - start);
    }
    done(times.sort((a, b) => a - b)[10]);
})()"""
_CHANGES = {
    "sort by title": "document.querySelector('.head .title button').click()",
    "scroll a page": "list.scrollTop += list.clientHeight",
    "search": "search.value = step % 2 ? '' : 'e'; search.dispatchEvent(new Event('input'))",
}


def measure(programs: Path, home: Path) -> dict[str, float]:
    """Works on copies of `home`, which holds only logs that have never been cleaned."""
    figures: dict[str, float] = {}
    for part in (_window, _tray):
        with _user_of(programs, home) as user:
            figures |= part(user)
    return figures


@contextmanager
def _user_of(programs: Path, home: Path) -> Iterator[User]:
    with (
        tempfile.TemporaryDirectory(dir=home.parent) as folder,
        screen(Path(folder)) as made,
        logged_in(Path(folder), programs, made) as user,
    ):
        # A clean never writes into a log, so links are as good as copies.
        shutil.copytree(home, user.home, copy_function=os.link)
        user.configure(enabled=False)
        user.panel.offer_tray()
        yield user


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _await_list(window: Window) -> None:
    wait_for("the list", lambda: window.texts(".rows .title"))


def _await_rest(window: Window) -> None:
    wait_for("the preview", lambda: window.texts("h1[aria-live=polite]"))


def _window(user: User) -> dict[str, float]:
    figures = {}
    for which in ("first start", "later start"):
        start = time.perf_counter()
        window = user.open()
        _await_list(window)
        figures[f"window, {which}: list (s)"] = time.perf_counter() - start
        _await_rest(window)
        figures[f"window, {which}: whole preview (s)"] = time.perf_counter() - start
        if which == "first start":
            user.started.close()
    for name, change in _CHANGES.items():
        body = {"script": _FRAMES % change, "args": []}
        figures[f"window: {name} (ms)"] = window.call("POST", "/execute/async", body)
    window.click("Clean ", ".summary button")
    window.confirm("Clean")
    figures["window: clean (s)"] = _seconds(lambda: window.shows("smaller", "h1"))
    _await_rest(window)
    window.click("Space")
    figures["window: the Space page (s)"] = _seconds(
        lambda: window.shows("Backups", ".checklist h3")
    )
    return figures


def _resident_mib(pid: int | str) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    own = pages * os.sysconf("SC_PAGE_SIZE") / 2**20
    return own + sum(_resident_mib(child) for child in children(int(pid)))


def _cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _tray(user: User) -> dict[str, float]:
    app = user.start("--tray")
    user.panel.menu()
    figures = {"tray: memory at the start (MiB)": _resident_mib(app.pid)}

    def answer(entry: str, expected: str) -> None:
        user.panel.click(entry)
        # A very large log raises a warning of its own.
        wait_for(expected, lambda: expected in user.panel.next_notification().summary)

    figures["tray: dry run (s)"] = _seconds(lambda: answer("Dry run", "Dry run"))
    user.configure()
    figures["tray: clean (s)"] = _seconds(lambda: answer("Clean idle sessions", "smaller"))
    wait_for("a first look", user.config.with_name("watch.json").exists)
    time.sleep(_IDLE_SECONDS / 3)
    figures["tray: memory after both (MiB)"] = _resident_mib(app.pid)

    user.panel.click("Open")
    wait_for("the window", user.screen.window)
    time.sleep(_IDLE_SECONDS / 10)
    figures["window: memory (MiB)"] = _resident_mib(app.pid)
    user.screen.close_window()
    time.sleep(_IDLE_SECONDS / 3)
    busy = _cpu_seconds(app.pid)
    time.sleep(_IDLE_SECONDS)
    figures["tray: memory after the window (MiB)"] = _resident_mib(app.pid)
    figures["tray: idle CPU (%)"] = 100 * (_cpu_seconds(app.pid) - busy) / _IDLE_SECONDS
    return figures
