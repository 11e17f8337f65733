"""The .deb, unpacked into a folder of its own."""

import subprocess

import pytest

from support.vacuum import Vacuum, user_environment

from .downloads import VERSION, assert_carries_notices, assert_cleans_for_real_hosts, download


def output(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def usr(tmp_path_factory):
    root = tmp_path_factory.mktemp("root")
    output("dpkg-deb", "--extract", download(".deb"), root)
    return root / "usr"


def test_it_names_its_version_and_libraries():
    assert output("dpkg-deb", "--field", download(".deb"), "Version").strip() == VERSION
    depends = output("dpkg-deb", "--field", download(".deb"), "Depends")
    assert "libwebkit2gtk-4.1-0" in depends


def test_the_desktop_entry_is_valid_and_finds_its_program_and_icon(usr):
    entry = usr / "share/applications/dsh-vacuum-app.desktop"
    assert output("desktop-file-validate", entry) == ""
    keys = dict(line.split("=", 1) for line in entry.read_text().splitlines()[1:])
    assert VERSION in output(usr / "bin" / keys["Exec"], "--version")
    assert keys["Icon"] == keys["Exec"], "notifications name the icon after the program"
    assert len(list(usr.glob(f"share/icons/hicolor/*/apps/{keys['Icon']}.*"))) == 2


def test_it_carries_the_notices_of_its_dependencies(usr):
    assert_carries_notices(usr / "share/doc/dsh-vacuum")


def test_bash_completes_an_option(usr):
    script = """source "$1"; COMP_WORDS=(dsh-vacuum clean --dry) COMP_CWORD=2
        function=$(complete -p dsh-vacuum | grep -oP -- '-F \\K\\S+')
        "$function" dsh-vacuum --dry clean; echo "${COMPREPLY[@]}" """
    completions = usr / "share/bash-completion/completions/dsh-vacuum"
    assert output("bash", "-c", script, "bash", completions) == "--dry-run\n"


def test_the_command_line_cleans(usr, copied, tmp_path):
    vacuum = Vacuum([str(usr / "bin/dsh-vacuum")], user_environment(tmp_path))
    assert_cleans_for_real_hosts(vacuum, copied)
