"""The comparison that the other proofs rest on notices each mistake a cleaner could make."""

import pytest

from dsh_rig.compare import compare
from dsh_rig.logs import read_logs, write_log

from . import mistakes
from .trials import ROW_HOST, STREAM_HOST, child_of

# Session -> the mistake made in it, and where the difference must show.
MISTAKES = {
    "session-tools-1": (mistakes.drop_message, "requests"),
    "session-max-tokens-1": (mistakes.edit_text, "requests"),
    "session-chat-1": (mistakes.break_seq, "loaded"),
    "session-retry-1": (mistakes.zero_usage, "derived.tokenUsage"),
    "session-command-1": (mistakes.stale_source_seq, "transcript"),
    "session-late-title-1": (mistakes.stale_title_seq, "transcript"),
}
HARMLESS = "session-backward-1"


@pytest.mark.parametrize("host", [ROW_HOST, STREAM_HOST])
def test_compare_notices_mistakes_and_accepts_new_frames(host, recorded, copied):
    cases = dict(MISTAKES)
    cases[child_of(recorded(host), "session-fork-1")] = (mistakes.wrong_seed_length, "inherited")
    before, after = (copied(host, HARMLESS, *cases) for _ in range(2))
    for log in read_logs(after):
        if log.header["id"] != HARMLESS:
            cases[log.header["id"]][0](log)
        write_log(log)

    comparison = compare(host, before, after)

    assert comparison.same == [HARMLESS]
    for session, (_, path) in cases.items():
        assert any(line.startswith(path) for line in comparison.different[session]), session
