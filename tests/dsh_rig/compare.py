"""`compare`: does the host make the same of two homes?"""

import json
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

from . import Json, RigError
from .observe import observe

_ABSENT = "<absent>"
_SHOWN_PER_SESSION = 6
# What explains a difference best comes first.
_ORDER = ("loaded", "error", "listed", "appended", "reloaded", "inherited", "requests", "derived")


@dataclass(frozen=True)
class Comparison:
    same: list[str]
    different: dict[str, list[str]]  # session -> one line per difference
    fail_alike: dict[str, str]  # session -> why the host can use it in neither home

    def __str__(self) -> str:
        lines = []
        for session, found in self.different.items():
            lines.append(f"{session}: {len(found)} difference(s)")
            lines += (f"    {line}" for line in found[:_SHOWN_PER_SESSION])
        lines += (f"{session}: fails alike: {why}" for session, why in self.fail_alike.items())
        same, different, alike = map(len, (self.same, self.different, self.fail_alike))
        return "\n".join([*lines, f"{same} same, {different} different, {alike} fail alike"])


def compare(version: str, before: Path, after: Path) -> Comparison:
    with ThreadPoolExecutor(2) as pool:
        old, new = pool.map(lambda home: observe(version, home)["sessions"], (before, after))
    different = _differences(old, new)
    equal = {session: seen for session, seen in old.items() if session not in different}
    same = [session for session, seen in equal.items() if seen["reloaded"]]
    if not same and not different:
        raise RigError(f"host {version} can use no session of either home; nothing was compared")
    fail_alike = {
        session: str(seen.get("error") or seen.get("probeTurn"))
        for session, seen in equal.items()
        if not seen["reloaded"]
    }
    return Comparison(same, different, fail_alike)


def _differences(old: Json, new: Json) -> dict[str, list[str]]:
    found = {}
    for session in sorted(old.keys() | new.keys()):
        if session not in old or session not in new:
            found[session] = [f"only in {'BEFORE' if session in old else 'AFTER'}"]
        elif lines := list(_walk("", old[session], new[session])):
            found[session] = lines
    return found


def _walk(path: str, old: Any, new: Any) -> Iterator[str]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        keys = old.keys() | new.keys()
        for key in [key for key in _ORDER if key in keys] + sorted(keys - set(_ORDER)):
            child = f"{path}.{key}" if path else key
            yield from _walk(child, old.get(key, _ABSENT), new.get(key, _ABSENT))
    elif isinstance(old, list) and isinstance(new, list):
        resized = len(old) != len(new)
        if resized:
            yield f"{path}: {len(old)} items != {len(new)} items"
        for index, pair in enumerate(zip(old, new, strict=False)):
            lines = list(_walk(f"{path}.{index}", pair[0], pair[1]))
            yield from lines
            if lines and resized:  # the rest is merely shifted
                return
    elif not _same_error(path, old, new):
        yield f"{path}: {_excerpts(old, new)}"


def _same_error(path: str, old: Any, new: Any) -> bool:
    """The host's errors quote sequence numbers, which a cleaner is expected to change."""
    if path not in ("error", "browsed.error"):
        return False
    return re.sub(r"\d+", "0", old) == re.sub(r"\d+", "0", new)


def _excerpts(old: Any, new: Any) -> str:
    texts = [json.dumps(value, ensure_ascii=False, sort_keys=True) for value in (old, new)]
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(*texts, strict=False))
    start = max(0, len(list(shared)) - 30)
    end = start + 200
    cut = (f"{'…' * (start > 0)}{text[start:end]}{'…' * (len(text) > end)}" for text in texts)
    return " != ".join(cut)
