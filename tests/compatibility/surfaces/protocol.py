"""Conversations with a real server on each stream transport: the bytes sent, and what came back."""

import hashlib
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

import growth
from build import FIRST_RELEASE, Build, Failed, Server, as_json, scratch, unpack, wait_until
from peer import Message, Peer
from record import Present

REMEDY = ("Clients that are already installed speak like this. A message may gain last items, "
          "and a map keys; offer anything else in the handshake.")

TRANSPORTS = {"tcp": {}, "websocket": {"cipher": "AESGCM"}, "plain_websocket": {}}
FIRST_PROPERTY = 48


def kind(value: Any) -> str:
    """Stands for a value that differs from run to run."""
    return f"any {type(value).__name__}"


def masked(message: Message, *positions: int) -> list[Any]:
    return [kind(item) if at in positions else item for at, item in enumerate(message)]


class Conversation:
    def __init__(self, server: Server, peer: Peer, present: Present) -> None:
        self.server = server
        self.peer = peer
        self.present = present
        self.critter = 0
        self.properties: dict[int, str] = {}

    def sent(self, name: str, packed: bytes) -> None:
        self.present.state(name, "client", packed.hex(" "))

    def got(self, name: str, message: Any) -> None:
        self.present.state(name, "server", as_json(message), growth.gains_items)

    def ask(self, name: str, operation: str, *args: Any) -> Message:
        packed, reply = self.peer.ask(operation, *args)
        self.sent(name, packed)
        return reply

    def own(self, message: Message, position: int) -> list[Any]:
        return ["own critter" if at == position and item == self.critter else item
                for at, item in enumerate(message)]

    def entity(self, row: Message, *names: str) -> list[Any]:
        values = {self.properties.get(key, key): value for key, value in row[5].items()}
        return [*masked(row[:5], 0, 3), {name: values.get(name) for name in names}, *row[6:]]

    def hold(self) -> None:
        self.greet()
        self.update()
        self.log_in()
        self.watch()
        self.walk()
        self.quit()

    def greet(self) -> None:
        self.got("welcome", masked(self.peer.take(2), 2))
        self.sent("ping", self.peer.send(1, 77))
        self.got("ping", masked(self.peer.take(4), 2))
        probe = self.peer.take(21)
        self.got("probe", masked(probe, 1))
        self.peer.send(22, probe[1])
        self.got("refusal", masked(self.ask("refusal", "no.such_thing"), 3))

    def update(self) -> None:
        signed = self.ask("updater.latest", "updater.latest")[3]
        key = bytes.fromhex((self.server.data / "release.pub").read_text())
        try:
            Ed25519PublicKey.from_public_bytes(key).verify(
                signed["signature"], b"strake release " + signed["statement"])
        except InvalidSignature:
            raise Failed("a release's signature does not verify") from None
        statement = unpack(signed["statement"])
        self.got("updater.latest", {name: kind(value) for name, value in statement.items()})
        self.peer.send(0, 99, "updater.read", (statement["manifest_hash"], 0))
        bulk = self.peer.take(23)
        self.got("bulk", masked(bulk, 1))
        self.peer.send(24, len(bulk[1]))
        reply = unpack(bulk[1])
        if hashlib.sha256(reply[3]).digest() != statement["manifest_hash"]:
            raise Failed("a manifest's hash is not its SHA-256")
        self.got("bulk", masked(reply, 3))
        self.got("manifest", unpack(reply[3]))

    def log_in(self) -> None:
        reply = self.ask("login", "players.guest")
        self.critter = reply[3]["critter"]
        self.got("login", [*reply[:3], {name: kind(value) for name, value in reply[3].items()}])
        table = self.peer.take(12)[1]
        self.properties = {number: entry[0] for number, entry in table.items()}
        if min(table) < FIRST_PROPERTY:
            raise Failed(f"a property has the number {min(table)}")
        self.got("properties", [entry for entry in table.values() if entry[0] == "toll.paid"])
        reset = self.peer.take(6)
        rows = [self.entity(row, "critters.faction") for row in reset[2] if row[0] == self.critter]
        self.got("reset", [*self.own(reset[:2], 1), rows, *reset[3:]])
        self.got("gate", self.own(self.peer.take(30, lambda gate: gate[1] == "view_sent"), 2))
        self.sent("call without a reply", self.peer.send(0, 0, "players.ready", ()))

    def stir(self, how: str) -> None:
        self.peer.call("replication.audit")
        self.peer.take_earlier()
        self.ask(how, "toll.stir", how)

    def watch(self) -> None:
        take = self.peer.take
        numbers = {name: number for number, name in self.properties.items()}
        self.stir("set")
        self.got("set", ["toll.paid", *self.own(take(numbers["toll.paid"]), 1)[1:]])
        self.stir("set_element")
        change = self.own(take(10), 1)
        self.got("set_element", [*change[:2], self.properties[change[2]], *change[3:]])
        self.stir("enter")
        enter = take(7)
        rows = [self.entity(row, "items.container") for row in enter[1]]
        self.got("enter", [7, rows, *enter[2:]])
        self.stir("leave")
        self.got("leave", masked(take(8, lambda leave: leave[1] == enter[1][0][0]), 1))
        self.stir("event")
        self.got("event", self.own(take(13), 1))
        self.stir("tell")
        self.got("tell", take(31))
        self.stir("ask")
        question = take(31)
        self.got("ask", masked(question, 1))
        self.peer.call("players.answer", question[1], True)
        self.got("answer", take(31))
        self.got("audit", self.ask("audit", "replication.audit"))
        self.got("audit", [self.entity(row, "toll.paid") for row in take(11)[1]
                           if row[0] == self.critter])

    def walk(self) -> None:
        self.got("terrain", {name: value for name, value in
                             self.ask("terrain", "maps.terrain", 0)[3].items() if name != "grid"})
        self.server.admin("critters.transfer", self.critter, self.server.admin("maps.find", "yard"),
                          [1, 1])
        self.got("walk", self.ask("walk", "critters.walk", (4, 1)))
        number = next(key for key, name in self.properties.items() if name == "critters.plan")
        self.got("walk", masked(self.peer.take(number, lambda change: change[2])[2], 0))

    def quit(self) -> None:
        self.sent("quit", self.peer.send(20))
        wait_until(lambda: self.server.admin("storage.where", self.critter) == "on_disk", "a quit")


def observe(build: Build, present: Present) -> None:
    config = FIRST_RELEASE / "game/server.yaml"
    with scratch() as data, build.serve(config, data) as server:
        for transport, hello in TRANSPORTS.items():
            with Peer(server, transport, **hello) as peer:
                heard = present if transport == "tcp" else Present()
                Conversation(server, peer, heard).hold()
            if differences := set(heard) ^ set(present):
                raise Failed(f"{transport} differs from tcp in {differences}")
        with Peer(server) as peer:
            talk = Conversation(server, peer, present)
            talk.sent("closed", peer.send(127))
            talk.got("closed", masked(peer.take(5), 2))
