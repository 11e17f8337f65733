"""An X server with a window manager, and a session bus."""

import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .processes import running, wait_for

# With no service folders, the bus starts none of the machine's own services.
_BUS_CONFIG = """<busconfig>
  <type>session</type>
  <listen>unix:tmpdir=/tmp</listen>
  <policy context="default">
    <allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
  </policy>
</busconfig>"""


@dataclass(frozen=True)
class Screen:
    display: str

    def xdotool(self, *args: str) -> str:
        environment = {"PATH": os.environ["PATH"], "DISPLAY": self.display}
        done = subprocess.run(["xdotool", *args], env=environment, capture_output=True, text=True)
        return done.stdout.strip()

    def window(self) -> str:
        """The id of the app's window; empty if there is none."""
        return self.xdotool("search", "--onlyvisible", "--name", "^DSH Vacuum$")

    def accept_dialog(self, title: str, is_done: Callable[[], bool]) -> None:
        """Presses Enter in the system's dialog with this title, until `is_done`."""

        def accepted() -> bool:
            if self.xdotool("getactivewindow", "getwindowname") == title:
                self.xdotool("key", "Return")
            return is_done()

        wait_for(f"the dialog {title}", accepted)

    def close_window(self) -> None:
        window = wait_for("the window", self.window)

        def is_closed() -> bool:
            # The window manager now and then misses a key.
            if self.xdotool("getactivewindow") == window:
                self.xdotool("key", "alt+F4")
            return not self.window()

        wait_for("the window to close", is_closed)


@contextmanager
def screen(folder: Path, size: str = "1280x900") -> Iterator[Screen]:
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    server = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{size}x24"]
    with running(server, environment, subprocess.PIPE) as xvfb:
        assert xvfb.stdout
        made = Screen(f":{xvfb.stdout.readline().strip()}")
        with running(["openbox"], environment | {"DISPLAY": made.display}):
            wait_for("the window manager", lambda: made.xdotool("get_num_desktops"))
            yield made
        xvfb.terminate()
        xvfb.wait()


@contextmanager
def session_bus(folder: Path) -> Iterator[str]:
    """Yields its address."""
    config = folder / "bus.conf"
    config.write_text(_BUS_CONFIG)
    command = ["dbus-daemon", f"--config-file={config}", "--print-address"]
    with running(command, {"PATH": os.environ["PATH"]}, subprocess.PIPE) as daemon:
        assert daemon.stdout
        yield daemon.stdout.readline().strip()
        daemon.terminate()
        daemon.wait()
