"""The ways in which a recorded value may grow. Each function takes the new value and the old."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

OPENERS, CLOSERS = "<{([", ">})]"


def split(text: str, separators: str) -> list[str]:
    """At the separators that are outside all brackets."""
    parts = [""]
    depth = 0
    for token in re.findall(r'=>|->|"[^"]*"|.', text):
        if depth == 0 and token in separators:
            parts.append("")
            continue
        depth += (token in OPENERS) - (token in CLOSERS)
        parts[-1] += token
    return [part.strip() for part in parts if part.strip()]


@dataclass
class Type:
    """As declarations spell it: `list<{proto:text,hand:enum<left|right>?}>`."""

    word: str
    optional: bool
    parts: list[str] = field(default_factory=list)

    @staticmethod
    def parse(text: str) -> "Type":
        bare = text.rstrip("?")
        optional = bare != text or bare == "any"
        if bare.startswith("{"):
            return Type("struct", optional, split(bare[1:-1], ","))
        word, _, inner = bare.partition("<")
        return Type(word, optional, split(inner[:-1], ",|"))

    def fields(self) -> dict[str, str]:
        return dict(part.split(":", 1) for part in self.parts)


def starts_with(new: list[str], old: list[str]) -> bool:
    return new[: len(old)] == old


def fits(new_text: str, old_text: str, inwards: bool) -> bool:
    new, old = Type.parse(new_text), Type.parse(old_text)
    wider, narrower = (new, old) if inwards else (old, new)
    if wider.word == "any":
        return True
    if new.word != old.word or (narrower.optional and not wider.optional):
        return False
    if new.word == "enum":
        return starts_with(new.parts, old.parts)
    if new.word != "struct":
        return all(fits(*pair, inwards) for pair in zip(new.parts, old.parts, strict=True))
    now, then = new.fields(), old.fields()
    kept = all(name in now and fits(now[name], then[name], inwards) for name in then)
    added = [Type.parse(now[name]) for name in now if name not in then]
    return kept and (not inwards or all(each.optional for each in added))


def accepts(new: str, old: str) -> bool:
    """Whatever could be passed still can."""
    return fits(new, old, inwards=True)


def gives(new: str, old: str) -> bool:
    """Whatever could be read from a result still can."""
    return old == "void" or fits(new, old, inwards=False)


def stores(new: str, old: str) -> bool:
    return accepts(new, old) and gives(new, old)


def in_order(new: str, old: str) -> bool:
    return starts_with(list(Type.parse(new).fields()), list(Type.parse(old).fields()))


def takes(new: str, old: str) -> bool:
    """Parameters, which may be passed by name or by position."""
    added = Type.parse(new).parts[len(Type.parse(old).parts):]
    return in_order(new, old) and accepts(new, old) and all(part[-1] == "?" for part in added)


def passes(new: str, old: str) -> bool:
    """An event's arguments, which modules both raise and read."""
    return takes(new, old) and gives(new, old)


def includes(new: str, old: str) -> bool:
    """Lists of words."""
    return set(new.split()) >= set(old.split())


def extends_value(new: Any, old: Any, lists_grow: bool) -> bool:
    if isinstance(new, dict) and isinstance(old, dict):
        return all(key in new and extends_value(new[key], old[key], lists_grow) for key in old)
    if isinstance(new, list) and isinstance(old, list):
        return (len(new) >= len(old) if lists_grow else len(new) == len(old)) and all(
            extends_value(*pair, lists_grow) for pair in zip(new, old))
    return type(new) is type(old) and new == old


def gains_keys(new: str, old: str) -> bool:
    """JSON whose maps may have more keys."""
    return extends_value(json.loads(new), json.loads(old), lists_grow=False)


def gains_items(new: str, old: str) -> bool:
    """JSON whose lists may have more items at their ends too."""
    return extends_value(json.loads(new), json.loads(old), lists_grow=True)
