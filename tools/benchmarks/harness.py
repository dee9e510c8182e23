"""What the files in suite/ share: kinds of row, and running servers and other programs."""

import contextlib
import ctypes
import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = Path(os.environ.get("STRAKE_BUILD") or ROOT / "build").resolve()
LIFETIME_SECONDS = 600

Process = subprocess.Popen[str]
Result = dict[str, Any]


class Unavailable(Exception):
    """Says what a row needs and this machine lacks. The row is skipped unless it was named."""


class Row(Protocol):
    def measure(self) -> Result:
        """What `compared` or `reported` makes."""


def rounds(usual: int) -> range:
    given = os.environ.get("STRAKE_BENCH_ROUNDS") or str(usual)
    if not given.isdecimal() or int(given) == 0:
        sys.exit(f"STRAKE_BENCH_ROUNDS is '{given}', but must be a whole number above 0")
    return range(int(given))


def rounded(figure: float) -> float:
    return round(figure) if abs(figure) >= 100 else float(f"{figure:.3g}")


def compared(ours: float, peer: float, *, unit: str, peer_name: str, target: float,
             less_is_better: bool = False, also: Mapping[str, Any] | None = None) -> Result:
    ratio = peer / ours if less_is_better else ours / peer
    return {"ours": rounded(ours), "peer": rounded(peer), "ratio": rounded(ratio), "target": target,
            "unit": unit, "peer_name": peer_name, "also": dict(also or {})}


def reported(ours: float, *, unit: str, aim: float | None = None,
             also: Mapping[str, Any] | None = None) -> Result:
    return {"ours": rounded(ours), "peer": None, "ratio": None, "target": None,
            "unit": unit, "aim": aim, "also": dict(also or {})}


@dataclass(frozen=True)
class Benchmark:
    """Runs both sides in turn, and compares their medians."""

    ours: Callable[[], float]
    peer: Callable[[], float]
    unit: str
    peer_name: str
    target: float
    rounds: int
    less_is_better: bool = False

    def measure(self) -> Result:
        pairs = [(self.ours(), self.peer()) for _ in rounds(self.rounds)]
        ours, peer = (statistics.median(side) for side in zip(*pairs))
        return compared(ours, peer, unit=self.unit, peer_name=self.peer_name, target=self.target,
                        less_is_better=self.less_is_better)


@dataclass(frozen=True)
class Report:
    """The median of a figure that has no peer."""

    ours: Callable[[], float]
    unit: str
    aim: float | None = None
    rounds: int = 1

    def measure(self) -> Result:
        median = statistics.median(self.ours() for _ in rounds(self.rounds))
        return reported(median, unit=self.unit, aim=self.aim)


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, timeout=LIFETIME_SECONDS)
    if done.returncode != 0:
        sys.exit(f"{' '.join(words)} failed: {done.stdout}{done.stderr}")
    return done.stdout


@contextlib.contextmanager
def running(*command: object, environment: Mapping[str, str] | None = None,
            lifetime: float = LIFETIME_SECONDS) -> Iterator[Process]:
    """The process is killed on the way out, or when it has run for too long."""
    words = [str(word) for word in command]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True,
                          env={**os.environ, **(environment or {})}) as process:
        watchdog = threading.Timer(lifetime, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def discard_log(process: Process) -> None:
    # The pipe may be closed under this thread once the process has been killed.
    with contextlib.suppress(ValueError):
        for _ in process.stdout or []:
            pass


def ready_line(process: Process) -> str:
    """Goes on reading the log afterwards, so that the process never waits for that."""
    for line in process.stdout or []:
        if "ready" in line:
            threading.Thread(target=discard_log, args=[process], daemon=True).start()
            return line
    sys.exit(f"{process.args!r} did not start")


def cpu_seconds(process: Process) -> float:
    clock = ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(clock)) != 0:
        sys.exit(f"{process.args!r} has ended")
    return time.clock_gettime(clock.value)


def status_bytes(process: Process, key: str) -> int:
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(key)) * 1024


def resident_bytes(process: Process, *, peak: bool = False) -> int:
    return status_bytes(process, "VmHWM" if peak else "VmRSS")


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """Under the build folder, since the usual place may be in memory, where a sync is free."""
    with tempfile.TemporaryDirectory(prefix="strake-bench-", dir=BUILD) as name:
        yield Path(name)


def own_module(name: str) -> dict[str, Any]:
    """The entry of a config's `modules` for a module that is built from this folder."""
    return {name: {"file": str(BUILD / f"benchmarks/{name}.so")}}


def write_open_map(path: Path, width: int, height: int) -> None:
    rows = ("." * width + "\n") * height
    path.write_text(f"type octile\nheight {height}\nwidth {width}\nmap\n{rows}")


@dataclass(frozen=True)
class Server:
    process: Process
    data: Path

    def admin(self, *words: object) -> Any:
        return json.loads(output_of(BUILD / "bin/strakectl", "--data", self.data, "--json", *words))


@contextlib.contextmanager
def server_in(folder: Path, config: Mapping[str, Any]) -> Iterator[Server]:
    """A ready server whose config and data are in that folder. It ends as a crash does."""
    (folder / "server.yaml").write_text(json.dumps(config))
    with running(BUILD / "bin/strake", "run", folder / "server.yaml", "--any-ports") as process:
        ready_line(process)
        yield Server(process, folder / "data")


@contextlib.contextmanager
def server(config: Mapping[str, Any]) -> Iterator[Server]:
    with scratch_folder() as folder, server_in(folder, config) as started:
        yield started
