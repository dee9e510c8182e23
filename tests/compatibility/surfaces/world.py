"""The first release's stored world and exports: every value is there, and means what it meant."""

import json
import shutil
from pathlib import Path
from typing import Any

import growth
from build import FIRST_RELEASE, Build, Failed, Server, as_json, scratch, wait_until
from peer import Peer
from record import Present

REMEDY = ("Users' worlds hold this. Go on reading it as it is, or convert it as it is loaded, "
          "with a test of its own.")

CONFIG = FIRST_RELEASE / "game/server.yaml"
STORED = FIRST_RELEASE / "world"
DAY = 86_400_000
# Fields of answers that go by the clock, or are prose.
PASSING = {"age", "hour", "left", "light", "serial", "why"}
# What loading an entity changes.
RESIDENCE = {"storage.on_demand", "persistence.on_demand_for_now"}

Row = dict[str, Any]


def decoded(value: dict[str, Any]) -> Any:
    if "$bytes" in value:
        return bytes.fromhex(value["$bytes"])
    return {key: item for key, item in value["$map"]} if "$map" in value else value


def rows_of(export: Path) -> dict[int, Row]:
    rows = json.loads(export.read_text(), object_hook=decoded)["entities"]
    return {row["id"]: row for row in rows}


def expect_row(where: str, now: Row | None, then: Row) -> None:
    name = f"{where}, {then['type']} {then['id']} '{then['proto']}'"
    if now is None:
        raise Failed(f"{name} is gone")
    found, stored = now | now["values"], then | then["values"]
    for key in stored.keys() - {"values"}:
        if not growth.gains_keys(as_json(found.get(key)), as_json(stored[key])):
            raise Failed(f"{name}: {key}\n  was {as_json(stored[key])}\n"
                         f"  now {as_json(found.get(key))}")


def expect_stored(server: Server, rows: dict[int, Row]) -> None:
    """What is on disk once the world has opened, timers and unique keys included."""
    with scratch() as folder:
        server.admin("persistence.export", str(folder / "world.json"))
        now = rows_of(folder / "world.json")
    for id_, row in rows.items():
        expect_row("on disk", now.get(id_), row)


def expect_live(server: Server, rows: dict[int, Row]) -> None:
    """What modules and scripts are given."""
    for id_, row in rows.items():
        if server.admin("storage.where", id_) == "on_disk":
            server.admin("storage.load", id_)
    for id_, row in rows.items():
        entity = server.admin("entities.get", id_)
        names = [name for name in row["values"] if not name.startswith("kernel.")
                 and name not in RESIDENCE and entity["properties"].get(name) != "(hidden)"]
        expect_row("live", row | {"type": entity["type"], "proto": entity["proto"] or "",
                                  "holder": entity["holder"] or 0, "slot": entity["slot"] or "",
                                  "values": entity["properties"]},
                   row | {"values": {name: row["values"][name] for name in names}})


def lasting(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: lasting(item) for key, item in value.items() if key not in PASSING}
    return [lasting(item) for item in value] if isinstance(value, tuple) else value


