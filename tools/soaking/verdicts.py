"""What a soak must show, judged from what it has noted."""

import statistics
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from ledger import Counts, Totals

MIB = 1 << 20
# Caches, rings and the allocator take minutes to reach their size.
SHORTEST_MEMORY_SECONDS = 20 * 60
GROWTH_BYTES = 4 * MIB
GROWTH_BYTES_PER_ENTITY = 2048
# How a connection ends that its bot has left; the next login may overtake the `quit`.
CHOSEN_ENDS = {"quit", "peer_closed", "connection_lost", "taken_over"}
# How the server ends that of a frozen bot.
FORCED_ENDS = {"idle_timeout", "login_timeout", "too_slow"}


@dataclass(frozen=True)
class Sample:
    memory_bytes: int
    entities: int


@dataclass(frozen=True)
class Verdict:
    topic: str
    summary: str
    failures: list[str] = field(default_factory=list)


def on_memory(samples: list[Sample], seconds: float) -> Verdict:
    """The median of the last third may exceed that of the middle third by the allowance only."""
    if seconds < SHORTEST_MEMORY_SECONDS:
        return Verdict("memory", f"not judged in under {SHORTEST_MEMORY_SECONDS // 60} minutes")
    third = len(samples) // 3
    parts = samples[third:-third], samples[-third:]
    earlier, later = (statistics.median(each.memory_bytes for each in part) for part in parts)
    few, many = (statistics.median(each.entities for each in part) for part in parts)
    allowed = GROWTH_BYTES + GROWTH_BYTES_PER_ENTITY * max(0, many - few)
    summary = (f"{earlier / MIB:.1f} MiB for {few:.0f} entities, then {later / MIB:.1f} MiB for "
               f"{many:.0f}; it may grow by {allowed / MIB:.1f}")
    grown = later - earlier
    return Verdict("memory", summary, [f"it grew by {grown / MIB:.1f} MiB"] * (grown > allowed))


def on_mirrors(bots: Counter[str]) -> Verdict:
    failures = [f"{bots['view_mismatches']} differed"] * (bots["view_mismatches"] > 0)
    failures += ["none was compared"] * (bots["comparisons"] == 0)
    return Verdict("mirrors", f"{bots['comparisons']} compared after {bots['updates']} updates",
                   failures)


def on_players(bots: Counter[str], ends: dict[str, int], frozen: int, overdue: int) -> Verdict:
    failures = [f"{bots[name]} {name}" for name in ("disconnects", "lost_places") if bots[name]]
    failures += [f"{count} connections ended with {cause}" for cause, count in ends.items()
                 if cause not in CHOSEN_ENDS | FORCED_ENDS]
    forced = sum(ends.get(cause, 0) for cause in FORCED_ENDS)
    if forced > frozen:
        failures.append(f"{forced} were cut off, but only {frozen} had frozen")
    if forced < overdue:
        failures.append(f"{overdue} were frozen for too long, but only {forced} were cut off")
    return Verdict("players", f"{bots['connected']} played, with {bots['resumes']} resumes and "
                   f"{bots['rejoins']} rejoins; {forced} of {frozen} frozen ones were cut off",
                   failures)


def on_faults(stats: dict[str, Any], log: str, exit_codes: dict[str, int]) -> Verdict:
    totals = stats["totals"]
    failures = [f"{totals['faults']} jobs faulted"] * (totals["faults"] > 0)
    failures += [f"{name} exited with {code}" for name, code in exit_codes.items() if code != 0]
    failures += [line for line in log.splitlines() if " error [" in line]
    warnings = log.count(" warning [")
    return Verdict("faults", f"{totals['jobs']} jobs; {warnings} warnings in the log", failures)


def on_items(opening: Counts, totals: Totals, found: Counts, failures: list[str]) -> Verdict:
    return Verdict("items", f"{opening.total()} at the start + {totals.made.total()} made - "
                   f"{totals.destroyed.total()} destroyed; {found.total()} at the end, "
                   f"of {len(found)} prototypes", failures)
