#!/usr/bin/env python3
"""Times `hipshift check`, cold and warm, against the same hipcc commands run by hand.

  benchmark_check.py [--hipshift PROGRAM] [-j N] [--rounds N] PATH...

The sides take turns, so that a change in the machine's load falls on both.
"""

import argparse
import json
import os
import resource
import shlex
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial


def run(words: list[str]) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(words, capture_output=True, text=True, errors="replace", check=False)


def timed(work: Callable[[], int]) -> tuple[float, float, int]:
    """Seconds of wall time and of the children's CPU time, and what `work` gave."""
    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime
    wall, used = time.perf_counter(), cpu()
    passed = work()
    return time.perf_counter() - wall, cpu() - used, passed


def hipcc_commands(hipshift: str, paths: list[str], folder: str) -> list[list[str]]:
    """Translates into `folder`, and has hipshift tell what it would run on that."""
    said = run([hipshift, "translate", *paths, "-o", f"{folder}/tree", "--check", "--hipcc", "true",
                "--no-cache", "--verbose", "-j1"]).stderr
    lines = [shlex.split(line) for line in said.splitlines() if line.startswith("run: ")]
    if not lines:
        raise SystemExit(f"there is nothing to compile\n{said}")
    return [["hipcc", *words[2:-1], f"{folder}/{n}.o"] for n, words in enumerate(lines)]


def by_hand(commands: list[list[str]], jobs: int) -> int:
    with ThreadPoolExecutor(jobs) as pool:
        return sum(done.returncode == 0 for done in pool.map(run, commands))


def check(words: list[str]) -> int:
    return int(json.loads(run(words).stdout)["summary"]["compiled"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--hipshift", default="build/release/hipshift")
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    times: dict[str, list[tuple[float, float, int]]] = {"by hand": [], "cold": [], "warm": []}
    with tempfile.TemporaryDirectory() as folder:
        commands = hipcc_commands(options.hipshift, options.paths, folder)
        for number in range(options.rounds):
            ours = partial(check, [options.hipshift, "check", *options.paths, f"-j{options.jobs}",
                                   "--format=json", f"--cache={folder}/cache{number}"])
            sides: list[tuple[str, Callable[[], int]]] = [("cold", ours), ("warm", ours)]
            sides.insert(number % 2 * 2, ("by hand", partial(by_hand, commands, options.jobs)))
            for name, work in sides:
                times[name].append(timed(work))
                print("round {}, {}: {:.2f} s wall, {:.2f} s CPU, {} compiled".format(
                    number + 1, name, *times[name][-1]), flush=True)
    if len({passed for side in times.values() for _, _, passed in side}) != 1:
        raise SystemExit("the sides do not agree on how many units compile")

    print(f"{len(commands)} units, -j{options.jobs}, means of {options.rounds} rounds")
    for column, label in enumerate(("wall", "CPU")):
        hand, cold, warm = (statistics.mean(each[column] for each in side) for side in times.values())
        print(f"{label}: by hand {hand:.2f} s, cold {cold:.2f} s ({cold / hand - 1:+.1%}), "
              f"warm {warm:.2f} s ({warm / cold:.2%} of cold)")


if __name__ == "__main__":
    main()
