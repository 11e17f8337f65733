"""Mistakes a cleaner could make, as edits to a log."""

from dsh_rig.logs import Log


def drop_message(log: Log) -> None:
    """Renumbers what follows, so the log still loads."""
    index = log.rows.index(log.of_type("assistant/message")[-1])
    del log.rows[index]
    for row in log.rows[index:]:
        row["seq"] -= 1


def edit_text(log: Log) -> None:
    log.of_type("user/message")[0]["data"]["content"][0]["text"] += "!"


def break_seq(log: Log) -> None:
    log.of_type("step/end")[0]["seq"] += 1


def zero_usage(log: Log) -> None:
    for row in log.of_type("assistant/message"):
        row["data"]["usage"] = dict.fromkeys(row["data"]["usage"], 0)


def wrong_seed_length(log: Log) -> None:
    """One event too many. After v0 the length is not in the header, but where end-seed stands."""
    if "seedLength" in log.header:
        log.header["seedLength"] += 1
        return
    at = log.rows.index(log.of_type("session/end-seed")[0])
    marker, following = log.rows[at : at + 2]
    marker["seq"], following["seq"] = following["seq"], marker["seq"]
    log.rows[at : at + 2] = following, marker


def stale_source_seq(log: Log) -> None:
    log.of_type("command/done")[0]["data"]["sourceEventSeq"] += 1


def stale_title_seq(log: Log) -> None:
    """Cites the first prompt in place of a later one."""
    first = log.of_type("user/message")[0]
    log.of_type("session/title")[-1]["data"]["messageSeqs"] = [first["seq"]]
