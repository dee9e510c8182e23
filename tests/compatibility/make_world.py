"""Makes a release's frozen world by playing its frozen game: make_world.py BUILD RELEASE_FOLDER"""

import shutil
import sys
from pathlib import Path
from typing import Any

from build import Build, Server, scratch, wait_until
from peer import Peer

DAY = 86_400_000
KEPT = ("world", "releases", "id_boundary", "modules.history", "server.key", "release.key",
        "release.pub")

Cast = dict[str, Any]


def furnish(server: Server) -> Cast:
    admin = server.admin
    yard, cellar = admin("maps.find", "yard"), admin("maps.find", "cellar")
    cast = {
        "yard": yard, "cellar": cellar,
        "trader": admin("critters.create", "trader", yard, [3, 3]),
        "pony": admin("critters.create", "pony", yard, [4, 2]),
        "rider": admin("critters.create", "trader", yard, [4, 1]),
        "wolf": admin("critters.create", "wolf", cellar, [4, 1]),
        "desk": admin("items.create", "desk", yard, 1, [1, 2]),
        "gate": admin("items.create", "gate", yard, 1, [6, 2]),
        "guild": admin("content.create", "guild"),
        "oak": admin("world.find", proto="oak")["entities"][0]["id"],
    }
    admin("maps.set_open", cast["gate"], True)
    admin("maps.block", yard, [3, 5], 7)
    admin("actions.ride", cast["rider"], cast["pony"])
    admin("combat.hurt", cast["wolf"], 100)
    admin("content.create", "wolf_hunt", cast["guild"])
    for name, value in {
        "seal": b"\x00\xff", "price": 2.0, "sworn": True, "camp": [3, 4], "head": cast["trader"],
        "stock": [{"proto": "coin", "count": 2**40}], "ranks": {"Éa": -1},
        "notes": {7: [None, 0.1, b"\x01"], "$odd": "key"},
    }.items():
        admin("content.set", cast["guild"], f"game.{name}", value)
    admin("toll.remind", cast["guild"], DAY, "the guild's day is over")
    # No prototype has this one's terrain, so only the stored resource does.
    with scratch() as folder:
        (folder / "lost.map").write_text("type octile\nheight 2\nwidth 5\nmap\n..@..\n.W...\n")
        cast["lost"] = admin("maps.create", str(folder / "lost.map"))
    cast["attic"] = admin("maps.create", "cellar")
    admin("storage.unload", cast["attic"])
    return cast


def live(server: Server, cast: Cast) -> None:
    """Ann plays, and logs out."""
    admin = server.admin
    with Peer(server) as peer:
        ann = cast["ann"] = peer.enter("players.register", "Ann", "open sesame")["critter"]
        admin("critters.transfer", ann, cast["yard"], [1, 1])
        peer.call("items.equip", admin("items.create", "axe", ann), "hand")
        peer.call("actions.gather", cast["oak"])
        wait_until(lambda: admin("items.count", ann, "wood") == 3, "the wood")
        peer.call("toll.pay")
        peer.call("players.set", "game.motto", "onward")
        peer.call("research.upgrade", cast["desk"])
        admin("research.grant", "folk", "fire")
        peer.call("research.enqueue", cast["desk"], "smithing")
        bag = admin("items.create", "bag", ann)
        purse = admin("items.create", "coin", cast["trader"], 30)
        cast["coins"] = admin("items.move", purse, admin("items.create", "bag", bag), 12)
        admin("items.move", purse, admin("entities.get", cast["coins"])["holder"], 5)
        cast["eaten"] = admin("items.create", "bread", ann)
        admin("combat.add_food", ann, -60)
        peer.call("combat.consume", cast["eaten"])
        admin("combat.hurt", ann, 25)
        admin("combat.add_buff", ann, "venom")
        admin("combat.add_buff", cast["trader"], "venom")
        admin("content.create", "wolf_hunt", ann)
        admin("toll.remind", ann, DAY, "Ann's day is over")
        peer.call("players.logout")
    wait_until(lambda: admin("storage.where", ann) == "on_disk", "Ann to leave")


def govern(server: Server, cast: Cast) -> None:
    admin = server.admin
    admin("accounts.grant", "Ann", "moderator")
    admin("accounts.create", "Eve", "let me in")
    admin("accounts.ban", "Eve", "cheating")
    admin("research.credit", "folk", "smithing", 1234)
    admin("research.set_role", cast["trader"], "leader")
    admin("worldsim.shift", "folk", "merchants", 15)
    admin("worldsim.remember", cast["trader"], cast["rider"], "robbed")
    admin("worldsim.publish", "debt", 40, True)
    admin("worldsim.start_story", "raid")
    admin("collections.put", "scores", "Ann", 12)
    admin("collections.put", "mail", "Éa", {"from": "Ann", "parts": [1.5, b"\x02"]})


def populate(server: Server) -> None:
    cast = furnish(server)
    live(server, cast)
    govern(server, cast)
    with Peer(server) as peer:
        login = peer.enter("players.guest")
        cast |= {"guest": login["critter"], "guest token": login["token"]}
        peer.call("players.logout")
    # Bob is still in the world when the server stops.
    with Peer(server) as peer:
        login = peer.enter("players.register", "Bob", "second best")
        cast |= {"bob": login["critter"], "bob's resume": login["resume"]}
    for name, value in cast.items():
        server.admin("collections.put", "cast", name, value)


def main(build: Build, release: Path) -> None:
    config, out = release / "game/server.yaml", release / "world"
    out.mkdir()
    with scratch() as data:
        with build.serve(config, data, "players.linger_seconds=86400") as server:
            populate(server)
        # The second run turns LevelDB's log into a table, and writes a new log.
        with build.serve(config, data) as server:
            server.admin("collections.put", "scores", "Bob", 7)
            server.admin("persistence.export", str(out / "world.json"))
            server.admin("persistence.export", str(out / "ann.json"),
                         server.admin("collections.get", "cast", "ann"))
        shutil.copytree(data, out / "data", ignore=lambda folder, names: [
            name for name in names
            if name.startswith(("LOCK", "LOG")) or (Path(folder) == data and name not in KEPT)])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Build(Path(sys.argv[1]).resolve()), Path(sys.argv[2]).resolve())
