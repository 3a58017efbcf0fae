#!/usr/bin/env python3
"""Times `hipshift check`, cold and warm, against the same hipcc commands run by hand.

  benchmark_check.py [--hipshift PROGRAM] [--arch GPU] [-j N] [--rounds N] PATH...

The sides take turns, so that a change in the machine's load falls on both. They must agree on which
units compile, and each error of the commands by hand must be among the check's findings, unless the
translator has reported that unit.
"""

import argparse
import json
import os
import re
import resource
import shlex
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

Result = TypeVar("Result")


def run(words: list[str]) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(words, capture_output=True, text=True, errors="replace", check=False)


def timed(work: Callable[[], Result]) -> tuple[float, float, Result]:
    """Gives the seconds of wall time and of the children's CPU time, and what `work` gave."""
    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime
    wall, used = time.perf_counter(), cpu()
    result = work()
    return time.perf_counter() - wall, cpu() - used, result


def hipcc_commands(hipshift: str, paths: list[str], folder: str) -> list[list[str]]:
    """Translates into `folder`, and has hipshift tell what it would run on that."""
    said = run([hipshift, "translate", *paths, "-o", f"{folder}/tree", "--check", "--hipcc", "true",
                "--no-cache", "--verbose", "-j1"]).stderr
    lines = [shlex.split(line) for line in said.splitlines() if line.startswith("run: ")]
    if not lines:
        raise SystemExit(f"there is nothing to compile\n{said}")
    return [["hipcc", *words[2:-1], f"{folder}/{n}.o"] for n, words in enumerate(lines)]


def by_hand(commands: list[list[str]], jobs: int) -> dict[str, set[str]]:
    """Gives the messages of the errors of each unit, by its path."""
    with ThreadPoolExecutor(jobs) as pool:
        return {words[-3]: set(re.findall(r"error: (.*)", done.stderr)) or {"failed"} if done.returncode else set()
                for words, done in zip(commands, pool.map(run, commands))}


def compare(errors: dict[str, set[str]], report: Any) -> None:
    for unit in report["units"]:
        tail = "/".join(unit["file"].split("/")[-2:])
        expected = next((messages for path, messages in errors.items() if path.endswith("/" + tail)), None)
        if expected is None:
            print(f"{unit['file']}: only the check compiled it")
            continue
        findings = [each for each in report["findings"] if unit["file"] in each["blocks"]]
        if bool(expected) == (unit["status"] == "passed"):
            raise SystemExit(f"{unit['file']}: the sides do not agree on whether it compiles")
        if any(each["id"] not in ("compile-error", "missing-header") for each in findings):
            continue
        for message in expected:
            if not any(each["message"].startswith(message) for each in findings):
                raise SystemExit(f"{unit['file']}: the check lacks the error: {message}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--hipshift", default="build/release/hipshift")
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--arch", default="gfx942")
    options = parser.parse_args()
    subject = [*options.paths, f"--arch={options.arch}"]

    times: dict[str, list[tuple[float, float, Any]]] = {"by hand": [], "cold": [], "warm": []}
    with tempfile.TemporaryDirectory() as folder:
        commands = hipcc_commands(options.hipshift, subject, folder)
        for number in range(options.rounds):
            ours = partial(run, [options.hipshift, "check", *subject, f"-j{options.jobs}",
                                 "--format=json", f"--cache={folder}/cache{number}"])
            sides: list[tuple[str, Callable[[], Any]]] = [("cold", ours), ("warm", ours)]
            sides.insert(number % 2 * 2, ("by hand", partial(by_hand, commands, options.jobs)))
            for name, work in sides:
                times[name].append(timed(work))
                print("round {}, {}: {:.2f} s wall, {:.2f} s CPU".format(number + 1, name, *times[name][-1]), flush=True)
    errors = times["by hand"][0][2]
    for _, _, done in times["cold"] + times["warm"]:
        compare(errors, json.loads(done.stdout))

    failing = sum(map(bool, errors.values()))
    print(f"{len(commands)} units, of which {failing} fail; -j{options.jobs}, means of {options.rounds} rounds")
    for column, label in enumerate(("wall", "CPU")):
        hand, cold, warm = (statistics.mean(each[column] for each in side) for side in times.values())
        print(f"{label}: by hand {hand:.2f} s, cold {cold:.2f} s ({cold / hand:.1%}), warm {warm:.2f} s ({warm / hand:.2%})")


if __name__ == "__main__":
    main()
