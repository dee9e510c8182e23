"""The benchmark paths, beside Boost.Graph."""

import os
from pathlib import Path

from harness import BUILD, ROOT, Benchmark, Unavailable, output_of, own_module, server

DATA = Path(os.environ.get("STRAKE_TEST_DATA") or ROOT.parent / "shared/data").resolve()


def maps() -> list[Path]:
    found = sorted(DATA.glob("movingai/*.map"))
    if not found:
        raise Unavailable(f"Moving AI's .map and .scen files in {DATA}/movingai; "
                          "STRAKE_TEST_DATA names another folder")
    return found


def ours() -> float:
    modules = {"content": {}, "maps": {}, **own_module("survey")}
    with server({"workers": 1, "modules": modules}) as survey:
        return sum(float(survey.admin("survey.run", survey.admin("maps.create", path),
                                      f"{path}.scen")) for path in maps())


def boost() -> float:
    return sum(float(output_of(BUILD / "benchmarks/boost_paths", path)) for path in maps())


ROWS = {"paths": Benchmark(ours, boost, "us", "Boost.Graph astar_search", target=10, rounds=1,
                           less_is_better=True)}
