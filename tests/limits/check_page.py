"""Compares the tables of docs/limits.md with the constants, settings and tests that they name."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DAY = 86_400
# A time may be a constant in seconds or in milliseconds.
UNITS = {"KiB": [1 << 10], "MiB": [1 << 20], "GiB": [1 << 30], "TiB": [1 << 40], "s": [1000],
         "minutes": [60_000], "hour": [3_600_000], "day": [DAY, DAY * 1000],
         "year": [365 * DAY * 1000], "years": [365 * DAY, 365 * DAY * 1000]}
# Public constants that are no limit on input, or only bound content keys, as the reference shows.
NOT_LISTED = {"ground:max_rank", "ai:max_attitude", "factions:max_regard", "minds:max_memories",
              "gathering:max_yields", "gathering:max_offers", "yields:max_yield",
              "yields:max_yield_of_singles", "keys:max_amount", "keys:max_time",
              "crafting:max_entries", "crafting:max_amount", "rules:max_prerequisites",
              "rules:max_queue", "rules:max_tier", "rules:max_era", "rules:max_study_time",
              "rules:max_arenas", "rules:max_teams", "rules:max_kit", "rules:max_score"}


def value_of(expression: str) -> int | None:
    """Of C++ that has only whole numbers, products and shifts."""
    plain = re.sub(r"std::chrono::hours\{(.*)\}", r"\1 * 3600000", expression)
    plain = plain.replace("kibibyte", "1024").replace("mebibyte", "1048576")
    plain = re.sub(r"std::\w+|[{}'U]", "", plain).strip()
    return int(eval(plain)) if re.fullmatch(r"(?!0\d)\d[\d *<]*", plain) else None


def sources(*folders: str) -> Iterator[tuple[Path, str]]:
    for folder in folders:
        for path in (ROOT / folder).rglob("*.[ch]pp"):
            yield path, path.read_text()


def constants(*folders: str) -> dict[str, set[int]]:
    found = defaultdict(set)
    for path, text in sources(*folders):
        for name, expression in re.findall(r"constexpr [\w:]+ (\w+)(?: = |(?=\{))([^;]+);", text):
            if (value := value_of(expression)) is not None:
                found[f"{path.stem}:{name}"].add(value)
    return found


def defaults(known: dict[str, set[int]]) -> dict[str, set[int]]:
    found = {}
    for path, text in sources("modules"):
        module = path.relative_to(ROOT).parts[1]
        for key, given in re.findall(r'(?:setting|size)\(\s*"(\w+)", ([^,]+),', text):
            value = value_of(given)
            if values := known.get(f"{path.stem}:{given}") if value is None else {value}:
                found[f"{module}.{key}"] = values
    kernel = (ROOT / "kernel/config.hpp").read_text()
    for key, given in re.findall(r"Millis (\w+)\{([\d']+)\}", kernel):
        found[f"{key}_ms"] = {int(given.replace("'", ""))}
    return found


def test_names() -> set[str]:
    names = {name for _, text in sources("tests")
             for name in re.findall(r"^TEST\w*\(\w+,\s+(\w+)\)", text, re.M)}
    for path in (ROOT / "tests/limits/cases").glob("*.yaml"):
        names.update(re.findall(r"^(\w+):", path.read_text(), re.M))
    return names | {path.name for path in (ROOT / "tests/fuzz/inputs").glob("*/*")}


def figures_in(text: str) -> set[int]:
    return {int(digits.replace(",", "")) * factor
            for digits, unit in re.findall(r"(\d+(?:,\d{3})*)(?= ?(\w*))", text)
            for factor in [1, *UNITS.get(unit, [])]}


def rows_of(page: str) -> Iterator[tuple[int, str]]:
    lines = page.splitlines()
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""]), 1):
        if line.startswith("| ") and not following.startswith("|-"):
            yield number, line


def complaints(path: Path) -> Iterator[str]:
    known = constants("kernel", "sdk", "modules", "client", "tools")
    settings = defaults(known)
    tests = test_names()
    listed = set()
    for number, row in rows_of(path.read_text()):
        place = f"{path}:{number}:"
        text, _, note = row.partition("<!--")
        named, _, proofs = note.partition("-->")[0].partition(";")
        listed.update(named.split())
        values = {name: known.get(name) for name in named.split()}
        keys = re.findall(r"`([\w.]+)`", "".join(text.split("|")[3:]))
        values.update((key, settings[key]) for key in keys if key in settings)
        for name, value in values.items():
            if not value:
                yield f"{place} there is no constant {name}"
            elif not value & figures_in(text):
                yield f"{place} {name} is {' or '.join(map(str, value))}"
        if not proofs.split():
            yield f"{place} the row names no test"
        yield from (f"{place} there is no test '{name}'" for name in proofs.split() if name not in tests)
    for name in sorted(constants("sdk/include").keys() - listed - NOT_LISTED):
        if ":max_" in name:
            yield f"{path}: {name} is not listed"


if __name__ == "__main__":
    sys.exit("\n".join(complaints(Path(sys.argv[1]))) or 0)
