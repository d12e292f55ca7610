"""Run every benchmark, or those named, and print Markdown tables."""

import argparse
import os
import platform
from importlib import import_module

PARTS = (
    "fits",
    "curves",
    "functions",
    "controls",
    "page",
    "lessons",
    "leaks",
    "starting",
    "site",
    "grading",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for part in parts:
        for title, (heads, *rows) in import_module(f"benchmarks.{part}").tables():
            print(f"\n### {title}\n")
            for row in (heads, ["---"] * len(heads), *rows):
                print(f"| {' | '.join(row)} |", flush=True)


main()
