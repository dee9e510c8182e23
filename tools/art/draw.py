"""Draws the demo's tilesets, each as a .png and a .tsx file.

    python3 tools/art/draw.py config/demo/tilesets
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import buildings
import cave
import decoration
import furniture
import ground
import markers
import nature
import png
import walls


def files() -> Iterator[tuple[str, bytes]]:
    for source in (ground, decoration, walls, furniture, nature, buildings, cave, markers):
        tiles = source.tileset()
        yield f"{tiles.name}.png", png.encode(tiles.sheet())
        yield f"{tiles.name}.tsx", tiles.tsx().encode()


def is_current(path: Path, content: bytes) -> bool:
    return path.is_file() and png.unpacked(path.read_bytes()) == png.unpacked(content)


def main() -> int:
    parser = argparse.ArgumentParser(description="Draw the demo's tilesets.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if any differs")
    options = parser.parse_args()
    stale = [(name, body) for name, body in files() if not is_current(options.folder / name, body)]
    for name, body in stale:
        if options.check:
            print(f"{options.folder / name} is not what tools/art draws", file=sys.stderr)
        else:
            options.folder.mkdir(parents=True, exist_ok=True)
            (options.folder / name).write_bytes(body)
    return 1 if stale and options.check else 0


if __name__ == "__main__":
    sys.exit(main())
