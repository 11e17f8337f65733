"""A throwaway Windows user under Wine, with Chinese and a space in the name."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from support.vacuum import user_environment

USER = "李 雷"
_STAND_IN = "drive_c/windows/system32/bcryptprimitives.dll"


@dataclass(frozen=True)
class Wine:
    environment: dict[str, str]

    @property
    def profile(self) -> Path:
        return Path(self.environment["WINEPREFIX"]) / "drive_c" / "users" / USER

    def run(self, *command: str | Path) -> int:
        # No pipes: a program that it leaves running would hold them open.
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        return subprocess.run(["wine", *command], env=self.environment, **quiet).returncode

    def start(self, *command: str | Path) -> subprocess.Popen:
        return subprocess.Popen(["wine", *command], env=self.environment, stdin=subprocess.PIPE)

    def start_raw(self, command_line: str) -> subprocess.Popen:
        """For a command line that must not be quoted in the usual way."""
        script = Path(self.environment["WINEPREFIX"]) / "drive_c" / "command.bat"
        script.write_text(command_line.replace(f"C:\\users\\{USER}", "%USERPROFILE%"))
        return self.start("cmd", "/c", r"C:\command.bat")

    def values(self, key: str) -> dict[str, str]:
        """The strings under a key of HKCU; empty if there is no such key."""
        export = self.profile / "export.reg"
        if self.run("reg", "export", f"HKCU\\{key}", export, "/y"):
            return {}
        pairs = re.findall(r'^"(.+?)"="(.*)"$', export.read_text("utf-16"), re.MULTILINE)
        return {name: re.sub(r"\\(.)", r"\1", value) for name, value in pairs}


@contextmanager
def new_user(folder: Path, display: str) -> Iterator[Wine]:
    inherited = {name: os.environ[name] for name in ("WINEDEBUG", "WINEDLLOVERRIDES", "LC_ALL")}
    prefix = folder / "prefix"
    own = {"WINEPREFIX": str(prefix), "USER": USER, "DISPLAY": display}
    wine = Wine(user_environment(folder) | inherited | own)
    try:
        assert wine.run("wineboot", "--init") == 0
        shutil.copy(Path(os.environ["WINEPREFIX"]) / _STAND_IN, prefix / _STAND_IN)
        yield wine
    finally:
        subprocess.run(["wineserver", "--kill"], env=wine.environment)
