"""`record`: have the real host write logs, then check on disk what it wrote."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from . import RigError
from .host import Host, HostError, running_host
from .logs import FRAGMENT_ROWS, Log, read_logs, session_dirs
from .mock import mock_model
from .paths import workspace_dir
from .prose import Prose
from .scenarios import SCENARIOS
from .stage import Script, Stage


@dataclass(frozen=True)
class Recording:
    version: str
    home: Path
    scenarios: list[str]
    rate: float
    turns: int | None = None
    seed: int = 1

    def session(self, scenario: str) -> str:
        return f"session-{scenario}-{self.seed}"


def available_scenarios(version: str) -> list[str]:
    return [name for name, scenario in SCENARIOS.items() if scenario.available_on(version)]


def record(job: Recording) -> bool:
    """Print one line per scenario; true if every scenario left its markers."""
    taken = session_dirs(job.home).keys() & {job.session(name) for name in job.scenarios}
    if taken:
        raise RigError(f"already recorded: {', '.join(sorted(taken))}; use another --seed")
    job.home.mkdir(parents=True, exist_ok=True)
    script = Script(job.seed)
    together = [name for name in job.scenarios if not SCENARIOS[name].kills_host]
    alone = [[name] for name in job.scenarios if SCENARIOS[name].kills_host]
    failures: dict[str, str] = {}
    with mock_model(script, job.rate) as url:
        for names in filter(None, [together, *alone]):
            with running_host(job.version, job.home, url) as host:
                failures |= _play_all(job, names, host, script)
    logs = read_logs(job.home)
    produced = [_report(name, job.session(name), logs, failures) for name in job.scenarios]
    return all(produced)


def _play_all(job: Recording, names: list[str], host: Host, script: Script) -> dict[str, str]:
    pool = ThreadPoolExecutor(len(names))
    plays = {name: pool.submit(_play, job, name, host, script) for name in names}
    pool.shutdown(wait=False)
    return {name: failure for name, play in plays.items() if (failure := play.result())}


def _play(job: Recording, name: str, host: Host, script: Script) -> str | None:
    scenario, session = SCENARIOS[name], job.session(name)
    stage = Stage(host, session, Prose(session), script.queues[session])
    try:
        host.call("create", session=session, cwd=str(workspace_dir()))
        for _ in range(job.turns or scenario.opening_turns):
            stage.turn(prompt=scenario.opening_prompt)
        scenario.play(stage)
        if not scenario.kills_host:
            stage.do("close")
    except HostError as error:
        return str(error)
    return None


def _report(name: str, session: str, logs: list[Log], failures: dict[str, str]) -> bool:
    own = [log for log in logs if log.header["id"] == session]
    children = [log for log in logs if log.header.get("parentSession") == session]
    found = {m.__name__: bool(own) and m(own[0], children) for m in SCENARIOS[name].markers}
    produced = all(found.values()) and name not in failures
    marks = " ".join(f"{'+' if seen else '-'}{marker}" for marker, seen in found.items())
    print(f"{name:<11} {'produced' if produced else 'NOT PRODUCED'}  {marks}")
    if name in failures:
        print(f"    host error: {failures[name]}")
    for log in own + children:
        print(
            f"    {log.header['id']}: v{log.header['version']}, {log.path.stat().st_size} bytes, "
            f"{log.frames} frames, {len(log.rows)} rows, "
            f"{len(log.of_type(*FRAGMENT_ROWS))} fragment rows, {log.streamed_tokens()} deltas"
        )
    return produced
