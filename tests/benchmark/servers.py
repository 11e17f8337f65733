"""Cases that go through the agent's tool and the HTTP route. Each times one preview."""

import http.client
import json
import subprocess
import time
from pathlib import Path

from desktop.processes import free_port, is_listening, running, wait_for
from dsh_rig import Json, memory
from support.vacuum import configure

from .meter import Bench, Sample


def _sample(start: float, pid: int) -> Sample:
    return Sample(time.perf_counter() - start, memory.mebibytes(pid, "VmHWM") or 0)


def _preview_everything(home: Path) -> None:
    configure(home, dryRun=True, maxFilesPerRun=100_000)


def tool(bench: Bench, home: Path) -> Sample:
    _preview_everything(home)
    command, pipe = bench.vacuum.command(home, "mcp"), subprocess.PIPE
    with subprocess.Popen(command, env=bench.vacuum.environment, stdin=pipe, stdout=pipe) as server:

        def send(method: str, **fields: object) -> None:
            assert server.stdin
            message = json.dumps({"jsonrpc": "2.0", "method": method, **fields})
            server.stdin.write(f"{message}\n".encode())
            server.stdin.flush()

        def ask(method: str, **params: object) -> Json:
            assert server.stdout
            send(method, id=method, params=params)
            result: Json = json.loads(server.stdout.readline())["result"]
            return result

        client = {"name": "benchmark", "version": "1"}
        ask("initialize", protocolVersion="2025-11-25", capabilities={}, clientInfo=client)
        send("notifications/initialized")
        start = time.perf_counter()
        result = ask("tools/call", name="clean_session_logs", arguments={})
        sample = _sample(start, server.pid)
    assert "wouldVacuum=0" not in (report := result["content"][0]["text"]), report
    assert not result.get("isError"), report
    return sample


def route(bench: Bench, home: Path) -> Sample:
    _preview_everything(home)
    port = free_port()
    command = bench.vacuum.command(home, "serve", "--port", str(port))
    with running(command, bench.vacuum.environment, subprocess.DEVNULL) as server:
        wait_for("the route", lambda: is_listening(port))
        connection = http.client.HTTPConnection("127.0.0.1", port)
        start = time.perf_counter()
        connection.request("POST", "/api/local/session-vacuum/run", "{}")
        response = connection.getresponse()
        report = response.read().decode()
        sample = _sample(start, server.pid)
    assert response.status == 200, report
    assert "wouldVacuum=0" not in report, report
    return sample
