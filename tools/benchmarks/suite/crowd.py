"""The benchmarks crowd, crowd-memory and plaza, beside Colyseus, and the reports on that crowd.

A driver joins the clients over WebSocket. Client i sees those from i - reach to
i + reach. Each then sends a position five times a second. After the warm-up, and again at the end,
the driver prints how many updates and how many bytes of TCP payload have come; ours adds the
longest gap between one client's updates, in microseconds. It exits with 0 only if every client has
the last position of all whom it sees.
"""

import functools
import json
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from harness import (BUILD, HERE, Process, Report, Result, Server, compared, cpu_seconds,
                     own_module, ready_line, reported, resident_bytes, rounded, rounds, running,
                     scratch_folder, server_in, write_open_map)

PEER_PACKAGES = ("@colyseus/core@0.16", "@colyseus/ws-transport@0.16", "@colyseus/schema@3", "ws@8")
PEER_FOLDER = BUILD / "benchmarks/colyseus"
PEER_ENVIRONMENT = {"NODE_ENV": "production", "NODE_PATH": str(PEER_FOLDER / "node_modules")}
ROUNDS = 3
SWAPS = 5
UPDATES_A_SECOND = 5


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


def drive(scene: Scene, server: Process, command: Sequence[object],
          meanwhile: Callable[[], None] = lambda: None) -> Figures:
    def mark(driver: Process) -> list[float]:
        line = next(iter(driver.stdout or []), "") or sys.exit(f"{driver.args!r} failed")
        return [time.monotonic(), cpu_seconds(server), *map(int, line.split())]

    empty = resident_bytes(server)
    with running(*command, scene.reach, scene.warm_up_seconds, scene.seconds,
                 environment=PEER_ENVIRONMENT) as driver:
        first = mark(driver)
        full = resident_bytes(server)
        meanwhile()
        last = mark(driver)
        if driver.wait() != 0:
            sys.exit(f"{driver.args!r} failed")
    elapsed, cpu, updates, size = (end - start for start, end in zip(first[:4], last))
    return {"cores": cpu / elapsed, "MB": resident_bytes(server, peak=True) / 1e6,
            "bytes_per_player": (full - empty) / scene.clients,
            "bytes_per_update": size / updates, "delivered": updates / scene.updates_due(),
            **{"gap_ms": gap / 1000 for gap in last[4:]}}


def swap_networking(server: Server, scene: Scene) -> None:
    end = time.monotonic() + scene.seconds
    for _ in range(SWAPS):
        time.sleep(scene.seconds / SWAPS / 2)
        server.admin("modules.reload", "networking")
    if time.monotonic() > end:
        sys.exit("the swaps outlasted the measured time")


def run_ours(scene: Scene, meanwhile: Callable[[Server, Scene], None] = lambda *_: None) -> Figures:
    with scratch_folder() as folder:
        write_open_map(folder / "floor.map", scene.width, -(-scene.clients // scene.width))
        (folder / "content.yaml").write_text(json.dumps({
            "floor": {"type": "map", "maps.grid": "floor.map"},
            "player": {"type": "critter", "maps.sight": scene.sight}}))
        config = {"modules": {
            "content": {"paths": ["content.yaml"]},
            "maps": {"generate": ["floor"]},
            "critters": {}, "items": {}, "replication": {},
            "networking": {"flush_ms": 50},
            "accounts": {"guests": True, "sign_ups_per_hour": 2 * scene.clients},
            "players": {"start_map": "floor"},
            **own_module("crowd")}}
        with server_in(folder, config) as server:
            driver = BUILD / "benchmarks/crowd-driver"
            return drive(scene, server.process, [driver, server.data, scene.clients, scene.width],
                         lambda: meanwhile(server, scene))


@functools.cache
def install_peer() -> None:
    if (PEER_FOLDER / "node_modules/@colyseus/core").exists():
        return
    print(f"strake: installing {' '.join(PEER_PACKAGES)} into {PEER_FOLDER}", file=sys.stderr)
    options = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
    command = ["npm", "install", "--prefix", str(PEER_FOLDER), *options, *PEER_PACKAGES]
    if subprocess.run(command, stdout=sys.stderr, check=False).returncode != 0:
        sys.exit("npm could not install the peer")


def run_peer(scene: Scene) -> Figures:
    install_peer()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with running("node", HERE / "crowd_peer_server.js", scene.clients, scene.reach,
                 environment=PEER_ENVIRONMENT) as server:
        port = ready_line(server).split()[-1]
        return drive(scene, server, ["node", HERE / "crowd_peer_driver.js", port, scene.clients])


@functools.cache
def our_round(scene: Scene, _number: int) -> Figures:
    """Several rows read the same run."""
    return run_ours(scene)


@functools.cache
def medians(scene: Scene) -> list[Figures]:
    """Ours, then the peer's."""
    pairs = [(our_round(scene, number), run_peer(scene)) for number in rounds(ROUNDS)]
    return [{key: statistics.median(run[key] for run in side) for key in side[0]}
            for side in zip(*pairs)]


@dataclass(frozen=True)
class Benchmark:
    scene: Scene
    unit: str
    target: float

    def measure(self) -> Result:
        ours, peer = medians(self.scene)
        also = {key: {"ours": rounded(ours[key]), "peer": rounded(peer[key])}
                for key in ("bytes_per_update", "delivered")}
        return compared(ours[self.unit], peer[self.unit], unit=self.unit, peer_name="Colyseus",
                        target=self.target, less_is_better=True, also=also)


class SwapGap:
    def measure(self) -> Result:
        return reported(run_ours(CROWD, swap_networking)["gap_ms"], unit="ms",
                        also={"without_swaps": rounded(our_round(CROWD, 0)["gap_ms"])})


ROWS = {
    "crowd": Benchmark(CROWD, "cores", 4),
    "crowd-memory": Benchmark(CROWD, "MB", 4),
    "plaza": Benchmark(PLAZA, "cores", 1.5),
    "bytes-per-player": Report(lambda: our_round(CROWD, 0)["bytes_per_player"], "bytes"),
    "bytes-per-update": Report(lambda: our_round(CROWD, 0)["bytes_per_update"], "bytes", aim=10),
    "swap-gap": SwapGap(),
}
