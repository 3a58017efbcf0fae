#!/usr/bin/env python3
"""Show how hipshift's time and memory grow with its input, in one run.

The inputs are made from the sources of a directory: one copy of them and ten; its largest unit
written out once and ten times over; and as many copies as make 100,000 files. Where a copy has a
header, all the others have one by the same name.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from itertools import count, islice
from pathlib import Path

from benchmark import Cost, in_turns
from sources import sources

# A smaller file would time little but the program's start.
LEAST_FILE_BYTES = 1 << 20


def copies(tree: Path, folder: Path, files: int) -> Path:
    originals = sources(tree)
    places = ((path, folder / str(copy) / path.relative_to(tree))
              for copy in count() for path in originals)
    for path, place in islice(places, files):
        place.parent.mkdir(parents=True, exist_ok=True)
        try:
            os.link(path, place)
        except OSError:
            shutil.copy(path, place)
    return folder


def repeated(text: bytes, folder: Path, times: int) -> Path:
    folder.mkdir()
    (folder / "unit.cu").write_bytes(text * times)
    return folder


def measure(args: argparse.Namespace, work: Path) -> dict[str, Cost]:
    tree, out = args.directory.resolve(), work / "out"
    units = [path for path in sources(tree) if path.suffix == ".cu"]
    if not units:
        raise OSError(f"{tree}: it has no .cu file")
    text = max(units, key=lambda path: path.stat().st_size).read_bytes() + b"\n"
    text *= LEAST_FILE_BYTES // len(text) + 1
    files = len(sources(tree))

    def translating(folder: Path) -> Callable[[], list[str]]:
        def prepare() -> list[str]:
            subprocess.run(["rm", "-rf", out], check=True)
            return [args.hipshift, "translate", str(folder), "-o", str(out)]
        return prepare

    many = f"{args.files} files"
    return in_turns(args.rounds, {
        "the tree": translating(copies(tree, work / "tree", files)),
        "ten times the tree": translating(copies(tree, work / "trees", 10 * files)),
        "one file": translating(repeated(text, work / "file", 1)),
        "ten times the file": translating(repeated(text, work / "long", 10)),
        many: translating(copies(tree, work / "many", args.files)),
    }, {many: args.rounds})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("directory", type=Path)
    parser.add_argument("--hipshift", default="build/release/hipshift")
    parser.add_argument("--work", metavar="DIR", help="where inputs and outputs go")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--files", type=int, default=100000)
    args = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory(prefix="benchmark-", dir=args.work) as work:
            costs = measure(args, Path(work))
    except OSError as error:
        print(f"benchmark_scaling: {error}", file=sys.stderr)
        return 2
    print(f"{'':22}{'CPU s':>9}{'peak MB':>9}{'CPU ratio':>11}{'memory ratio':>14}")
    for (name, cost), before in zip(costs.items(), [None, *costs.values()]):
        ratios = (f"{cost.cpu_s / before.cpu_s:11.1f}{cost.memory_mb / before.memory_mb:14.1f}"
                  if before and name.startswith("ten") else "")
        print(f"{name:22}{cost.cpu_s:9.3f}{cost.memory_mb:9.0f}{ratios}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
