"""The reports on a large world at rest: bytes-per-item and cold-start."""

import json
import statistics
import sys
import time
from pathlib import Path
from typing import Any

from harness import (Report, Result, Server, own_module, reported, resident_bytes, rounded, rounds,
                     scratch_folder, server_in, write_open_map)

MAPS = 100
ITEMS_EACH = 100
ITEMS = MAPS * 100 * ITEMS_EACH
STARTS = 3


def prepare(folder: Path, **more_modules: Any) -> dict[str, Any]:
    """Writes the content, and returns the config."""
    write_open_map(folder / "hall.map", 16, 16)
    (folder / "content.yaml").write_text(json.dumps({
        "hall": {"type": "map", "maps.grid": "hall.map"},
        "keeper": {"type": "critter"},
        "pebble": {"type": "item"}}))
    return {"modules": {"content": {"paths": ["content.yaml"]}, "maps": {}, "critters": {},
                        "items": {}, **more_modules, **own_module("hoard")}}


def check_full(server: Server) -> None:
    if (count := server.admin("status")["entities"]) < ITEMS:
        sys.exit(f"the world has only {count} entities")


def bytes_per_item() -> float:
    with scratch_folder() as folder, server_in(folder, prepare(folder)) as server:
        server.admin("hoard.settle", MAPS)
        before = resident_bytes(server.process)
        server.admin("hoard.fill", ITEMS_EACH)
        check_full(server)
        return (resident_bytes(server.process) - before) / ITEMS


def restart(folder: Path, config: dict[str, Any]) -> tuple[float, float, float]:
    """Seconds until ready, and megabytes by then: at the most, and still."""
    start = time.monotonic()
    with server_in(folder, config) as server:
        seconds = time.monotonic() - start
        check_full(server)
        return (seconds, resident_bytes(server.process, peak=True) / 1e6,
                resident_bytes(server.process) / 1e6)


class ColdStart:
    def measure(self) -> Result:
        with scratch_folder() as folder:
            config = prepare(folder, persistence={})
            with server_in(folder, config) as server:
                server.admin("hoard.settle", MAPS)
                server.admin("hoard.fill", ITEMS_EACH)
            starts = [restart(folder, config) for _ in rounds(STARTS)]
        seconds, peak, kept = (statistics.median(figure) for figure in zip(*starts))
        return reported(seconds, unit="s", also={"peak_MB": rounded(peak), "MB": rounded(kept)})


ROWS = {"bytes-per-item": Report(bytes_per_item, "bytes", aim=200), "cold-start": ColdStart()}
