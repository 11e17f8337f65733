"""An old DSH that the app cannot see, as in a container, has a session open while the tray runs."""

import json
import shutil
import subprocess

import pytest

from dsh_rig.hold import hold
from hosts.trials import CHAT, ROW_HOST, UNGUARDED, opens, path_of, turn_ends

from .processes import running, wait_for

_OWN_PROCESS_LIST = ["--pid", "--fork", "--mount-proc", "--kill-child"]


@pytest.fixture
def unshare():
    """The start of a command whose program sees no process but its own."""
    for privilege in ([], ["--user", "--map-current-user"]):
        command = ["unshare", *privilege, *_OWN_PROCESS_LIST]
        if shutil.which("unshare") and subprocess.run([*command, "true"]).returncode == 0:
            return command
    pytest.skip("this machine lets us make no process namespace")


def test_the_tray_does_not_renumber_a_log_that_an_unseen_host_writes(user, copied, vacuum, unshare):
    shutil.copytree(copied(ROW_HOST, CHAT), user.home)
    user.panel.offer_tray()
    tray = [*unshare, user.program, "--tray"]
    own = user.home / "dsh-session-vacuum"

    def evidence():
        state = own / "state.json"
        return state.exists() and json.loads(state.read_text()).get("unseenWriter")

    with hold(ROW_HOST, user.home, CHAT) as dsh:
        user.configure(startDelayMs=0, minChunkRows=0, minRatio=0)
        with running(tray, user.environment):
            wait_for("the first look", (own / "watch.json").exists)
            assert dsh.take_turn(CHAT)
            assert wait_for("the evidence", evidence)["session"] == CHAT

        # The person pauses for so long that the log counts as idle, and the app starts again.
        user.configure(startDelayMs=0, minChunkRows=0, minRatio=0, liveWindowMs=0)
        runs, written = len(user.journal("run-end")), path_of(user.home, CHAT).read_bytes()
        with running(tray, user.environment):
            wait_for("the next run", lambda: len(user.journal("run-end")) > runs)
            assert user.journal("file")[-1]["reason"] == "unseen-writer"
            assert path_of(user.home, CHAT).read_bytes() == written
            assert dsh.take_turn(CHAT)

    assert vacuum.clean(user.home, "--dry-run", UNGUARDED)[CHAT]["method"] == "slim"
    assert len(turn_ends(user.home, CHAT)) == 4
    assert opens(ROW_HOST, user.home, CHAT)
