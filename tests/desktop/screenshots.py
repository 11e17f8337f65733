"""Remakes the manual's pictures from the demo. It needs ImageMagick.

In tests/: `python -m desktop.screenshots`.
"""

import subprocess
import tempfile
from pathlib import Path

from support.vacuum import CHECKOUT, programs_dir

from .processes import wait_for
from .screen import screen
from .user import logged_in, make_old

#: By the value of LANGUAGE: the end of the files' names, and the button that closes a dialog.
LANGUAGES = {"en_US": (".png", "Cancel"), "zh_CN": (".zh-CN.png", "取消")}


def take(language: str) -> None:
    ending, cancel = LANGUAGES[language]
    with (
        tempfile.TemporaryDirectory() as folder,
        screen(Path(folder)) as made,
        logged_in(Path(folder), programs_dir(), made) as user,
    ):
        user.environment["LANGUAGE"] = language
        window = user.open("--demo")

        def save(name: str, once_there_is: str) -> None:
            wait_for(once_there_is, lambda: window.texts(once_there_is))
            made.xdotool("mousemove", "0", "0", "sleep", "0.5")
            # The driver's own screenshot never returns while the page stands still.
            file = CHECKOUT / "docs" / "images" / f"{name}{ending}"
            capture = ["import", "-display", made.display, "-window", made.window(), "-strip"]
            subprocess.run([*capture, file], check=True)

        save("window", ".counting")
        window.click("", ".summary button")
        window.click("…", ".summary button")
        wait_for("both gains", lambda: sum("kB" in it for it in window.texts(".gain")) == 2)
        save("free", "body:not(:has(.working)) dialog")
        window.confirm(cancel)
        window.click("", ".rows .title")
        save("details", ".details:has(.backup):has(dt:nth-of-type(5))")

        window.click("", ".details header button")
        for session in ("rows-tools", "rows-crash"):
            (log,) = user.folder.glob(f"tmp/dsh-vacuum-demo-*/home/sessions/*/{session}/*.zstd")
            log.write_bytes(log.read_bytes()[:-9])
            make_old(log)
        window.click("", ".toolbar > button")
        window.click("…", "main > .note button")
        save("fix", "dialog")


if __name__ == "__main__":
    for each in LANGUAGES:
        take(each)
