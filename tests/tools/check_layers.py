"""Checks that a tree keeps to the layers of docs/architecture.md.

CMake gives no target the tree's root to include from, so the ways round it are a path with `..`
and linking another part's library.
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# `map` and `items` alone are words of C++ and of values, so only their operations' names count.
GAME_WORDS = {"player", "critter", "npc", "walker", "monster", "inventory", "quest", "combat",
              "chat", "tile", "cell", "terrain", "coin"}
GAME_NAMES = re.compile(r'"(?:maps|items|accounts)\.\w*')
# The one interface that the kernel provides.
KERNEL_INTERFACE = "strake/api/remembering.hpp"
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)')
ABOVE_THE_SDK = {"strake_kernel", "strake_embedded", "strake::embedded", "strake_testing",
                 "strake::testing", "strake_client", "strake::client"}


def lines_in(folder: Path, *patterns: str) -> Iterator[tuple[Path, str, str]]:
    """Each with its file, and its place for a message."""
    for path in sorted(path for pattern in patterns for path in folder.rglob(pattern)):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            yield path, f"{path}:{number}:", line


def includes_in(folder: Path) -> Iterator[tuple[Path, str, str]]:
    for path, place, line in lines_in(folder, "*.[ch]pp", "*.[ch]"):
        if found := INCLUDE.match(line):
            yield path, place, found[1]


def games_in(kernel: Path) -> Iterator[str]:
    for _, place, line in lines_in(kernel, "*.[ch]pp"):
        words = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", line)}
        found = {word.removesuffix("s") for word in words} & GAME_WORDS
        for word in sorted(found) + GAME_NAMES.findall(line):
            yield f"{place} the kernel speaks of {word}"
    for _, place, name in includes_in(kernel):
        if name.startswith("strake/api/") and name != KERNEL_INTERFACE:
            yield f"{place} the kernel includes {name}"


def escapes_from(part: Path) -> Iterator[str]:
    for path, place, name in includes_in(part):
        if not Path(os.path.normpath(path.parent / name)).is_relative_to(part):
            yield f"{place} {name} is outside {part.name}/"


def foreign_links(modules: list[Path]) -> Iterator[str]:
    owners = {name: module for module in modules
              for _, _, line in lines_in(module, "CMakeLists.txt")
              for name in re.findall(r"add_library\((\w+)", line)}
    for module in modules:
        for _, place, line in lines_in(module, "CMakeLists.txt"):
            for word in re.findall(r"[\w:]+", line.partition("#")[0]):
                if word in ABOVE_THE_SDK or owners.get(word, module) != module:
                    yield f"{place} {module.name} links {word}"


def complaints(root: Path) -> Iterator[str]:
    modules = sorted(path for path in (root / "modules").iterdir() if path.is_dir())
    yield from games_in(root / "kernel")
    for part in [*modules, *(root / name for name in ("kernel", "sdk", "client", "tools"))]:
        yield from escapes_from(part)
    yield from foreign_links(modules)


if __name__ == "__main__":
    sys.exit("\n".join(complaints(Path(sys.argv[1]).resolve())) or 0)
