"""What a player costs as the world grows, and what maps cost while nobody is on them."""

import statistics
import sys
import time

import towns
from harness import Result, compared, cpu_seconds, reported, rounds

SMALL = 500
LARGE = 5000
# Low enough for two cores to keep up with the large world.
RESTLESSNESS = 8
# How much less may be done for each player of the large world before it is no longer the same work.
TOLERANCE = 0.1
IDLE_SECONDS = 10


def play(players: int) -> towns.Figures:
    # With no wait too long, nothing slows down to make the large world cheaper.
    with towns.founded(players // towns.PLAYERS_PER_TOWN, {"job_wait_ms": 600_000},
                       {"ai.restlessness": RESTLESSNESS}) as world:
        world.tell("join", players)
        return world.measure(players)


class WorldGrowth:
    def measure(self) -> Result:
        pairs = [(play(LARGE), play(SMALL)) for _ in rounds(3)]
        large, small = ({key: statistics.median(run[key] for run in side) for key in side[0]}
                        for side in zip(*pairs))
        for work, scale in (("npc_walks", 1), ("steps_a_second", LARGE / SMALL)):
            if not 0 < small[work] * scale * (1 - TOLERANCE) <= large[work]:
                sys.exit(f"the large world did not keep up in {work}: {large}, against {small}")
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
