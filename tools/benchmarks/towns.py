"""The world of `world-growth`, `empty-maps` and `limit`: stored towns, each with its NPCs, and
players who walk among them. walkers.cpp says what the players do."""

import contextlib
import json
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import (BUILD, Process, Server, cpu_seconds, own_module, resident_bytes,
                     scratch_folder, server_in)

SIDE = 200
PLAYERS_PER_TOWN = 100
NPCS_PER_TOWN = 1000
ITEMS_PER_NPC = 10
WARM_UP_SECONDS = 4
# As long as a round of checkpoints.
MEASURED_SECONDS = 10
# Longer than a round of checkpoints, and than the period of `ai` at its slowest: a map that has
# fallen asleep gets one last pass.
REST_SECONDS = 17
PATIENCE_SECONDS = 120

Figures = dict[str, Any]


def write_content(folder: Path, townsman: Mapping[str, Any]) -> None:
    """A house of 4 by 3 cells stands in every square of 12, and blocks both walking and sight."""
    rows = ("".join("@" if 4 <= x % 12 < 8 and 4 <= y % 12 < 7 else "." for x in range(SIDE))
            for y in range(SIDE))
    (folder / "town.map").write_text(
        f"type octile\nheight {SIDE}\nwidth {SIDE}\nmap\n" + "\n".join(rows) + "\n")
    (folder / "content.yaml").write_text(json.dumps({
        "town": {"type": "map", "maps.grid": "town.map"},
        "player": {"type": "critter"},
        "townsman": {"type": "critter", "critters.speed": 2.5, "ai.behaviour": "wander",
                     **townsman},
        "keepsake": {"type": "item"}}))


def config(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {**settings, "modules": {
        "content": {"paths": ["content.yaml"]},
        "maps": {"generate": ["town"]},
        "critters": {}, "items": {}, "persistence": {}, "replication": {},
        # No NPC is to stand still just because `ai` has spent its budget.
        "ai": {"budget_ms": 1000},
        "networking": {"flush_ms": 50},
        "accounts": {"guests": True},
        "players": {"start_map": "town", "start_items": {"keepsake": 1}},
        **own_module("towns")}}


@dataclass(frozen=True)
class World:
    server: Server
    walkers: Process
    towns: int

    def tell(self, command: str, number: int) -> Figures:
        assert self.walkers.stdin and self.walkers.stdout
        print(command, number, file=self.walkers.stdin, flush=True)
        answer: Figures = json.loads(self.walkers.stdout.readline() or sys.exit("walkers failed"))
        return answer

    def calls(self, handler: str) -> int:
        rows = self.server.admin("jobs.usage")
        return sum(int(row["calls"]) for row in rows if row["handler"] == handler)

    def await_rest(self) -> None:
        """Until everybody has left, the last walks have ended and their ends are stored."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        steps = -1
        while steps != (steps := self.calls("critters.advance")):
            if time.monotonic() > deadline:
                sys.exit("the empty world does not come to rest")
            time.sleep(REST_SECONDS)
        self.server.admin("journal.flush")

    def measure(self, players: int) -> Figures:
        """`npc_walks` is for each NPC of the towns that have players, and a minute."""
        def counters() -> tuple[float, ...]:
            return (self.calls("critters.walk"), self.calls("maps.step"), time.monotonic(),
                    cpu_seconds(self.server.process), cpu_seconds(self.walkers))

        time.sleep(WARM_UP_SECONDS)
        slowdown = self.server.admin("status")["load"]["slowdown"]
        before = counters()
        seen = self.tell("measure", MEASURED_SECONDS)
        walks, steps, elapsed, cpu, bots_cpu = (end - start
                                                for start, end in zip(before, counters()))
        if seen["refused"] > 0:
            sys.exit(f"{seen['refused']} of the players' walks were refused")
        npcs = min(-(-players // PLAYERS_PER_TOWN), self.towns) * NPCS_PER_TOWN
        npc_walks = (walks / elapsed - seen["walks"] / MEASURED_SECONDS) * 60 / npcs
        return {"players": players, "npcs": npcs,
                **{key: round(seen[key]) for key in ("p50_ms", "p99_ms")},
                "slowdown": max(slowdown, self.server.admin("status")["load"]["slowdown"]),
                "npc_walks": round(npc_walks, 1), "steps_a_second": round(steps / elapsed),
                "messages_a_second": seen["messages"] // MEASURED_SECONDS,
                "cores": round(cpu / elapsed, 3), "bot_cores": round(bots_cpu / elapsed, 2),
                "MB": resident_bytes(self.server.process) // 10**6}


@contextlib.contextmanager
def founded(towns: int, settings: Mapping[str, Any] | None = None,
            townsman: Mapping[str, Any] | None = None) -> Iterator[World]:
    """Nobody is in the towns yet. `townsman` has more keys for the NPCs' prototype."""
    with scratch_folder() as folder:
        write_content(folder, townsman or {})
        with server_in(folder, config(settings or {})) as server:
            server.admin("towns.found", towns, NPCS_PER_TOWN, ITEMS_PER_NPC)
            command = [BUILD / "benchmarks/walkers", server.data, folder / "town.map", str(towns)]
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                  text=True) as walkers:
                try:
                    yield World(server, walkers, towns)
                finally:
                    walkers.kill()
