"""A Strake client that uses none of Strake's code: all it knows is in docs/protocol.md.

It logs in as a guest over WebSocket, mirrors its view, takes a step and audits the mirror.

    apt-get install python3-dissononce python3-msgpack python3-websockets
    /usr/bin/python3 examples/python/walker.py data/demo
"""

import asyncio
import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgpack
import websockets
from dissononce.dh.x25519.public import PublicKey
from dissononce.extras.meta.protocol.factory import NoiseProtocolFactory

CALL, REPLY, CLOSED, QUIT, PROBE, ECHO, GATE = 0, 3, 5, 20, 21, 22, 30
RESET, ENTER, LEAVE, SET, SET_ELEMENT, AUDIT, PROPERTIES = 6, 7, 8, 9, 10, 11, 12
FIRST_PROPERTY = 48
NO_REPLY = 0
WORLD = 1
PATIENCE_SECONDS = 60


@dataclass
class Entity:
    type: str
    proto: str
    holder: int
    slot: str
    values: dict[str, Any]


class Mirror:
    def __init__(self) -> None:
        self.names: dict[int, str] = {}
        self.entities: dict[int, Entity] = {}
        self.viewpoint = 0
        self.audit_matched = False

    def apply(self, tag: int, items: list[Any]) -> None:
        if tag == PROPERTIES:
            self.names = {number: entry[0] for number, entry in items[0].items()}
        elif tag == RESET:
            self.viewpoint = items[0]
            kept = self.subtree(WORLD) if items[2] else []
            self.entities = {id_: self.entities[id_] for id_ in kept} | self.read(items[1])
        elif tag == ENTER:
            for whole in items[0]:
                self.forget(whole[0])
            self.entities |= self.read(items[0])
        elif tag == LEAVE:
            self.forget(items[0])
        elif tag == SET:
            self.set(items[0], items[1], items[2])
        elif tag >= FIRST_PROPERTY:
            self.set(items[0], tag, items[1])
        elif tag == SET_ELEMENT and items[0] in self.entities:
            elements = self.entities[items[0]].values.get(self.name(items[1]), {})
            put(elements, hashable(items[2]), items[3])
            self.set(items[0], items[1], elements or None)
        elif tag == AUDIT:
            self.audit_matched = self.read(items[0]) == self.entities

    def name(self, prop: int | str) -> str:
        return prop if isinstance(prop, str) else self.names[prop]

    def read(self, rows: list[Any]) -> dict[int, Entity]:
        return {
            id_: Entity(type_, proto, holder, slot, {self.name(p): v for p, v in values.items()})
            for id_, type_, proto, holder, slot, values, *_ in rows
        }

    def set(self, id_: int, prop: int | str, value: Any) -> None:
        if id_ in self.entities:
            put(self.entities[id_].values, self.name(prop), value)

    def subtree(self, root: int) -> list[int]:
        if root not in self.entities:
            return []
        held = [id_ for id_, entity in self.entities.items() if entity.holder == root]
        return [root] + [id_ for child in held for id_ in self.subtree(child)]

    def forget(self, root: int) -> None:
        for id_ in self.subtree(root):
            del self.entities[id_]


def put(table: dict[Any, Any], key: Any, value: Any) -> None:
    if value is None:
        table.pop(key, None)
    else:
        table[key] = value


def hashable(key: Any) -> Any:
    """A map's key may be a list, such as a cell."""
    return tuple(map(hashable, key)) if isinstance(key, list) else key


class Client:
    def __init__(self, socket: Any) -> None:
        self.socket = socket
        self.mirror = Mirror()
        self.replies: dict[int, list[Any]] = {}
        self.requests = 0
        self.ready = False
        self.unpacker = msgpack.Unpacker(
            strict_map_key=False, object_pairs_hook=lambda pairs: {hashable(k): v for k, v in pairs}
        )

    async def shake_hands(self, key: bytes) -> None:
        protocol = NoiseProtocolFactory().get_noise_protocol("Noise_NK_25519_ChaChaPoly_SHA256")
        handshake = protocol.create_handshakestate()
        handshake.initialize(protocol.pattern, True, b"strake", rs=PublicKey(key))
        hello = bytearray()
        handshake.write_message(msgpack.packb({"version": 1}), hello)
        await self.socket.send(bytes(hello))
        self.sending, self.receiving = handshake.read_message(await self.socket.recv(), bytearray())

    async def send(self, *message: Any) -> None:
        await self.socket.send(self.sending.encrypt_with_ad(b"", msgpack.packb(message)))

    async def until(self, condition: Callable[[], Any]) -> None:
        while not condition():
            self.unpacker.feed(self.receiving.decrypt_with_ad(b"", await self.socket.recv()))
            for tag, *items in self.unpacker:
                if tag == REPLY:
                    self.replies[items[0]] = items[1:]
                elif tag == PROBE:
                    await self.send(ECHO, items[0])
                elif tag == GATE and items[0] == "view_sent":
                    await self.send(CALL, NO_REPLY, "players.ready", [])
                    self.ready = True
                elif tag == CLOSED:
                    raise ConnectionError(f"{items[0]}: {items[1]}")
                else:
                    self.mirror.apply(tag, items)

    async def call(self, operation: str, *args: Any) -> Any:
        self.requests += 1
        request = self.requests
        await self.send(CALL, request, operation, args)
        await self.until(lambda: request in self.replies)
        code, result, *_ = self.replies.pop(request)
        if code is not None:
            raise RuntimeError(f"{operation}: {code}: {result}")
        return result

    def position(self) -> list[int]:
        return self.mirror.entities[self.mirror.viewpoint].values["maps.position"]


async def take_a_step(client: Client) -> None:
    x, y = client.position()
    for goal in ([x + 1, y], [x, y + 1], [x - 1, y], [x, y - 1]):
        if min(goal) >= 0 and await client.call("critters.walk", goal):
            await client.until(lambda: client.position() == goal)
            return
    raise RuntimeError("walled in")


async def play(data_folder: Path) -> dict[str, Any]:
    address, key = (data_folder / "endpoint").read_text().split()
    async with websockets.connect(f"ws://{address}/", open_timeout=PATIENCE_SECONDS) as socket:
        client = Client(socket)
        await client.shake_hands(bytes.fromhex(key))
        login = await client.call("players.guest")
        await client.until(lambda: client.ready)
        start = client.position()
        await take_a_step(client)
        await client.call("replication.audit")
        await client.send(QUIT)
    return {
        "name": login["name"],
        "from": start,
        "to": client.position(),
        "entities": len(client.mirror.entities),
        "mirror_matches": client.mirror.audit_matched,
    }


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(f"usage: {sys.argv[0]} DATA_FOLDER")
    report = asyncio.run(asyncio.wait_for(play(Path(sys.argv[1])), PATIENCE_SECONDS))
    print(json.dumps(report))
    sys.exit(0 if report["mirror_matches"] else 1)
