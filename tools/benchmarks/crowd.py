"""The benchmarks crowd, crowd-memory and plaza, beside Colyseus.

A driver joins the clients over WebSocket. Client i sees those from i - reach to
i + reach. Each then sends a position five times a second. After the warm-up, and again at the end,
the driver prints how many updates and how many bytes of TCP payload have come. It exits with 0
only if every client has the last position of all whom it sees.
"""

import contextlib
import functools
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"
PEER_PACKAGES = ("@colyseus/core@0.16", "@colyseus/ws-transport@0.16", "@colyseus/schema@3", "ws@8")
ROUNDS = 3
UPDATES_A_SECOND = 5
LIFETIME_SECONDS = 600


@dataclass(frozen=True)
class Scene:
    """Strake's clients stand in rows of `width` cells, and see `sight` cells far."""

    clients: int
    reach: int
    width: int
    sight: int
    warm_up_seconds: int = 5
    seconds: int = 10

    def updates_due(self) -> int:
        pairs = sum(min(self.clients - 1, i + self.reach) - max(0, i - self.reach) + 1
                    for i in range(self.clients))
        return pairs * UPDATES_A_SECOND * self.seconds


CROWD = Scene(clients=1000, reach=25, width=1000, sight=25)
PLAZA = Scene(clients=1000, reach=1000, width=32, sight=32)

Figures = dict[str, float]
Process = subprocess.Popen[str]


@contextlib.contextmanager
def running(*command: object) -> Iterator[Process]:
    """The process is killed on the way out, or when it has run for too long."""
    environment = {**os.environ, "NODE_ENV": "production",
                   "NODE_PATH": str(BUILD / "benchmarks/colyseus/node_modules")}
    words = [str(word) for word in command]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, env=environment) as process:
        watchdog = threading.Timer(LIFETIME_SECONDS, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def discard_log(server: Process) -> None:
    # The pipe may be closed under this thread once the server has been killed.
    with contextlib.suppress(ValueError):
        for _ in server.stdout or []:
            pass


def ready_line(server: Process) -> str:
    """Goes on reading the server's log afterwards, so that the server never waits for that."""
    for line in server.stdout or []:
        if "ready" in line:
            threading.Thread(target=discard_log, args=[server], daemon=True).start()
            return line
    sys.exit(f"{server.args!r} did not start")


def cpu_seconds(process: Process) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process: Process) -> float:
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6


def drive(scene: Scene, server: Process, command: Sequence[object]) -> Figures:
    with running(*command, scene.reach, scene.warm_up_seconds, scene.seconds) as driver:
        marks = [(time.monotonic(), cpu_seconds(server), *map(int, line.split()))
                 for line in driver.stdout or []]
        if driver.wait() != 0:
            sys.exit(f"{driver.args!r} failed")
    elapsed, cpu, updates, size = (end - start for start, end in zip(*marks))
    return {"cores": cpu / elapsed, "MB": peak_megabytes(server),
            "bytes_per_update": size / updates, "delivered": updates / scene.updates_due()}


def run_ours(scene: Scene) -> Figures:
    with tempfile.TemporaryDirectory(prefix="strake-bench-") as name:
        folder = Path(name)
        height = -(-scene.clients // scene.width)
        rows = ("." * scene.width + "\n") * height
        (folder / "floor.map").write_text(
            f"type octile\nheight {height}\nwidth {scene.width}\nmap\n{rows}")
        (folder / "content.yaml").write_text(json.dumps({
            "floor": {"type": "map", "maps.grid": "floor.map"},
            "player": {"type": "critter", "maps.sight": scene.sight}}))
        (folder / "server.yaml").write_text(json.dumps({"modules": {
            "content": {"paths": ["content.yaml"]},
            "maps": {"generate": ["floor"]},
            "critters": {}, "items": {}, "replication": {},
            "networking": {"flush_ms": 50},
            "accounts": {"guests": True, "sign_ups_per_hour": 2 * scene.clients},
            "players": {"start_map": "floor"},
            "crowd": {"file": str(BUILD / "benchmarks/crowd.so")}}}))
        with running(BUILD / "bin/strake", "run", folder / "server.yaml", "--any-ports") as server:
            ready_line(server)
            driver = BUILD / "benchmarks/crowd-driver"
            return drive(scene, server, [driver, folder / "data", scene.clients, scene.width])


@functools.cache
def install_peer() -> None:
    folder = BUILD / "benchmarks/colyseus"
    if (folder / "node_modules/@colyseus/core").exists():
        return
    print(f"strake: installing {' '.join(PEER_PACKAGES)} into {folder}", file=sys.stderr)
    options = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
    command = ["npm", "install", "--prefix", str(folder), *options, *PEER_PACKAGES]
    if subprocess.run(command, stdout=sys.stderr, check=False).returncode != 0:
        sys.exit("npm could not install the peer")


def run_peer(scene: Scene) -> Figures:
    install_peer()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with running("node", HERE / "crowd_peer_server.js", scene.clients, scene.reach) as server:
        port = ready_line(server).split()[-1]
        return drive(scene, server, ["node", HERE / "crowd_peer_driver.js", port, scene.clients])


@functools.cache
def medians(scene: Scene) -> list[Figures]:
    """Ours, then the peer's."""
    rounds = [(run_ours(scene), run_peer(scene)) for _ in range(ROUNDS)]
    return [{key: statistics.median(run[key] for run in side) for key in side[0]}
            for side in zip(*rounds)]


@dataclass(frozen=True)
class Benchmark:
    scene: Scene
    unit: str
    target: float

    def measure(self) -> dict[str, Any]:
        ours, peer = medians(self.scene)
        further = {key: {"ours": round(ours[key], 2), "peer": round(peer[key], 2)}
                   for key in ("bytes_per_update", "delivered")}
        return {"ours": round(ours[self.unit], 2), "peer": round(peer[self.unit], 2),
                "ratio": round(peer[self.unit] / ours[self.unit], 2), "target": self.target,
                "unit": self.unit, "peer_name": "Colyseus", "also": further}


BENCHMARKS = {
    "crowd": Benchmark(CROWD, "cores", 4),
    "crowd-memory": Benchmark(CROWD, "MB", 4),
    "plaza": Benchmark(PLAZA, "cores", 1.5),
}
