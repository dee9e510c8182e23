"""The benchmarks jobs, scaling, swap and swap-growth, beside Erlang."""

import statistics
import sys

from harness import HERE, Benchmark, output_of, own_module, scratch_folder, server

ROUNDS = 15
PAIRS = 64
HITS = 100_000
SWAPS = 11


def erlang(schedulers: int, function: str, *arguments: int) -> float:
    with scratch_folder() as folder:
        output_of("erlc", "-o", folder, HERE / "rally.erl")
        options = ["+S", schedulers, "-noshell", "-pa", folder]
        return float(output_of("erl", *options, "-run", "rally", function, *arguments))


def jobs_a_second(workers: int) -> float:
    with server({"workers": workers, "modules": own_module("rally")}) as rally:
        return float(rally.admin("rally.play", PAIRS, HITS))


def swap_pause(entities: int) -> float:
    """The median of many swaps, in microseconds, with both workers saturated."""
    with server({"workers": 2, "modules": own_module("rally")}) as rally:
        rally.admin("rally.crowd", entities)
        pauses = [rally.admin("modules.reload", "rally")["pause_us"] for _ in range(SWAPS)]
        status = rally.admin("status")
        usage = rally.admin("jobs.usage")
        runs = next(row["jobs"] for row in usage if row["handler"] == "rally.fidget")
        if status["entities"] <= entities or status["jobs"]["ready"] < entities * 0.9:
            sys.exit(f"the entities were not all busy: {status}")
        if runs < entities:
            sys.exit(f"only {runs} jobs ran")
        return float(statistics.median(pauses))


ROWS = {
    "jobs": Benchmark(lambda: jobs_a_second(1), lambda: erlang(1, "jobs", PAIRS, HITS),
                      "jobs/s", "Erlang, one scheduler", target=1.5, rounds=ROUNDS),
    "scaling": Benchmark(lambda: jobs_a_second(2), lambda: jobs_a_second(1),
                         "jobs/s", "ourselves on one worker", target=1.6, rounds=ROUNDS),
    "swap": Benchmark(lambda: swap_pause(10_000), lambda: erlang(2, "swap", 10_000),
                      "us", "Erlang suspend, change code, resume", target=100, rounds=ROUNDS,
                      less_is_better=True),
    "swap-growth": Benchmark(lambda: swap_pause(1_000_000), lambda: swap_pause(10_000),
                             "us", "ourselves with 10,000 entities", target=0.5, rounds=ROUNDS,
                             less_is_better=True),
}
