"""The admin protocol: requests as bytes, and the fields of replies that are declared `any`."""

from collections.abc import Iterator
from typing import Any

import msgpack

from build import FIRST_RELEASE, Build, Server, as_json, scratch
from record import Present

REMEDY = "Users' tools send this and read that. A reply may gain fields, and lose or change none."

# Their keys are data, or what they hold comes and goes.
OPAQUE = {"properties", "values", "value", "default", "data", "locks", "warnings", "stuck", "drift"}
KINDS = {int: "number", float: "number", str: "text"}
REPORTS = ("hello", "help", "status", "stats", "modules.list", "modules.dependencies",
           "modules.history", "modules.usage", "jobs.usage", "schema.describe", "logs.read",
           "events.read", "world.time", "world.pause", "world.resume", "access.list",
           "journal.flush")


def fields(path: str, value: Any) -> Iterator[tuple[str, str]]:
    is_opaque = path.rpartition(".")[2] in OPAQUE
    if value is None or (is_opaque and not (path.endswith("properties") and type(value) is tuple)):
        yield path, "present"
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from fields(f"{path}.{key}", item)
    elif isinstance(value, tuple):
        yield path, "list"
        for item in value:
            yield from fields(f"{path}[]", item)
    else:
        yield path, KINDS.get(type(value), type(value).__name__)


def state_reply(present: Present, subject: str, reply: dict[str, Any]) -> None:
    for key, value in reply.items():
        if key in ("ok", "id"):
            present.state(subject, key, as_json(value))
        else:
            for path, kind in sorted(set(fields(key, value))):
                present.state(subject, path, kind, lambda _, old: old == "present")
    if not reply["ok"]:
        present.state(subject, "code", reply["error"]["code"])


def state_envelopes(present: Present, server: Server) -> None:
    pack = msgpack.packb
    for subject, request in {
        "arguments by name": pack({"op": "collections.put",
                                   "args": {"value": 1, "key": "k", "collection": "c"}}),
        "arguments by position, and an id": pack({"op": "collections.get", "args": ["c", "k"],
                                                  "id": "mine"}),
        "too late": pack({"op": "collections.get", "args": ["c", "k"], "expires": 1}),
        "no such operation": pack({"op": "no.such_thing"}),
        "no such argument": pack({"op": "status", "args": {"no": 1}}),
        "a refusal": pack({"op": "items.create", "args": ["con", 1]}),
        "no map": pack([1]),
        "no MessagePack": b"\xc1",
    }.items():
        present.state(f"request with {subject}", "bytes", request.hex(" "))
        state_reply(present, f"request with {subject}", server.exchange(request))


def observe(build: Build, present: Present) -> None:
    config = FIRST_RELEASE / "game/server.yaml"
    with scratch() as folder, build.serve(config, folder / "data") as server:
        state_envelopes(present, server)
        yard = server.admin("maps.find", "yard")
        server.admin("accounts.create", "Ann", "open sesame")
        critter = server.admin("critters.create", "trader", yard, [3, 3])
        coins = server.admin("items.create", "coin", critter, 9)
        server.admin("items.split", coins, 2)
        calls: dict[str, list[Any]] = {
            "entities.get": [critter], "items.history": [coins], "modules.reload": ["chat"],
            "world.inspect": [str(critter)], "world.find": ["critter"], "world.map": ["yard"],
            "world.edit": [str(critter), "game.motto", "onward"],
            "world.give": [str(critter), "coin", 1], "world.teleport": [str(critter), "cellar"],
            "persistence.backup": [str(folder / "backup")],
            "persistence.verify": [str(folder / "backup")],
            "persistence.export": [str(folder / "export.json"), critter],
            "world.destroy": [str(critter)],
            "persistence.import": [str(folder / "export.json"), yard],
            "storage.dry_run": [], "storage.damaged": [],
        }
        for operation, args in (calls | {name: [] for name in REPORTS}).items():
            state_reply(present, f"reply to {operation}",
                        server.exchange(msgpack.packb({"op": operation, "args": args})))
