"""The benchmark trades, beside LevelDB alone."""

import json

from harness import (BUILD, Benchmark, output_of, own_module, scratch_folder, server_in,
                     write_open_map)

MOVES = 250
BATCHES = 500


def ours() -> float:
    config = {"workers": 2, "modules": {
        "content": {"paths": ["wares.yaml"]}, "maps": {}, "critters": {}, "items": {},
        "persistence": {}, **own_module("exchange")}}
    with scratch_folder() as folder:
        write_open_map(folder / "hall.map", 16, 16)
        (folder / "wares.yaml").write_text(json.dumps({
            "hall": {"type": "map", "maps.grid": "hall.map"},
            "merchant": {"type": "critter"},
            "coin": {"type": "item", "items.stackable": True}}))
        with server_in(folder, config) as exchange:
            rate = float(exchange.admin("exchange.trade", MOVES))
        with server_in(folder, config) as exchange:
            exchange.admin("exchange.audit", MOVES)
        return rate


def leveldb() -> float:
    with scratch_folder() as folder:
        return float(output_of(BUILD / "benchmarks/leveldb_puts", folder, BATCHES))


ROWS = {"trades": Benchmark(ours, leveldb, "rows/s", "LevelDB, synced batches", target=0.5,
                            rounds=5)}
