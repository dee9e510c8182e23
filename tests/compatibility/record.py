"""Records: what releases have promised, as lines of text that must stay true.

    operation items.split
        takes: {item:entity,count:int}
        returns: entity

Each indented line is an aspect of the subject above it, with a value.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

INDENT = "    "
PREAMBLE = "# Lines are added by tools/record, and never changed. See docs/compatibility.md.\n"

# Whether what holds now, the first argument, keeps the promise of a recorded value.
Keeps = Callable[[str, str], bool]


@dataclass(frozen=True)
class Fact:
    subject: str
    aspect: str
    value: str


class Present:
    """What holds in this build."""

    def __init__(self) -> None:
        self._subjects: dict[str, dict[Fact, Keeps | None]] = defaultdict(dict)

    def state(self, subject: str, aspect: str, value: object, keeps: Keeps | None = None) -> None:
        """An aspect may have many values. Without `keeps`, a value stands only for itself."""
        fact = Fact(subject, aspect, str(value))
        if "\n" in subject + aspect + fact.value or ": " in aspect:
            raise ValueError(f"{fact} does not fit on a line")
        self._subjects[subject][fact] = keeps

    def __iter__(self) -> Iterator[Fact]:
        return (fact for facts in self._subjects.values() for fact in facts)

    def alike(self, fact: Fact) -> list[Fact]:
        return [now for now in self._subjects.get(fact.subject, ()) if now.aspect == fact.aspect]

    def has_subject(self, subject: str) -> bool:
        return subject in self._subjects

    def holds(self, promised: Fact) -> bool:
        facts = self._subjects.get(promised.subject, {})
        return promised in facts or any(
            (keeps := facts[now]) and keeps(now.value, promised.value)
            for now in self.alike(promised))


def parse(text: str) -> list[Fact]:
    facts = []
    subject = ""
    for line in text.splitlines():
        if line.startswith(INDENT):
            aspect, colon, value = (line.removeprefix(INDENT) + " ").partition(": ")
            if not subject or not colon:
                raise ValueError(f"expected a subject and then 'ASPECT: VALUE', not {line!r}")
            facts.append(Fact(subject, aspect, value[:-1]))
        elif line and not line.startswith("#"):
            subject = line
    return facts


def spell(facts: list[Fact]) -> str:
    lines: dict[str, list[str]] = defaultdict(list)
    for fact in dict.fromkeys(facts):
        lines[fact.subject].append(f"{INDENT}{fact.aspect}: {fact.value}".rstrip() + "\n")
    return PREAMBLE + "".join(f"{subject}\n" + "".join(lines[subject]) for subject in sorted(lines))


def breaks(recorded: list[Fact], present: Present) -> list[str]:
    """A message for each promise that is not kept."""
    known = set(recorded)
    messages = []
    for fact in recorded:
        if not present.has_subject(fact.subject):
            messages.append(f"{fact.subject} is gone")
        elif not present.holds(fact):
            now = [other.value for other in present.alike(fact) if other not in known]
            messages.append(f"{fact.subject}: {fact.aspect}\n  was {fact.value}\n"
                            f"  now {' or '.join(now) or 'absent'}")
    return list(dict.fromkeys(messages))


def additions(recorded: list[Fact], present: Present) -> list[Fact]:
    known = set(recorded)
    return [fact for fact in present if fact not in known]


def read(path: Path) -> list[Fact]:
    return parse(path.read_text()) if path.exists() else []
