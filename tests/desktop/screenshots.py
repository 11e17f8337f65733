"""Remakes the manual's pictures from the demo. In tests/: `python -m desktop.screenshots`."""

import base64
import tempfile
from pathlib import Path

from support.vacuum import CHECKOUT, programs_dir

from .processes import wait_for
from .screen import screen
from .user import logged_in


def take(language: str, name: str) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        screen(Path(folder)) as made,
        logged_in(Path(folder), programs_dir(), made) as user,
    ):
        user.environment["LANGUAGE"] = language
        window = user.open("--demo")
        wait_for("the preview", lambda: window.texts("h1[aria-live=polite]"))
        picture = base64.b64decode(window.call("GET", "/screenshot"))
    (CHECKOUT / "docs" / "images" / name).write_bytes(picture)


if __name__ == "__main__":
    take("en_US", "window.png")
    take("zh_CN", "window.zh-CN.png")
