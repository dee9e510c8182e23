"""Compares a build with the records, or adds to them; docs/compatibility.md has the promise."""

import argparse
import importlib
import sys
import traceback
from pathlib import Path

import record
from build import HERE, Build, Failed

SURFACES = sorted(path.stem for path in (HERE / "surfaces").glob("*.py"))


def check(name: str, build: Build, path: Path, adding: bool) -> bool:
    """Each module in surfaces/ has `observe(build, present)` and a `REMEDY`."""
    surface = importlib.import_module(f"surfaces.{name}")
    recorded = record.read(path)
    present = record.Present()
    try:
        surface.observe(build, present)
        broken = record.breaks(recorded, present)
    except Failed as failure:
        broken = [str(failure)]
    except (LookupError, OSError, TypeError, ValueError):
        broken = ["an answer is missing or has another shape:", traceback.format_exc()]
    if broken:
        print(*broken, sep="\n", file=sys.stderr)
        print(f"\n{name}: this breaks what was released. {surface.REMEDY}\n"
              f"{path} stays as it is; see docs/compatibility.md.", file=sys.stderr)
        return False
    fresh = record.additions(recorded, present)
    if adding:
        path.write_text(record.spell(recorded + fresh))
    elif not recorded:
        print(f"{path} is missing or empty", file=sys.stderr)
        return False
    print(f"{name}: {len(recorded)} recorded lines hold; {len(fresh)} "
          + ("added" if adding else "more await tools/record"))
    return True


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/record", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--add", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("records", nargs="*", help=f"by default all: {', '.join(SURFACES)}")
    arguments = parser.parse_args()
    for name in set(arguments.records) - set(SURFACES):
        parser.error(f"no record '{name}'; they are {', '.join(SURFACES)}")
    build = Build(arguments.build.resolve())
    kept = [check(name, build, HERE / "records" / f"{name}.txt", arguments.add)
            for name in arguments.records or SURFACES]
    return 0 if all(kept) else 1


if __name__ == "__main__":
    sys.exit(main())
