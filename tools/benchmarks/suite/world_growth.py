"""What a player costs as the world grows, and what maps cost while nobody is on them."""

import statistics
import sys
import time

import towns
from harness import Result, compared, cpu_seconds, reported, rounds

SMALL = 500
LARGE = 5000
# How much less the NPCs may walk in the large world before it no longer counts as the same work.
TOLERANCE = 0.05
IDLE_SECONDS = 10


def play(players: int) -> towns.Figures:
    # With no wait too long, nothing slows down to make the large world cheaper.
    with towns.founded(players // towns.PLAYERS_PER_TOWN, {"job_wait_ms": 600_000}) as world:
        world.tell("join", players)
        return world.measure(players)


class WorldGrowth:
    def measure(self) -> Result:
        pairs = [(play(LARGE), play(SMALL)) for _ in rounds(3)]
        large, small = ({key: statistics.median(run[key] for run in side) for key in side[0]}
                        for side in zip(*pairs))
        if large["npc_walks"] < small["npc_walks"] * (1 - TOLERANCE):
            sys.exit(f"the large world's NPCs did not keep up: {large}, against {small}")
        return compared(large["cores"] * 1e6 / LARGE, small["cores"] * 1e6 / SMALL, unit="us/s",
                        peer_name="ourselves with a tenth of the world", target=0.8,
                        less_is_better=True, also={"large": large, "small": small})


class EmptyMaps:
    def measure(self) -> Result:
        """Each town has had players, so that it has fallen asleep and not just never woken."""
        with towns.founded(LARGE // towns.PLAYERS_PER_TOWN) as world:
            world.tell("join", LARGE)
            world.tell("leave", 0)
            world.await_rest()
            before = cpu_seconds(world.server.process)
            time.sleep(IDLE_SECONDS)
            used = cpu_seconds(world.server.process) - before
        return reported(used / IDLE_SECONDS, unit="cores")


ROWS = {"world-growth": WorldGrowth(), "empty-maps": EmptyMaps()}
