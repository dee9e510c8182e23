"""Adds players and NPCs until the latency is too long, and then until the server turns players
away. It checks that a swap still works there, that logins resume when the load falls, and that a
restart finds every player and item."""

import sys
import time
from typing import Any

import towns
from harness import Result, reported, resident_bytes, server_in

TOWNS = 100
FIRST_STAGE = 2000
STEP = 1000
# Within `max_connections`, which is at most half of the limit on descriptors.
MOST_PLAYERS = 9900
LONGEST_P99_MS = 150
# Of the NPCs' walks in the first stage.
FULL_PACE = 0.85
OVERLOAD_SECONDS = 20
# Of memory, over the second half of that time.
MOST_GROWTH = 1.15
SWAPPED = "ai,critters,maps,players"


def note(what: str, figures: object) -> None:
    print(f"limit: {what}: {figures}", file=sys.stderr, flush=True)


def raise_load(world: towns.World) -> list[towns.Figures]:
    """The last stage is the first that failed, if any did."""
    stages = []
    for players in range(FIRST_STAGE, MOST_PLAYERS + 1, STEP):
        joined = world.tell("join", players)["players"]
        stages.append(world.measure(joined))
        note("stage", stages[-1])
        if joined < players or stages[-1]["p99_ms"] > LONGEST_P99_MS:
            break
    return stages


def overload(world: towns.World) -> dict[str, Any]:
    """Players keep knocking all the while."""
    megabytes, turned_away, players = [], 0, 0
    for _ in range(OVERLOAD_SECONDS // 2):
        answer = world.tell("join", MOST_PLAYERS)
        players, turned_away = answer["players"], turned_away + answer["turned_away"]
        time.sleep(2)
        megabytes.append((players, resident_bytes(world.server.process) // 10**6))
    load = world.server.admin("status")["load"]
    began = time.monotonic()
    pause_us = world.server.admin("modules.reload", SWAPPED)["pause_us"]
    return {"turned_away": turned_away, "load": load, "players_and_MB": megabytes,
            "swap_s": round(time.monotonic() - began, 1), "swap_pause_us": pause_us,
            **world.measure(players)}


def seconds_until_admitted(world: towns.World) -> float:
    world.tell("leave", FIRST_STAGE)
    began = time.monotonic()
    while world.tell("join", FIRST_STAGE + 1)["turned_away"] > 0:
        if time.monotonic() - began > towns.PATIENCE_SECONDS:
            sys.exit("the server stays full after the load has fallen")
        time.sleep(0.5)
    return round(time.monotonic() - began, 1)


def check_degraded(past: dict[str, Any]) -> None:
    if past["turned_away"] == 0:
        sys.exit(f"the server was never full: {past}")
    sizes = [megabytes for _, megabytes in past["players_and_MB"]]
    if sizes[-1] > sizes[len(sizes) // 2] * MOST_GROWTH:
        sys.exit(f"memory kept growing under overload: {past}")


def check_stored(world: towns.World, players: int) -> None:
    """Every player has one item."""
    world.walkers.kill()
    world.server.admin("shutdown")
    if world.server.process.wait() != 0:
        sys.exit("the server did not stop cleanly")
    with server_in(world.server.data.parent, towns.config({})) as again:
        settlers = again.admin("towns.recall")
        items = again.admin("towns.count", "item")
    if settlers < players or items != TOWNS * towns.NPCS_PER_TOWN * towns.ITEMS_PER_NPC + settlers:
        sys.exit(f"a restart found {settlers} of {players} players, and {items} items")


class Limit:
    def measure(self) -> Result:
        with towns.founded(TOWNS) as world:
            stages = raise_load(world)
            past = overload(world)
            note("overloaded", past)
            check_degraded(past)
            past["admitted_again_s"] = seconds_until_admitted(world)
            check_stored(world, past["players"])
        within = [stage for stage in stages if stage["p99_ms"] <= LONGEST_P99_MS]
        at_full_pace = [stage["players"] for stage in within
                        if stage["npc_walks"] >= stages[0]["npc_walks"] * FULL_PACE]
        return reported(max((stage["players"] for stage in within), default=0), unit="players",
                        aim=5000, also={"with NPCs at full pace": max(at_full_pace, default=0),
                                        **{str(stage["players"]): stage for stage in stages},
                                        "overloaded": past})


ROWS = {"limit": Limit()}
