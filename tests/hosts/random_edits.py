"""One random edit of a recorded log: a key or an event is missing, extra, repeated or moved."""

import copy
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from dsh_rig import Json
from dsh_rig.logs import Log

from .rows import renumber

Edit = Callable[[list[Json], Random], str]

# A tool's parameters are a large tree that nothing reads, and would take most of the edits.
_OPAQUE_KEYS = ("parameters",)


def _pick(rows: list[Json], random: Random) -> int:
    """The place of a row. Each type is as likely as any other, so rare ones are edited too."""
    kind = random.choice(sorted({row["type"] for row in rows}))
    return random.choice([place for place, row in enumerate(rows) if row["type"] == kind])


def _objects(value: Any, path: str = "") -> Iterator[tuple[str, Json]]:
    if isinstance(value, dict):
        yield path, value
        for key, inner in value.items():
            if key not in _OPAQUE_KEYS:
                yield from _objects(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from _objects(inner, f"{path}[]")


def _pick_object(row: Json, random: Random) -> tuple[str, Json]:
    objects = [(path, value) for path, value in _objects(row) if value]
    wanted = random.choice(sorted({path for path, _ in objects}))
    return row["type"] + wanted, random.choice([it for path, it in objects if path == wanted])


def _missing_key(rows: list[Json], random: Random) -> str:
    path, holder = _pick_object(rows[_pick(rows, random)], random)
    # Without these a line is no event at all, which is damage of another kind.
    framing = ("type", "seq", "time", "seq0", "time0") if "data" in holder else ()
    key = random.choice([key for key in holder if key not in framing])
    del holder[key]
    return f"no {path}.{key}"


def _extra_key(rows: list[Json], random: Random) -> str:
    path, holder = _pick_object(rows[_pick(rows, random)], random)
    holder["kettle"] = "on"
    return f"extra key in {path}"


def _missing_event(rows: list[Json], random: Random) -> str:
    return f"no {rows.pop(_pick(rows, random))['type']}"


def _extra_event(rows: list[Json], random: Random) -> str:
    place = random.randrange(len(rows) + 1)
    if random.random() < 0.3:
        flag = random.choice([{}, {"ignorable": True}])
        row = {"type": "kettle/usage", "seq": -1, "time": 1, "data": {}, **flag}
    else:
        row = copy.deepcopy(rows[_pick(rows, random)])
    rows.insert(place, row)
    return f"extra {row['type']} at {place}"


def _repeated_event(rows: list[Json], random: Random) -> str:
    place = _pick(rows, random)
    rows.insert(place, copy.deepcopy(rows[place]))
    return f"repeated {rows[place]['type']} at {place}"


def _moved_event(rows: list[Json], random: Random) -> str:
    place = _pick(rows, random)
    distance = random.choice([-8, -3, -2, -1, 1, 2, 3, 8])
    row = rows.pop(place)
    rows.insert(max(place + distance, 0), row)
    return f"{row['type']} at {place} moved by {distance}"


_KEY_EDITS: list[Edit] = [_missing_key, _extra_key]
_EVENT_EDITS: list[Edit] = [_missing_event, _extra_event, _repeated_event, _moved_event]


def edit_at_random(log: Log, random: Random) -> str:
    """Changes `log`, keeps its seqs unbroken, and says what it did."""
    if random.random() < 0.5:
        return random.choice(_KEY_EDITS)(log.rows, random)
    description = random.choice(_EVENT_EDITS)(log.rows, random)
    renumber(log)
    return description
