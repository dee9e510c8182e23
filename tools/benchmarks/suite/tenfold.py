"""What ten times the usual size of each kind of input costs, in processor time and memory."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import (BUILD, LIFETIME_SECONDS, Result, Server, cpu_seconds, reported, resident_bytes,
                     rounded, rounds, scratch_folder, server_in, write_open_map)

# Tenfold, with room for logarithms and for caches that the larger run outgrows. Quadratic is 100.
MOST_GROWTH = 25
# Less is lost in noise, or fits in memory that a start has freed. The usual size counts as this much.
LEAST_SECONDS = 0.01
LEAST_BYTES = 4_000_000

BASICS = {"field": {"type": "map", "maps.grid": "../field.map"},
          "walker": {"type": "critter"},
          "bag": {"type": "item", "items.container": True},
          "pebble": {"type": "item"},
          "coin": {"type": "item", "items.stackable": True}}


@dataclass(frozen=True)
class Cost:
    seconds: float
    bytes: int


@dataclass(frozen=True)
class Trial:
    """A running server, and the folder of its config."""

    server: Server
    folder: Path

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def write_content(self, name: str, entries: dict[str, Any]) -> None:
        self.write(f"content/{name}.yaml", json.dumps(entries))

    def expect(self, code: str, wanted: int) -> None:
        if (got := self.server.admin("scripting.eval", code)) != wanted:
            sys.exit(f"{code} gave {got}, not {wanted}")

    def type_in(self, lines: Iterable[str]) -> None:
        subprocess.run([BUILD / "bin/strakectl", "--data", self.server.data], check=True, text=True,
                       input="\n".join(lines), stdout=subprocess.DEVNULL, timeout=LIFETIME_SECONDS)


def prototypes(first: int, count: int) -> dict[str, Any]:
    numbers = range(first, first + count)
    return {**{f"thing{n}": {"inherits": "pebble", "items.tags": [f"tag{n}"]} for n in numbers},
            "content.texts": {"en": {f"thing{n}.name": f"Thing {n}" for n in numbers}}}


def content_files(trial: Trial, size: int) -> None:
    for n in range(size):
        trial.write_content(f"things{n}", prototypes(n * 5, 5))
    trial.server.admin("modules.reload", "content")
    trial.expect('content.prototypes("item").length', 3 + size * 5)


def content_file(trial: Trial, size: int) -> None:
    trial.write_content("things", prototypes(0, size))
    trial.server.admin("modules.reload", "content")
    trial.expect('content.prototypes("item").length', 3 + size)


def map_file(trial: Trial, size: int) -> None:
    """Scattered walls, and a static item on one cell in a hundred."""
    side = int(size ** 0.5) + 2
    tiles = ",".join("1" if n % 7 == 3 else "0" for n in range(side * side))
    objects = "".join(
        f'<object id="{n + 1}" type="static" x="{n % side * 16}" y="{n // side * 16}"/>'
        for n in range(0, side * side, 100))
    path = trial.write("large.tmx", (
        f'<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" '
        f'tileheight="16"><layer name="Collision"><data encoding="csv">{tiles}</data></layer>'
        f"<objectgroup>{objects}</objectgroup></map>"))
    made = trial.server.admin("maps.create", path)
    trial.expect(f"maps.statics({made}).length", len(range(0, side * side, 100)))


def entities(trial: Trial, size: int) -> None:
    trial.expect(f"""var map = maps.create("field");
        for (var n = 0; n < {size}; n += 2) {{
            critters.create("walker", map);
            items.create("coin", map);
        }}
        map.children("critter").length""", (size + 1) // 2)
    trial.expect('strake.list("map").map(function (map) { maps.destroy(map); }).length', 1)


def bag(trial: Trial, size: int) -> None:
    """Five times over: fills a bag, half with stacks of different kinds, and hands all over."""
    kinds = (size + 1) // 2
    trial.write_content("kinds", {f"kind{n}": {"inherits": "coin"} for n in range(kinds)})
    trial.server.admin("modules.reload", "content")
    trial.expect(f"""var map = maps.create("field"), total = 0;
        for (var round = 0; round < 5; ++round) {{
            var from = items.create("bag", map), to = items.create("bag", map);
            for (var n = 0; n < {kinds}; ++n) items.create("kind" + n, from);
            items.add(from, "pebble", {kinds});
            from.children().forEach(function (item) {{ items.move(item, to); }});
            total += to.children().length;
            items.take(to, "pebble", {kinds});
        }}
        total""", 10 * kinds)


def accounts(trial: Trial, size: int) -> None:
    lines = [f"accounts.create player{n} password{n}" for n in range(size)]
    # Each waits for the disk, so ten consoles share them.
    with ThreadPoolExecutor(10) as pool:
        list(pool.map(trial.type_in, (lines[first::10] for first in range(10))))
    trial.server.admin("accounts.staff")
    trial.expect(f'strake.list("account", 0, {size + 1}).length', size)


def recipes(trial: Trial, size: int) -> None:
    """Each needs a node of research, which needs two earlier ones. All are listed and learnt."""
    entries: dict[str, Any] = {}
    for n in range(size):
        entries[f"node{n}"] = {"type": "research.node",
                               "research.requires": [f"node{m}" for m in {n - 1, n // 2} if 0 <= m < n]}
        entries[f"recipe{n}"] = {"type": "crafting.recipe", "crafting.inputs": {"coin": 1},
                                 "crafting.outputs": {"pebble": 1}, "crafting.research": [f"node{n}"]}
    trial.write_content("lore", entries)
    trial.server.admin("modules.reload", "content")
    trial.expect(f"""var actor = critters.create("walker", maps.create("field")), listed = 0;
        actor["critters.faction"] = "folk";
        for (var n = 0; n < {size}; ++n) research.grant("folk", "node" + n);
        for (var page = crafting.recipes(actor); page.length > 0;
             page = crafting.recipes(actor, page[page.length - 1].recipe)) listed += page.length;
        for (var tree = {{}}; tree.next !== null; listed += tree.nodes.length)
            tree = research.tree(actor, tree.next);
        listed""", 2 * size)


def records(trial: Trial, size: int) -> None:
    """Stores them, backs them up and exports them. The start that follows reads them."""
    trial.expect(f"""var map = maps.create("field");
        map.set_storage_root();
        for (var n = 0; n < {size}; n += 50) items.add(items.create("bag", map), "pebble", 49);
        n""", -(-size // 50) * 50)
    trial.server.admin("persistence.backup", trial.folder / "backup")
    trial.server.admin("persistence.export", trial.folder / "world.json")


def script(trial: Trial, size: int) -> None:
    trial.write("scripts/large.js", "".join(
        f'strake.operation("large.get{n}", {{}}, function () {{ return {n}; }});\n'
        for n in range(size)))
    trial.server.admin("modules.reload", "scripting")
    trial.expect(f"large.get{size - 1}()", size - 1)


def update(trial: Trial, size: int) -> None:
    for n in range(size):
        trial.write(f"files/{n // 100}/{n}.txt", f"{n:8}" * 512)
    if (published := trial.server.admin("updater.publish")["files"]) != size:
        sys.exit(f"{published} files were published, not {size}")


def prepare(folder: Path) -> dict[str, Any]:
    """Writes the content, and returns the config."""
    for name in ("content", "scripts", "files"):
        (folder / name).mkdir()
    write_open_map(folder / "field.map", 256, 256)
    (folder / "content/basics.yaml").write_text(json.dumps(BASICS))
    plain = ("maps", "critters", "items", "crafting", "research", "persistence", "networking")
    return {"workers": 1, "job_deadline_ms": 600_000, "modules": {
        "content": {"paths": ["content"]}, **{name: {} for name in plain},
        "accounts": {"hash_kib": 8, "hash_passes": 1}, "updater": {"folder": "files"},
        "scripting": {"folder": "scripts", "time_limit_ms": 600_000}}}


@dataclass(frozen=True)
class Case:
    work: Callable[[Trial, int], None]
    usual: int
    restarts: bool = False

    def run(self, size: int) -> Cost:
        with scratch_folder() as folder:
            config = prepare(folder)
            with server_in(folder, config) as server:
                before = cpu_seconds(server.process)
                self.work(Trial(server, folder), size)
                seconds = cpu_seconds(server.process) - before
                peak = resident_bytes(server.process, peak=True)
            if self.restarts:
                with server_in(folder, config) as server:
                    seconds += cpu_seconds(server.process)
                    peak = max(peak, resident_bytes(server.process, peak=True))
        return Cost(seconds, peak)

    def least(self, size: int) -> Cost:
        """Other work on the machine only ever adds."""
        costs = [self.run(size) for _ in rounds(2)]
        return Cost(min(cost.seconds for cost in costs), min(cost.bytes for cost in costs))

    def growth(self) -> dict[str, float]:
        """What a size of one costs is taken off both sides."""
        fixed, usual, large = (self.least(size) for size in (1, self.usual, 10 * self.usual))
        seconds, memory = large.seconds - fixed.seconds, large.bytes - fixed.bytes
        return {"size": 10 * self.usual, "ms": rounded(seconds * 1000), "MB": rounded(memory / 1e6),
                "time": rounded(seconds / max(usual.seconds - fixed.seconds, LEAST_SECONDS)),
                "memory": rounded(memory / max(usual.bytes - fixed.bytes, LEAST_BYTES))}


CASES = (Case(content_files, 500), Case(content_file, 3000), Case(map_file, 300_000),
         Case(entities, 3000), Case(bag, 200), Case(accounts, 100), Case(recipes, 400),
         Case(records, 5000, restarts=True), Case(script, 1000), Case(update, 60))


class Tenfold:
    def measure(self) -> Result:
        found = {case.work.__name__: case.growth() for case in CASES}
        worst = max(max(each["time"], each["memory"]) for each in found.values())
        if worst > MOST_GROWTH:
            sys.exit(f"a cost grew {worst} times: {json.dumps(found, indent=1)}")
        return reported(worst, unit="times", aim=10, also=found)


ROWS = {"tenfold": Tenfold()}
