#!/usr/bin/env python3
"""Times four kernels in this checkout's simulator and in that of an earlier commit, in one run.

  benchmark_simulator.py [--against COMMIT] [--rounds N]

The two take turns, and each figure is the best of all rounds. simulator_kernels.hip checks its results.
"""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

TOOLS = Path(__file__).resolve().parent
PROGRAM = "simulator_kernels.hip"


class Times(NamedTuple):
    """In milliseconds."""

    first: float
    wall: float
    cpu: float


def measure(tools: Path, folder: Path, best: dict[str, Times]) -> None:
    printed = subprocess.run([tools / "wavesim/run", "64", PROGRAM], cwd=folder, check=True, text=True,
                             stdout=subprocess.PIPE).stdout
    for name, *words in map(str.split, printed.splitlines()):
        times = Times(*map(float, words))
        best[name] = Times(*(min(pair) for pair in zip(times, best.get(name, times))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--against", metavar="COMMIT", default="ab47379")
    parser.add_argument("--rounds", metavar="N", type=int, default=3)
    options = parser.parse_args()
    theirs: dict[str, Times] = {}
    ours: dict[str, Times] = {}
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        folder = Path(name)
        archive = subprocess.run(["git", "archive", options.against, "tools"], cwd=TOOLS.parent, check=True,
                                 stdout=subprocess.PIPE).stdout
        subprocess.run(["tar", "-x"], cwd=folder, input=archive, check=True)
        shutil.copy(TOOLS / PROGRAM, folder)
        for _ in range(options.rounds):
            measure(folder / "tools", folder, theirs)
            measure(TOOLS, folder, ours)
    print(f"{'kernel':10}{'then, ms':>10}{'now, ms':>10}{'faster':>9}{'in CPU time':>13}{'first launch, ms':>18}")
    for kernel, now in ours.items():
        then = theirs[kernel]
        print(f"{kernel:10}{then.wall:10.1f}{now.wall:10.1f}{then.wall / now.wall:9.1f}{then.cpu / now.cpu:13.1f}"
              f"{now.first:18.1f}")


if __name__ == "__main__":
    main()