class Questions:
    def __init__(self, server: Server, present: Present, subject: str) -> None:
        self.server = server
        self.present = present
        self.subject = subject
        self.cast = {name: server.admin("collections.get", "cast", name)
                     for name in server.admin("collections.keys", "cast")}

    def state(self, question: str, answer: Any) -> None:
        self.present.state(self.subject, question, as_json(lasting(answer)), growth.gains_keys)

    def ask(self, *questions: str) -> None:
        """Each is an operation and its arguments, of which `@NAME` is one of the cast."""
        for question in questions:
            operation, *words = question.split()
            args = [self.cast[word[1:]] if word[0] == "@" else word for word in words]
            self.state(question, self.server.admin(operation, *args))

    def about_the_world(self) -> None:
        self.ask("collections.names", "collections.keys scores", "collections.get scores Ann",
                 "collections.get scores Bob", "collections.get mail Éa", "accounts.get Ann",
                 "accounts.get Eve", "players.get Ann", "maps.find estate", "maps.find yard",
                 "maps.info @yard", "maps.info @lost", "critters.pose @rider",
                 "combat.status @trader", "combat.status @wolf", "research.status folk",
                 "research.role_of @trader", "worldsim.time", "worldsim.factions",
                 "worldsim.list_facts", "worldsim.stories", "worldsim.travellers",
                 "worldsim.recall @trader", "rounds.status", "storage.damaged")

    def about_players(self) -> None:
        for name, login in {
            "a password": ("players.login", "ann", "open sesame"),
            "a guest's token": ("players.guest", self.cast["guest token"]),
            "a resume token": ("players.resume", self.cast["bob's resume"]),
        }.items():
            with Peer(self.server) as peer:
                critter = peer.enter(*login)["critter"]
                self.state(f"{name} leads to", [
                    critter, self.server.admin("entities.get", critter)["holder"],
                    self.server.admin("critters.pose", critter)["cell"],
                    self.server.admin("combat.status", critter),
                    self.server.admin("items.count", critter, "coin", True)])
        with Peer(self.server) as peer:
            self.state("a ban", peer.ask("players.login", "Eve", "let me in")[1][2])

    def about_tomorrow(self) -> None:
        """Every stored timer is due within a day."""
        admin = self.server.admin
        admin("storage.load", self.cast["ann"])
        admin("world.skip", DAY)
        for what, happened in {
            "scripts' timers": lambda: len(admin("content.get", 1, "toll.log")) == 3,
            "a buff's end": lambda: not admin("combat.status", self.cast["trader"])["buffs"],
            "a respawn": lambda: admin("combat.status", self.cast["wolf"])["health"] > 0,
            "regrowth": lambda: admin("content.get", self.cast["oak"], "actions.spent") == 0,
            "a story's turn": lambda: admin("worldsim.stories")[0]["phase"] == "attack",
        }.items():
            wait_until(lambda: self.no_job_is_held() and happened(), what)
        self.state("a day later, scripts have noted", sorted(admin("content.get", 1, "toll.log")))

    def no_job_is_held(self) -> bool:
        if held := self.server.admin("jobs.held"):
            raise Failed(f"stored timers name operations that are gone: {as_json(held)}")
        return True


def copy_of_data(folder: Path) -> Path:
    shutil.copytree(STORED / "data", folder)
    for path in folder.glob("*.key"):
        path.chmod(0o600)
    return folder


def observe(build: Build, present: Present) -> None:
    rows = rows_of(STORED / "world.json")
    with scratch() as folder:
        with build.serve(CONFIG, copy_of_data(folder / "data")) as server:
            expect_stored(server, rows)
            questions = Questions(server, present, "the data folder")
            questions.about_the_world()
            questions.ask("storage.where @ann", "storage.where @attic", "items.history @coins",
                          "items.history @eaten", "networking.public_key", "updater.publish")
            questions.about_players()
            new = server.admin("content.create", "guild")
            questions.state("a new id is above all others", new > max(rows))
        with build.serve(CONFIG, copy_of_data(folder / "again")) as server:
            expect_live(server, rows)
            Questions(server, present, "the data folder").about_tomorrow()

        importing = f"persistence.import={STORED}/world.json"
        with build.serve(CONFIG, folder / "new", importing) as server:
            expect_stored(server, rows)
            questions = Questions(server, present, "the world's export")
            questions.about_the_world()
            questions.about_players()
        with build.serve(CONFIG, folder / "other") as server:
            imported = server.admin("persistence.import", str(STORED / "ann.json"), None, True)
            questions = Questions(server, present, "a character's export")
            questions.cast["ann"] = imported.pop("entity")
            questions.state("persistence.import", imported)
            questions.ask("combat.status @ann", "content.get @ann game.motto",
                          "items.count @ann wood")
