"""Runs each benchmark on the real server and on its peer in turn, and prints medians."""

import argparse
import importlib
import json
import sys

from harness import BUILD, HERE, Result, Row, Unavailable


def all_rows() -> dict[str, Row]:
    """Each file in suite/ names its benchmarks and reports in a dictionary, ROWS."""
    rows: dict[str, Row] = {}
    for path in sorted(HERE.glob("suite/*.py")):
        rows.update(importlib.import_module(f"suite.{path.stem}").ROWS)
    return rows


def print_row(name: str, row: Result) -> None:
    line = f"{name:18} {row['ours']:>11,} {row['unit']:7}"
    if row["peer"] is not None:
        verdict = "met" if row["ratio"] >= row["target"] else "MISSED"
        line += (f" peer {row['peer']:>11,}  ratio {row['ratio']:>6}, "
                 f"target {row['target']} {verdict} ({row['peer_name']})")
    elif row["aim"] is not None:
        line += f" aim  {row['aim']:>11,}"
    further = [f"  {key}: {value}" for key, value in row["also"].items()]
    print(line.rstrip(), *further, sep="\n", flush=True)


def main() -> None:
    rows = all_rows()
    parser = argparse.ArgumentParser(prog="tools/bench", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(rows))
    arguments = parser.parse_args()
    for name in arguments.names:
        if name not in rows:
            parser.error(f"no benchmark '{name}'; there are {', '.join(rows)}")
    if not (BUILD / "benchmarks").is_dir():
        sys.exit(f"{BUILD} has no benchmarks; tools/bench builds them")
    results = {}
    failed = False
    for name in arguments.names or rows:
        try:
            results[name] = rows[name].measure()
        except Unavailable as lack:
            print(f"{name} needs {lack}", file=sys.stderr)
            failed = failed or bool(arguments.names)
            continue
        except SystemExit as failure:
            print(f"{name} failed: {failure}", file=sys.stderr)
            failed = True
            continue
        if not arguments.json:
            print_row(name, results[name])
    if arguments.json:
        print(json.dumps(results))
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
