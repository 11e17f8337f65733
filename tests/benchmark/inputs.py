"""The homes that are measured. Each is made once and kept."""

import os
import shutil
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path

import zstandard

from dsh_rig.install import HOSTS
from dsh_rig.logs import encode_frames
from dsh_rig.record import Recording, available_scenarios, record
from support.vacuum import lower_thresholds

from .baseline import logs_of, text_of
from .synth import Recipe, write_home

# Enough to pass the default thresholds at any scale.
_LEAST_TOKENS = 20_000


@dataclass(frozen=True)
class Synthetic:
    summary: str
    recipe: Recipe
    reshape: Callable[[Path], None] | None = None

    def write(self, home: Path, scale: float) -> None:
        recipe = replace(
            self.recipe,
            tokens=max(_LEAST_TOKENS, round(self.recipe.tokens * scale)),
            sessions=max(1, round(self.recipe.sessions * scale)),
            first_result_bytes=round(self.recipe.first_result_bytes * scale),
            compact_at=round(self.recipe.compact_at * min(1, scale)),
        )
        write_home(home, recipe)
        if self.reshape:
            for log in logs_of(home):
                self.reshape(log)


@dataclass(frozen=True)
class Recorded:
    host: str

    @property
    def summary(self) -> str:
        return f"every scenario, recorded by DSH {self.host}, with thresholds at their lowest"

    def write(self, home: Path, scale: float) -> None:
        job = Recording(self.host, home, available_scenarios(self.host), rate=200 / scale)
        with redirect_stdout(sys.stderr):
            assert record(job), f"host {self.host} did not play every scenario"
        lower_thresholds(home)


def _into_one_frame(log: Path) -> None:
    blocks, draft = text_of(log), log.with_name("draft")
    header, start = next(blocks).split(b"\n", 1)
    with draft.open("wb") as file:
        file.write(encode_frames(header + b"\n"))
        with zstandard.ZstdCompressor(write_checksum=True).stream_writer(file) as body:
            body.write(start)
            for block in blocks:
                body.write(block)
    shutil.copystat(log, draft)
    draft.replace(log)


def _into_plain_text(log: Path) -> None:
    plain = log.with_suffix("")
    with plain.open("wb") as file:
        file.writelines(text_of(log))
    shutil.copystat(log, plain)
    log.unlink()


_REPORTED = 8_400_000
_SUBAGENTS = Recipe(6_000_000, 500, compact_at=680_000, subagent_share=0.8, refused_share=0.5)

INPUTS: dict[str, Synthetic | Recorded] = {
    # First, so that the others are made beside it.
    "tenfold": Synthetic("one v0 log of 84 million events", Recipe(10 * _REPORTED)),
    "v0": Synthetic("one v0 log of 8.4 million events", Recipe(_REPORTED)),
    "v4": Synthetic("the same in format v4", Recipe(_REPORTED, version=4)),
    "v4-compacted": Synthetic(
        "the same with compactions and file reads", Recipe(_REPORTED, version=4, compact_at=680_000)
    ),
    "subagents": Synthetic(
        "500 v0 logs, four in five of subagents, half of which a current DSH refuses",
        _SUBAGENTS,
    ),
    "subagents-tenfold": Synthetic(
        "ten times as many", replace(_SUBAGENTS, tokens=60_000_000, sessions=5_000)
    ),
    "v0-many": Synthetic("500 v0 logs, 6 million tokens", Recipe(6_000_000, 500)),
    "v4-many": Synthetic("the same in format v4", Recipe(6_000_000, 500, version=4)),
    "small": Synthetic("10,000 v4 logs, 12 million tokens", Recipe(12_000_000, 10_000, version=4)),
    "frame-per-token": Synthetic("a million frames", Recipe(1_000_000, frame_per_token=True)),
    "one-frame": Synthetic("v0, its body in one frame", Recipe(_REPORTED), _into_one_frame),
    "plain": Synthetic("600 MB, not compressed", Recipe(14_300_000), _into_plain_text),
    "long-line": Synthetic(
        "a tool result of 50 MB", Recipe(1_000_000, first_result_bytes=50_000_000)
    ),
    "long-reply": Synthetic(
        "one reply of 200,000 tokens", Recipe(200_000, tokens_per_turn=200_000, most_steps=1)
    ),
    "repack": Synthetic("v0, ending in a plugin's event", Recipe(_REPORTED, plugin_event=True)),
    **{f"dsh-{host}": Recorded(host) for host in HOSTS},
    "5000": Synthetic("5,000 v4 logs", Recipe(6_000_000, 5_000, version=4)),
    "v0-2m": Synthetic("2 million tokens in v0", Recipe(2_000_000)),
    "v4-2m": Synthetic("2 million tokens in v4", Recipe(2_000_000, version=4)),
}


def inputs_dir() -> Path:
    return Path(os.environ["DSH_VACUUM_INPUTS"])


def ensure_input(name: str, scale: float) -> Path:
    home = inputs_dir() / f"{name}@{scale:g}"
    if not home.exists():
        print(f"making the input {name}", file=sys.stderr)
        draft = home.with_name(f"draft-{home.name}")
        shutil.rmtree(draft, ignore_errors=True)
        INPUTS[name].write(draft, scale)
        draft.rename(home)
    return home
