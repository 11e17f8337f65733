"""The few WebDriver calls that the tests need, sent straight to WebKitWebDriver."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from typing import Any

from .processes import PATIENCE_SECONDS, free_port, is_listening, running, wait_for

ENTER, RIGHT, DOWN = "\ue007", "\ue014", "\ue015"

# Finds an element that can be used. Should the page move or rest before the pointer gets there,
# the click is swallowed, so that it can safely be tried again.
_AIM = """const [selector, text] = arguments;
const usable = e => !e.matches(":disabled, [aria-disabled=true]");
if (!window.aim) {
    addEventListener("click", event => {
        aim.hit ||= Boolean(aim.at?.contains(event.target)) && usable(aim.at);
        if (!aim.hit) { event.preventDefault(); event.stopPropagation(); }
    }, true);
}
const matches = e => usable(e) && (e.ariaLabel ?? e.textContent).includes(text);
window.aim = {at: [...document.querySelectorAll(selector)].find(matches), hit: false};
aim.at?.scrollIntoView({block: "center"});
return aim.at"""

# Clicks twice in one place. The second click waits until the button has been replaced, and then
# says that it came `gap` milliseconds after the first, however slow the machine is.
_DOUBLE_CLICK = """const [selector, replacement, gap, done] = arguments;
window.aim &&= {at: document.body};
const button = () => document.querySelector(selector);
const click = (detail, timeStamp) => {
    const event = new MouseEvent("click", {bubbles: true, cancelable: true, clientX: 900, detail});
    button().dispatchEvent(Object.defineProperty(event, "timeStamp", {value: timeStamp}));
};
const start = performance.now();
click(1, start);
const timer = setInterval(() => {
    if (button()?.textContent !== replacement || button().ariaDisabled === "true") return;
    clearInterval(timer);
    click(1, start + gap);
    done();
}, 20)"""


class DriverError(Exception):
    pass


def _request(port: int, method: str, path: str, body: object = None) -> Any:
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
    connection.request(method, path, None if body is None else json.dumps(body))
    with connection.getresponse() as response:
        value = json.load(response)["value"]
    connection.close()
    if response.status != 200:
        raise DriverError(value)
    return value


class Window:
    """Every action waits until the page is ready for it."""

    def __init__(self, port: int, session: str) -> None:
        self._port = port
        self._session = session

    def call(self, method: str, path: str, body: object = None) -> Any:
        return _request(self._port, method, f"/session/{self._session}{path}", body)

    def script(self, source: str, *args: object) -> Any:
        return self.call("POST", "/execute/sync", {"script": source, "args": args})

    def texts(self, selector: str) -> list[str]:
        source = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return list(self.script(source, selector))

    def shows(self, text: str, selector: str = "body") -> str:
        """The whole text of the first match that holds `text`."""
        try:
            return wait_for(text, lambda: next((t for t in self.texts(selector) if text in t), ""))
        except AssertionError as error:
            raise AssertionError(f"{error}; the page shows {self.texts('body')}") from None

    def _act(self, selector: str, text: str, act: Callable[[str], bool]) -> None:
        def done() -> bool:
            # The element may be replaced between finding it and acting on it.
            with suppress(DriverError):
                found = self.script(_AIM, selector, text)
                return bool(found) and act(f"/element/{next(iter(found.values()))}")
            return False

        wait_for(f"{selector} {text}", done)

    def click(self, text: str, selector: str = "button") -> None:
        def hits(element: str) -> bool:
            self.call("POST", f"{element}/click", {})
            return selector.endswith("option") or bool(self.script("return aim.hit"))

        self._act(selector, text, hits)

    def slow_double_click(self, selector: str, replacement: str, gap_ms: int) -> None:
        arguments = [selector, replacement, gap_ms]
        self.call("POST", "/execute/async", {"script": _DOUBLE_CLICK, "args": arguments})

    def confirm(self, text: str) -> None:
        self.click(text, "dialog button")

    def type(self, selector: str, keys: str) -> None:
        self._act(selector, "", lambda it: not self.call("POST", f"{it}/value", {"text": keys}))

    def replace(self, selector: str, text: str) -> None:
        wait_for(selector, lambda: self.texts(selector))
        self.script(
            "const e = document.querySelector(arguments[0]); e.focus(); e.select()", selector
        )
        self.type(selector, text)


@contextmanager
def driven(command: Sequence[str], environment: dict[str, str]) -> Iterator[Window]:
    port = free_port()
    automated = environment | {"TAURI_WEBVIEW_AUTOMATION": "true"}
    with running(["WebKitWebDriver", f"--port={port}"], automated):
        wait_for("WebKitWebDriver", lambda: is_listening(port))
        options = {"webkitgtk:browserOptions": {"binary": command[0], "args": command[1:]}}
        session = _request(port, "POST", "/session", {"capabilities": {"alwaysMatch": options}})
        yield Window(port, session["sessionId"])
