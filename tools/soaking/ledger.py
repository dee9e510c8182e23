"""Two accounts of a world's items: what was announced as it happened, and what is on disk."""

import contextlib
import shutil
import sys
import threading
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import msgpack
import plyvel

from harness import Server

# The server stops recording a notice that nobody has asked for in this time.
LAPSE_SECONDS = 10

Counts = Counter[str]


@dataclass(frozen=True)
class Totals:
    made: Counts
    destroyed: Counts


def items_in(backup: Path) -> Counts:
    """By prototype, whether loaded or not. It reads the database itself, and asks no server."""
    counts: Counts = Counter()
    with contextlib.closing(plyvel.DB(str(backup / "world"))) as database:
        for _, packed in database.iterator(prefix=b"e"):
            row = msgpack.unpackb(packed, strict_map_key=False)
            if row["type"] == "item":
                counts[row["proto"]] += row["values"].get("items.stack", 1)
    return counts


def discrepancies(found: Counts, opening: Counts, before: Totals, after: Totals) -> list[str]:
    """Of a count that was taken at some moment between two readings of the ledger."""
    lines = []
    for proto in sorted({*found, *opening, *after.made, *after.destroyed}):
        least = opening[proto] + before.made[proto] - after.destroyed[proto]
        most = opening[proto] + after.made[proto] - before.destroyed[proto]
        if not least <= found[proto] <= most:
            expected = least if least == most else f"{least} to {most}"
            lines.append(f"{found[proto]} {proto}, but the ledger has {expected}")
    return lines


class Ledger:
    """Adds up the notices `items.changed`. Somebody must `read` every second or so."""

    def __init__(self, server: Server, folder: Path) -> None:
        """Opens the books, before any player has come."""
        self._server = server
        self._backup = folder / "backup"
        self._lock = threading.Lock()
        self._last = 0
        self._asked_at = time.monotonic()
        self._totals = Totals(Counter(), Counter())
        self.opening = self._count_at_rest()
        self._totals = Totals(Counter(), Counter())
        server.admin("world.resume")

    def read(self) -> Totals:
        """All that has been made and destroyed up to now."""
        with self._lock:
            while self._read_page():
                pass
            return Totals(self._totals.made.copy(), self._totals.destroyed.copy())

    def check_backup(self) -> list[str]:
        """Backs the running world up, and says where the backup cannot be a moment of its past."""
        before = self.read()
        found = self._count()
        return discrepancies(found, self.opening, before, self.read())

    def close(self) -> tuple[Counts, list[str]]:
        """What exists once the players have left, and where that differs from the ledger at all."""
        found = self._count_at_rest()
        totals = self.read()
        return found, discrepancies(found, self.opening, totals, totals)

    def _read_page(self) -> bool:
        asked_at = time.monotonic()
        page = self._server.admin("events.read", f"after={self._last}", "limit=1000",
                                  "match=[items.changed]")
        if page["missed"] or time.monotonic() - self._asked_at >= LAPSE_SECONDS:
            sys.exit("the ledger fell behind and may have missed changes; is the machine busy?")
        self._asked_at, self._last = asked_at, page["last"]
        sides = {"created": self._totals.made, "destroyed": self._totals.destroyed}
        for change in (entry["data"]["change"] for entry in page["entries"]):
            if change["cause"] in sides:
                sides[change["cause"]][change["proto"]] += change["count"]
        return bool(page["more"])

    def _count(self) -> Counts:
        self._server.admin("persistence.backup", self._backup)
        self._server.admin("persistence.verify", self._backup)
        found = items_in(self._backup)
        shutil.rmtree(self._backup)
        return found

    def _count_at_rest(self) -> Counts:
        """Leaves the world paused. Jobs that were due before the pause may still change items."""
        self._server.admin("world.pause")
        while True:
            before = self.read()
            found = self._count()
            if self.read() == before:
                return found
