"""Wears a server with playing bots, swaps, reconnects, backups and slow clients, and judges it."""

import argparse
import contextlib
import json
import random
import shutil
import signal
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import verdicts
from harness import (BUILD, LIFETIME_SECONDS, ROOT, Process, Server, running, scratch_folder,
                     status_bytes)
from ledger import Ledger
from relay import slow_link
from verdicts import Sample, Verdict

# Seconds, in a run of five minutes or more. A shorter run shortens them in proportion.
SWAP_PAUSE = 1
BACKUP_PAUSE = 30
CHURN = 20
LONGEST_STALL = 8
THAWED = 10
FROZEN = 50
FULL_PACE_SECONDS = 300

IDLE_SECONDS = 30
# A client that has been frozen for this long must have been cut off.
OVERDUE_SECONDS = IDLE_SECONDS + 10

CROWDS = 4
SHOWN_FAILURES = 5


class Soak:
    def __init__(self, server: Server, folder: Path, options: argparse.Namespace) -> None:
        self.server = server
        self.options = options
        self.seconds = options.minutes * 60
        self.pace = min(1, self.seconds / FULL_PACE_SECONDS)
        self.ledger = Ledger(server, folder)
        self.bots: Counter[str] = Counter()
        self.exit_codes: dict[str, int] = {}
        self.samples: list[Sample] = []
        self.swaps: Counter[str] = Counter()
        self.backups = 0
        self.backup_failures: list[str] = []
        self.freezes: list[float] = []

    def run(self) -> list[Verdict]:
        """Leaves the server running."""
        with alongside(self.keep_ledger):
            with self.crowds(), alongside(self.back_up, self.freeze, self.sample) as trouble:
                self.swap(trouble)
            found, differences = self.ledger.close()
        ends = self.server.admin("networking.disconnects")
        return [
            Verdict("play", ", ".join(f"{self.bots[name]} {name}" for name in (
                "walks", "picked_up", "gathered", "crafted", "kills", "deaths"))),
            Verdict("swaps", f"{self.swaps.total()}, of {len(self.swaps)} modules"),
            verdicts.on_memory(self.samples, self.seconds),
            verdicts.on_mirrors(self.bots),
            verdicts.on_players(self.bots, ends, len(self.freezes),
                                sum(seconds >= OVERDUE_SECONDS for seconds in self.freezes)),
            Verdict("backups", f"{self.backups} verified and counted", self.backup_failures),
            verdicts.on_items(self.ledger.opening, self.ledger.read(), found, differences),
        ]

    def bot(self, count: int, *flags: object) -> contextlib.AbstractContextManager[Process]:
        lifetime = self.seconds + LIFETIME_SECONDS
        return running(BUILD / "bin/strake-bot", "--json", "--count", count, "--seconds", lifetime,
                       *flags, lifetime=lifetime)

    @contextlib.contextmanager
    def crowds(self) -> Iterator[None]:
        """All have logged in on entry, and have left and been counted on the way out."""
        tenth = max(1, self.options.bots // 10)
        local = ["--data", self.server.data, "--transport", "mixed"]
        churning = [*local, "--churn", CHURN * self.pace]
        port = int(self.server.admin("networking.listeners")["tcp"].rpartition(":")[2])
        with contextlib.ExitStack() as stack:
            slow_port = stack.enter_context(slow_link(port, LONGEST_STALL * self.pace))
            slow = ["--server", f"127.0.0.1:{slow_port}",
                    "--key", self.server.admin("networking.public_key")]
            players = self.options.bots - 2 * tenth
            crowds = {name: stack.enter_context(self.bot(*words)) for name, words in {
                "steady bots": [players - players // 2, *local, "--play"],
                "churning bots": [players // 2, *churning, "--play"],
                "bots that move items": [tenth, *churning],
                "slow bots": [tenth, *slow, "--play"],
            }.items()}
            self.await_logins(list(crowds.values()))
            yield
            for crowd in crowds.values():
                crowd.terminate()
            for name, crowd in crowds.items():
                report = json.loads(crowd.communicate()[0] or "{}")
                report.pop("logins", None)
                self.bots.update(report)
                self.exit_codes[name] = crowd.returncode

    def await_logins(self, crowds: list[Process]) -> None:
        count = self.options.bots
        while len(self.server.admin("entities.list", "account", f"limit={count}")) < count:
            if any(crowd.poll() is not None for crowd in crowds):
                sys.exit("the bots could not log in")
            time.sleep(0.1)

    def swap(self, trouble: threading.Event) -> None:
        """Goes through all the modules in random order, until a round ends after the time is up."""
        dice = random.Random(self.options.seed)
        modules = sorted(module["name"] for module in self.server.admin("modules.list"))
        end = time.monotonic() + self.seconds
        while time.monotonic() < end:
            waiting = dice.sample(modules, len(modules))
            while waiting:
                if trouble.wait(dice.uniform(0, SWAP_PAUSE * self.pace)):
                    return
                together = dice.choice([1, 1, 1, 2, 5])
                names, waiting = waiting[:together], waiting[together:]
                self.server.admin("modules.reload", ",".join(names))
                self.swaps.update(names)

    def keep_ledger(self, over: threading.Event) -> None:
        while not over.wait(0.5):
            self.ledger.read()

    def sample(self, over: threading.Event) -> None:
        while not over.wait(2):
            # Mapped files, such as LevelDB's tables, are the system's to drop.
            self.samples.append(Sample(status_bytes(self.server.process, "RssAnon"),
                                       self.server.admin("status")["entities"]))

    def back_up(self, over: threading.Event) -> None:
        while not over.wait(BACKUP_PAUSE * self.pace):
            self.backups += 1
            self.backup_failures += [f"backup {self.backups} has {line}"
                                     for line in self.ledger.check_backup()]

    def freeze(self, over: threading.Event) -> None:
        """One client after another stops dead, with its connection open."""
        while not over.is_set():
            with self.bot(1, "--data", self.server.data, "--play") as bot:
                over.wait(THAWED * self.pace)
                bot.send_signal(signal.SIGSTOP)
                since = time.monotonic()
                over.wait(FROZEN * self.pace)
                self.freezes.append(time.monotonic() - since)


@contextlib.contextmanager
def alongside(*chores: Callable[[threading.Event], None]) -> Iterator[threading.Event]:
    """Runs each on a thread until the event is set: on the way out, or when one has failed."""
    over = threading.Event()
    with ThreadPoolExecutor(len(chores)) as threads:
        futures = [threads.submit(chore, over) for chore in chores]
        for future in futures:
            future.add_done_callback(lambda _: over.set())
        try:
            yield over
        finally:
            over.set()
    for future in futures:
        future.result()


def await_ready(process: Process, log: Path) -> None:
    while "the world is ready" not in log.read_text():
        if process.poll() is not None:
            sys.exit("the server did not start")
        time.sleep(0.05)


def soak(folder: Path, options: argparse.Namespace) -> list[Verdict]:
    log, data = folder / "log", folder / "data"
    log.touch()
    with running(BUILD / "bin/strake", "run", options.config, "--any-ports", "--data", data,
                 "--set", f"log_file={json.dumps(str(log))}", "--set", "log_format=text",
                 "--set", f"networking.idle_seconds={IDLE_SECONDS}",
                 lifetime=options.minutes * 60 + LIFETIME_SECONDS) as process:
        try:
            await_ready(process, log)
            server = Server(process, data)
            run = Soak(server, folder, options)
            results = run.run()
            stats = server.admin("stats")
            server.admin("shutdown")
        except SystemExit as failure:
            return [Verdict("run", "it could not go on", [str(failure).strip()])]
        exit_codes = {**run.exit_codes, "the server": process.wait()}
    return [*results, verdicts.on_faults(stats, log.read_text(), exit_codes)]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/soak", description=__doc__)
    parser.add_argument("--minutes", type=float, default=30, metavar="N", help="30 by default")
    parser.add_argument("--bots", type=int, default=100, metavar="N", help="100 by default")
    parser.add_argument("--seed", type=int, default=random.randrange(1_000_000), metavar="N",
                        help="of the order and pace of swaps")
    parser.add_argument("--config", type=Path, default=ROOT / "config/demo.yaml", metavar="FILE",
                        help="the demo by default; its data folder is not used")
    options = parser.parse_args()
    if not 0 < options.minutes <= 7 * 24 * 60:
        parser.error("--minutes must be above 0, and at most a week")
    if not CROWDS <= options.bots <= 10_000:
        parser.error(f"--bots must be from {CROWDS} to 10000")
    return options


def main() -> None:
    options = parse_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print(f"soaking for {options.minutes:g} minutes with {options.bots} bots, seed {options.seed}",
          flush=True)
    with scratch_folder() as folder:
        results = soak(folder, options)
        for verdict in results:
            print(f"{verdict.topic:8} {verdict.summary}")
            for failure in verdict.failures[:SHOWN_FAILURES]:
                print(f"  FAILED: {failure}")
        if any(verdict.failures for verdict in results):
            kept = shutil.copy(folder / "log", BUILD / f"soak-{options.seed}.log")
            sys.exit(f"the soak failed; the server's log is {kept}")
    print("the soak passed")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("the soak was interrupted")
