"""Makes the demo's tilesets, sprites and sounds.

    python3 tools/art/draw.py config/demo
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import beasts
import buildings
import cave
import decoration
import furniture
import ground
import icons
import landscape
import markers
import nature
import people
import png
import props
import sounds
import walls


def files() -> Iterator[tuple[str, bytes]]:
    for source in (ground, decoration, walls, furniture, nature, buildings, cave, markers):
        tiles = source.tileset()
        yield f"tilesets/{tiles.name}.png", png.encode(tiles.sheet())
        yield f"tilesets/{tiles.name}.tsx", tiles.tsx().encode()
    for source in (people, beasts, icons, props, landscape):
        for name, body in source.files():
            yield f"client_files/sprites/{name}", body
    for name, body in sounds.files():
        yield f"client_files/sounds/{name}", body


def is_current(path: Path, content: bytes) -> bool:
    return path.is_file() and png.unpacked(path.read_bytes()) == png.unpacked(content)


def main() -> int:
    parser = argparse.ArgumentParser(description="Make the demo's tilesets, sprites and sounds.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if any differs")
    options = parser.parse_args()
    stale = [(name, body) for name, body in files() if not is_current(options.folder / name, body)]
    for name, body in stale:
        if options.check:
            print(f"{options.folder / name} is not what tools/art draws", file=sys.stderr)
        else:
            (options.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (options.folder / name).write_bytes(body)
    return 1 if stale and options.check else 0


if __name__ == "__main__":
    sys.exit(main())
