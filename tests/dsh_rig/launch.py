"""Command line, environment and configuration that keep a host offline and under control."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from . import Json
from .install import ensure_runtime
from .paths import workspace_dir

_DRIVER = Path(__file__).resolve().parent / "plugin" / "driver.mjs"

# Profile rows that report usage, upload logs or can reach the network.
_ONLINE_ROWS = (
    "session-telemetry-otel",
    "session-log-deepseek",
    "plugin-package-inventory-deepseek",
    "llm-pi-ai",
    "web-search-deepseek",
    "web-fetch-http",
    "tool-web",
)
_ONLINE_ROWS_SINCE_0_2 = (
    "otel",
    "remote-access",
    "typert-gateway",
    "plugin-manager",
    "deepseek-account",
    "llm-deepseek-account",
    "web-deepseek-api",
)


def prepare(
    version: str, home: Path, scratch: Path, model_url: str, plugins: Sequence[str] = ()
) -> tuple[list[str], Json]:
    """Return argv and environment for one run.

    DSH_HOME is always a fresh folder, and only the stores are pointed at `home`. Whatever
    settings, credentials or plugins `home` holds are therefore never loaded. `plugins` names
    more of DSH's own packages to load, without their `dsh-`.
    """
    for name in ("dsh", "user", "tmp"):
        (scratch / name).mkdir()
    if (home / "attachments").is_dir():
        (scratch / "dsh" / "attachments").symlink_to(home / "attachments")
    env = {
        "PATH": os.defpath,
        "LANG": "C.UTF-8",
        "TZ": "UTC",
        "HOME": str(scratch / "user"),
        "TMPDIR": str(scratch / "tmp"),
        "DSH_HOME": str(scratch / "dsh"),
        "DSH_TELEMETRY_DISABLED": "1",
        "DSH_PRIMARY_RUNTIME": "",
        "DEEPSEEK_API_KEY": "mock",
        "DEEPSEEK_BASE_URL": model_url,
        "DEEPSEEK_SEARCH_BASE_URL": model_url,
    }
    runtime = str(ensure_runtime(version))
    config = scratch / "rig.yml"  # JSON is YAML
    if version.startswith("0.1.0"):
        config.write_text(json.dumps(_whole_config(home)))
        return [runtime, str(config)], env
    config.write_text(json.dumps(_profile_patch(version, home, plugins)))
    return [runtime, "--profile", "sdk", "--patch", str(config)], env


def _row(package: str, **config: object) -> Json:
    return {"id": package, "name": f"@deepseek-ai/dsh-{package}", "config": config}


def _driver_row() -> Json:
    return {"id": "dsh-rig-driver", "name": _DRIVER.as_uri()}


def _profile_patch(version: str, home: Path, plugins: Sequence[str]) -> list[Json]:
    """The stock `sdk` profile, plus the titles and statistics of the `web` profile."""
    early = version.startswith("0.1.")
    off = _ONLINE_ROWS + (() if early else _ONLINE_ROWS_SINCE_0_2)
    return [
        *({"id": row, "disabled": True} for row in (*off, "sdk-jsonrpc-server")),
        {"id": "session-title-llm", "disabled": early},  # 0.1.x runtimes lack a package it needs
        {"id": "session-persistence-jsonl", "config": {"root": str(home / "sessions")}},
        {"id": "storage-json", "config": {"root": str(home / "storages")}},
        {"id": "spill-local", "config": {"root": str(workspace_dir() / ".spill")}},
        {
            "insert": [
                _row("session-stats"),
                _row("session-turn-outline"),
                *map(_row, plugins),
                _driver_row(),
            ]
        },
    ]


def _whole_config(home: Path) -> list[Json]:
    """0.1.0 has no profiles: list the plugins, as far as its runtime bundles them."""
    cwd = str(workspace_dir())
    fork = _row("tool-subagent", provider="fork", toolName="subagent_fork")
    return [
        _row("agent-spine-demo", workspaceContext={"maxBytes": 65536}),
        _row("llm-deepseek"),
        _row("session-persistence-jsonl", root=str(home / "sessions")),
        _row("session-checkpoint-policy"),
        _row("session-projection"),
        _row("subprocess-local"),
        _row("bash-local", cwd=cwd),
        _row("fs-local", cwd=cwd),
        _row("tool-fs"),
        _row("tool-todo", allowParallelInProgress=True),
        _row("token-meter"),
        _row("compaction-basic"),
        _row("compaction-tool-result-pruner"),
        _row("subagent"),
        _row("subagent-spawn-in-process", providerName="spawn"),
        _row("subagent-fork-in-process", providerName="fork"),
        _row("tool-subagent", provider="spawn", toolName="subagent"),
        {**fork, "id": "tool-subagent-fork"},
        _driver_row(),
    ]
