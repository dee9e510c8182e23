"""Runs each benchmark on the real server and on its peer in turn, and prints medians."""

import argparse
import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import crowd

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"
ROUNDS = 15
PAIRS = 64
HITS = 100_000
SWAPS = 11
MOVES = 250
BATCHES = 500
TIMEOUT_SECONDS = 600
DATA = Path(os.environ.get("STRAKE_TEST_DATA") or HERE.parents[2] / "shared/data").resolve()

Admin = Callable[..., Any]


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
    if done.returncode != 0:
        sys.exit(f"{' '.join(words)} failed: {done.stdout}{done.stderr}")
    return done.stdout


@contextlib.contextmanager
def server_in(folder: str, workers: int, module: str, needs: dict[str, Any]) -> Iterator[Admin]:
    """Ends as a crash does. `needs` gives the other modules' settings."""
    config = Path(folder, "server.yaml")
    modules = {**needs, module: {"file": str(BUILD / f"benchmarks/{module}.so")}}
    config.write_text(json.dumps({"workers": workers, "modules": modules}))

    def admin(*words: object) -> Any:
        console = BUILD / "bin/strakectl"
        return json.loads(output_of(console, "--data", f"{folder}/data", "--json", *words))

    command = [BUILD / "bin/strake", "run", config]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            if not any("ready" in line for line in process.stdout or []):
                sys.exit("the server did not start")
            yield admin
        finally:
            process.kill()


@contextlib.contextmanager
def server(workers: int, module: str = "rally", needs: tuple[str, ...] = ()) -> Iterator[Admin]:
    with tempfile.TemporaryDirectory(prefix="strake-bench-") as folder:
        with server_in(folder, workers, module, {name: {} for name in needs}) as admin:
            yield admin


def erlang(schedulers: int, function: str, *arguments: int) -> float:
    with tempfile.TemporaryDirectory(prefix="strake-bench-") as folder:
        output_of("erlc", "-o", folder, HERE / "rally.erl")
        options = ["+S", schedulers, "-noshell", "-pa", folder]
        return float(output_of("erl", *options, "-run", "rally", function, *arguments))


def jobs_a_second(workers: int) -> float:
    with server(workers) as admin:
        return float(admin("rally.play", PAIRS, HITS))


def swap_pause(entities: int) -> float:
    """The median of many swaps, in microseconds, with both workers saturated."""
    with server(2) as admin:
        admin("rally.crowd", entities)
        pauses = [admin("modules.reload", "rally")["pause_us"] for _ in range(SWAPS)]
        status = admin("status")
        runs = next(row["jobs"] for row in admin("jobs.usage") if row["handler"] == "rally.fidget")
        if status["entities"] <= entities or status["jobs"]["ready"] < entities * 0.9:
            sys.exit(f"the entities were not all busy: {status}")
        if runs < entities:
            sys.exit(f"only {runs} jobs ran")
        return float(statistics.median(pauses))


def path_maps() -> list[Path]:
    return sorted(DATA.glob("movingai/*.map"))


def our_paths() -> float:
    with server(1, "survey", ("content", "maps")) as admin:
        return sum(float(admin("survey.run", admin("maps.create", path), f"{path}.scen"))
                   for path in path_maps())


def boost_paths() -> float:
    return sum(float(output_of(BUILD / "benchmarks/boost_paths", path)) for path in path_maps())


def folder_on_disk() -> tempfile.TemporaryDirectory[str]:
    """The usual place may be in memory, where a sync costs nothing."""
    return tempfile.TemporaryDirectory(prefix="strake-bench-", dir=BUILD)


def our_trades() -> float:
    needs = {"content": {"paths": ["wares.yaml"]}, "maps": {}, "critters": {}, "items": {},
             "persistence": {}}
    with folder_on_disk() as folder:
        Path(folder, "hall.map").write_text(
            "type octile\nheight 16\nwidth 16\nmap\n" + ("." * 16 + "\n") * 16)
        Path(folder, "wares.yaml").write_text(json.dumps({
            "hall": {"type": "map", "maps.grid": "hall.map"},
            "merchant": {"type": "critter"},
            "coin": {"type": "item", "items.stackable": True}}))
        with server_in(folder, 2, "exchange", needs) as admin:
            rate = float(admin("exchange.trade", MOVES))
        with server_in(folder, 2, "exchange", needs) as admin:
            admin("exchange.audit", MOVES)
        return rate


def leveldb_puts() -> float:
    with folder_on_disk() as folder:
        return float(output_of(BUILD / "benchmarks/leveldb_puts", folder, BATCHES))


@dataclass(frozen=True)
class Benchmark:
    unit: str
    peer_name: str
    target: float
    ours: Callable[[], float]
    peer: Callable[[], float]
    rounds: int = ROUNDS

    def measure(self) -> dict[str, Any]:
        rounds = [(self.ours(), self.peer()) for _ in range(self.rounds)]
        ours, peer = (statistics.median(side) for side in zip(*rounds))
        ratio = peer / ours if self.unit == "us" else ours / peer
        return {"ours": round(ours), "peer": round(peer), "ratio": round(ratio, 2),
                "target": self.target, "unit": self.unit, "peer_name": self.peer_name}


BENCHMARKS: dict[str, Benchmark | crowd.Benchmark] = {
    "jobs": Benchmark("jobs/s", "Erlang, one scheduler", 1.5,
                      lambda: jobs_a_second(1), lambda: erlang(1, "jobs", PAIRS, HITS)),
    "scaling": Benchmark("jobs/s", "ourselves on one worker", 1.6,
                         lambda: jobs_a_second(2), lambda: jobs_a_second(1)),
    "swap": Benchmark("us", "Erlang suspend, change code, resume", 100,
                      lambda: swap_pause(10_000), lambda: erlang(2, "swap", 10_000)),
    "swap-growth": Benchmark("us", "ourselves with 10,000 entities", 0.5,
                             lambda: swap_pause(1_000_000), lambda: swap_pause(10_000)),
    "paths": Benchmark("us", "Boost.Graph astar_search", 10, our_paths, boost_paths, rounds=1),
    "trades": Benchmark("rows/s", "LevelDB, synced batches", 0.5, our_trades, leveldb_puts,
                        rounds=5),
    **crowd.BENCHMARKS,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/bench", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    arguments = parser.parse_args()
    for name in arguments.names:
        if name not in BENCHMARKS:
            parser.error(f"no benchmark '{name}'; there are {', '.join(BENCHMARKS)}")
    results = {}
    for name in arguments.names or BENCHMARKS:
        if name == "paths" and not path_maps():
            print(f"paths needs Moving AI's .map and .scen files in {DATA}/movingai; "
                  "STRAKE_TEST_DATA names another folder", file=sys.stderr)
            if arguments.names:
                sys.exit(1)
            continue
        row = results[name] = BENCHMARKS[name].measure()
        if not arguments.json:
            verdict = "met" if row["ratio"] >= row["target"] else "MISSED"
            print(f"{name:12} {row['ours']:>11,} {row['unit']:6} peer {row['peer']:>11,}  "
                  f"ratio {row['ratio']:>7}, target {row['target']} {verdict} ({row['peer_name']})",
                  flush=True)
            for key, sides in row.get("also", {}).items():
                print(f"  {key}: {sides['ours']}, peer {sides['peer']}", flush=True)
    if arguments.json:
        print(json.dumps(results))


if __name__ == "__main__":
    main()
