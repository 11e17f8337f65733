"""The installer and the portable zip, under Wine."""

import re
import shutil
import zipfile

import pytest

from desktop.processes import wait_for
from desktop.screen import Screen, screen
from hosts.trials import CHAT, ROW_HOST, path_of
from support.vacuum import Vacuum, configure

from .downloads import VERSION, assert_carries_notices, assert_cleans_for_real_hosts, download
from .resources import MANIFEST, resource
from .wine import USER, new_user

FILES = {
    "DEPENDENCIES.txt",
    "LICENSE.txt",
    "WebView2Loader.dll",
    "dsh-vacuum-app.exe",
    "dsh-vacuum.exe",
}
FOLDER = rf"C:\users\{USER}\AppData\Local\Programs\DSH Vacuum"
RUN = r"Software\Microsoft\Windows\CurrentVersion\Run"
UNINSTALL = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\DSH Vacuum"
TOASTS = r"Software\Classes\AppUserModelId\app.dsh-vacuum.desktop"
ABORTED = 2


@pytest.fixture
def wine(tmp_path):
    with screen(tmp_path) as shown, new_user(tmp_path, shown.display) as user:
        yield user


def install(wine):
    assert wine.run(download("installer.exe"), "/S") == 0
    return wine.profile / "AppData/Local/Programs/DSH Vacuum"


def shortcuts(wine):
    return list((wine.profile / "AppData").rglob("DSH Vacuum.lnk"))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def give_home(wine, copied):
    """A home at the default place, which the app cleans as soon as it starts."""
    home = shutil.copytree(copied("0.2.1rc2", CHAT), wine.profile / ".dsh")
    configure(home, startDelayMs=0, liveWindowMs=0, minChunkRows=0)
    return home


@pytest.mark.parametrize("ending", ["installer.exe", "portable.zip"])
def test_a_download_is_at_most_10_mb(ending):
    assert download(ending).stat().st_size <= 10_000_000


def test_the_zip_says_to_extract_it_first():
    archive = zipfile.ZipFile(download("portable.zip"))
    note = archive.read("Extract first - 请先解压.txt").decode()
    assert "dsh-vacuum-app.exe" in note
    assert "全部解压缩" in note


def test_the_app_holds_its_manifest():
    """Without it Windows loads old common controls, and the app does not start."""
    program = zipfile.ZipFile(download("portable.zip")).read("DSH Vacuum/dsh-vacuum-app.exe")
    assert re.search(rb'Common-Controls"\s+version="6\.0', resource(program, MANIFEST))


def test_the_portable_command_line_cleans(wine, copied, tmp_path):
    zipfile.ZipFile(download("portable.zip")).extractall(tmp_path)
    folder = tmp_path / "DSH Vacuum"

    assert {path.name for path in folder.iterdir()} == FILES
    assert_carries_notices(folder)
    vacuum = Vacuum(["wine", str(folder / "dsh-vacuum.exe")], wine.environment)
    assert_cleans_for_real_hosts(vacuum, copied)


def test_the_installer_registers_the_app_and_uninstalling_leaves_only_the_home(wine, copied):
    home = shutil.copytree(copied(ROW_HOST, CHAT), wine.profile / ".dsh")
    before = contents(home)

    folder = install(wine)

    assert {path.name for path in folder.iterdir()} == FILES | {"icon.ico", "uninstall.exe"}
    assert len(shortcuts(wine)) == 1
    assert wine.values(RUN)["DSH Vacuum"] == rf'"{FOLDER}\dsh-vacuum-app.exe" --tray'
    assert wine.values(TOASTS)["DisplayName"] == "DSH Vacuum"
    entry = wine.values(UNINSTALL)
    assert entry["DisplayVersion"] == VERSION
    assert entry["UninstallString"] == rf'"{FOLDER}\uninstall.exe"'

    webview = wine.profile / "AppData/Local/app.dsh-vacuum.desktop"
    (webview / "EBWebView/Default").mkdir(parents=True)
    (webview / "EBWebView/Default/Preferences").write_text("{}")

    # The uninstaller copies itself away and returns at once. Its last act removes its entry.
    assert wine.run(folder / "uninstall.exe", "/S") == 0
    wait_for("the uninstaller", lambda: not wine.values(UNINSTALL))

    assert not folder.exists()
    assert not webview.exists()
    assert shortcuts(wine) == []
    assert "DSH Vacuum" not in wine.values(RUN)
    assert wine.values(TOASTS) == {}
    assert contents(home) == before


def test_the_uninstaller_asks_first_if_backups_remain(wine, copied):
    folder, home = install(wine), give_home(wine, copied)
    assert wine.run(folder / "dsh-vacuum.exe", "clean") == 0
    before, shown = contents(home), Screen(wine.environment["DISPLAY"])

    # With `_?=` it runs in place, so that we see how it ends.
    uninstaller = wine.start_raw(rf'"{FOLDER}\uninstall.exe" _?={FOLDER}')

    def has_declined():
        # "No" is the default answer. On the uninstaller's first page this key would uninstall.
        shown.xdotool("key", "Return")
        return uninstaller.poll() is not None

    wait_for("the question to be answered", has_declined)
    assert uninstaller.returncode == ABORTED
    assert (folder / "dsh-vacuum.exe").exists()

    assert wine.run(folder / "uninstall.exe", "/S") == 0
    wait_for("the uninstaller", lambda: not wine.values(UNINSTALL))
    assert contents(home) == before


def test_the_tray_cleans_without_webview_and_an_upgrade_replaces_running_programs(wine, copied):
    folder, home = install(wine), give_home(wine, copied)
    log = path_of(home, CHAT)
    assert wine.run("reg", "delete", f"HKCU\\{RUN}", "/v", "DSH Vacuum", "/f") == 0
    programs = {path: path.read_bytes() for path in folder.glob("dsh-vacuum*.exe")}
    for path, program in programs.items():
        path.write_bytes(program + b"an earlier version")
    tool = wine.start(folder / "dsh-vacuum.exe", "mcp")
    app = wine.start(folder / "dsh-vacuum-app.exe", "--tray")
    wait_for("the first clean", log.with_name(f"{log.name}.orig").exists)

    install(wine)

    assert app.wait(60) == 0
    assert tool.poll() is None
    assert all(path.read_bytes() == program for path, program in programs.items())
    assert "DSH Vacuum" not in wine.values(RUN)
    journal = home / "logs" / "session-vacuum.jsonl"
    wait_for("the new copy's run", lambda: journal.read_text().count('"boot"') >= 2)
