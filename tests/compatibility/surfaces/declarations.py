"""Operations, tasks, events, properties and entity types, of a server with every module."""

import json
import math
from typing import Any

import growth
from build import ROOT, Build, as_json, run
from record import Present

REMEDY = ("Keep the old declaration, and give the new one a new name. A signature may gain "
          "optional last parameters, a struct fields, and an enum last members.")

AUDIENCES = ("server", "owner", "public")
STORAGE = ("none", "lazy", "durable")
CALLERS = {1: "admins", 2: "players", 4: "clients", 8: "spectators", 256: "moderators",
           512: "viewers"}
READ_ONLY = "content.forbidden"

Declared = dict[str, Any]


def callers(bits: int) -> str:
    each = (1 << shift for shift in range(32) if bits >> shift & 1)
    return " ".join(["modules", *(CALLERS.get(bit, str(bit)) for bit in each)])


def parameters(call: Declared) -> str:
    return "{" + ",".join(f"{each['name']}:{each['type']}" for each in call["params"]) + "}"


def keeps_timer(new: str, old: str) -> bool:
    """A stored timer has its arguments by position."""
    def numbered(text: str) -> str:
        types = (part.split(":", 1)[1] for part in growth.split(text[1:-1], ","))
        return "{" + ",".join(f"{index}:{each}" for index, each in enumerate(types)) + "}"
    return growth.takes(numbered(new), numbered(old))


def state_call(present: Present, kind: str, call: Declared) -> None:
    subject = f"{kind} {call['name']}"
    if call["help"] or call["callers"]:
        present.state(subject, "takes", parameters(call), growth.takes)
        present.state(subject, "returns", call["result"], growth.gives)
        present.state(subject, "callers", callers(call["callers"]), growth.includes)
    elif kind == "operation" and call["params"] and call["params"][0]["type"] == "entity":
        present.state(subject, "a stored timer may pass", parameters(call), keeps_timer)


def state_event(present: Present, event: Declared) -> None:
    subject = f"{event['kind']} {event['name']}"
    adjusts = event["result"] != "void"
    present.state(subject, "passes", parameters(event), keeps_last if adjusts else growth.passes)
    if adjusts:
        present.state(subject, "adjusts", event["result"], growth.stores)


def keeps_last(new: str, old: str) -> bool:
    """A check adjusts its last argument, so none can follow that."""
    return growth.passes(new, old) and growth.in_order(old, new)


def state_property(present: Present, declared: Declared) -> None:
    read_only = declared["loader"] == READ_ONLY
    if read_only and declared["audience"] == 0 and declared["storage"] == 0:
        return
    subject = f"property {declared['name']}"
    present.state(subject, "type", declared["type"], growth.stores)
    present.state(subject, "of", " ".join(sorted(declared["entity_types"])) or "any",
                  lambda new, old: new == "any" or growth.includes(new, old))
    present.state(subject, "default", as_json(declared["default"]))
    present.state(subject, "sent to", AUDIENCES[declared["audience"]])
    present.state(subject, "storage", STORAGE[declared["storage"]],
                  lambda new, old: STORAGE.index(new) > STORAGE.index(old) > 0)
    if not read_only:
        low = -math.inf if declared["low"] is None else declared["low"]
        high = math.inf if declared["high"] is None else declared["high"]
        present.state(subject, "content gives",
                      "a path" if declared["loader"] else f"{low:.15g} to {high:.15g}", is_wider)
    if declared["writers"]:
        present.state(subject, "writers", callers(declared["writers"]), growth.includes)


def is_wider(new: str, old: str) -> bool:
    now, then = new.split(" to "), old.split(" to ")
    return (len(now) == len(then) == 2
            and float(now[0]) <= float(then[0]) and float(now[1]) >= float(then[1]))


def state_schema(present: Present, schema: Declared) -> None:
    for module in schema["modules"]:
        present.state("modules", "bundled", module)
    for each in schema["types"]:
        present.state(f"type {each['name']}", "owns a lock", as_json(each["owns_lock"]))
    for kind in ("operation", "task"):
        for call in schema[f"{kind}s"]:
            state_call(present, kind, call)
    for event in schema["events"]:
        state_event(present, event)
    for declared in schema["properties"]:
        state_property(present, declared)


def observe(build: Build, present: Present) -> None:
    config = ROOT / "docs/reference/modules.yaml"
    state_schema(present, json.loads(run(build.program("strake"), "schema", config).stdout))
