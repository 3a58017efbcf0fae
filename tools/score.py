#!/usr/bin/env python3
"""Translate a directory, and count the units that compile to objects with no hand edit.

The translator is any command. In it, {in} is the directory and {out} the output; or {files} is
every source of a copy, for a translator that works in place:

  score.py DIR --translator 'hipshift translate {in} -o {out} --format json'
  score.py DIR --translator 'hipify-perl -quiet-warnings -inplace {files}'

A unit gets the -I, -D and -dc flags that its Makefile always gives, then the folders of the nearest files
that its includes name. If the translator prints JSON with a `findings` list, each failure is also marked as announced
(an error finding stands in a file that the unit includes) or not.
"""

import argparse
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from sources import IncludeGraph, makefile_flags, sources

TIME_LIMIT_S = 900
ERROR = re.compile(r"\berror: (.*)")


@dataclass
class Outcome:
    unit: str
    error: str | None  # the compiler's first error line
    announced: bool


def translate(command: str, tree: Path, out: Path) -> set[Path]:
    """Run the translator. Returns the output files that hold an error finding."""
    words: list[str] = []
    for word in shlex.split(command):
        if word == "{files}":
            shutil.copytree(tree, out, symlinks=True)
            words += map(str, sources(out))
        else:
            words.append(word.replace("{in}", str(tree)).replace("{out}", str(out)))
    result = subprocess.run(words, capture_output=True, check=False)
    if result.returncode not in (0, 1) or not out.is_dir():
        raise OSError(f"the translator failed: {result.stderr.decode(errors='replace')[-500:]}")
    try:
        findings = json.loads(result.stdout)["findings"]
    except ValueError:
        return set()
    return {out / Path(finding["file"]).relative_to(tree)
            for finding in findings if finding["severity"] == "error"}


def first_error(command: list[str]) -> str | None:
    try:
        result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace",
                                timeout=TIME_LIMIT_S, check=False)
    except subprocess.TimeoutExpired:
        return f"error: ran past {TIME_LIMIT_S} s"
    if result.returncode == 0:
        return None
    return next((line for line in result.stderr.splitlines() if ERROR.search(line)),
                f"error: exit status {result.returncode}")


def cause(error: str) -> str:
    """An error without its place, and without the details that differ from unit to unit."""
    match = ERROR.search(error)
    return re.split(r";| \(", match.group(1) if match else error)[0]


def report(outcomes: list[Outcome]) -> None:
    failed = [outcome for outcome in outcomes if outcome.error]
    by_cause: dict[str, list[Outcome]] = defaultdict(list)
    for outcome in failed:
        by_cause[cause(outcome.error or "")].append(outcome)
    for text, group in sorted(by_cause.items(), key=lambda item: (-len(item[1]), item[0])):
        print(f"{len(group):4}  {text}")
        for outcome in group:
            print(f"        {outcome.unit}{' (announced)' if outcome.announced else ''}")
    compiled = len(outcomes) - len(failed)
    print(f"{compiled} of {len(outcomes)} units compile ({compiled / len(outcomes):.1%}); "
          f"{sum(outcome.announced for outcome in failed)} of {len(failed)} failures were announced")


def score(args: argparse.Namespace, work: Path) -> list[Outcome]:
    tree, out = args.directory.resolve(), work / "out"
    units = (args.units.read_text().splitlines() if args.units else
             [str(path.relative_to(tree)) for path in sources(tree) if path.suffix == ".cu"])
    if not units:
        raise OSError(f"{tree}: no .cu file there")
    reported = translate(args.translator, tree, out)
    graph = IncludeGraph(out)

    def compile_unit(unit: str) -> Outcome:
        if not (out / unit).is_file():
            return Outcome(unit, "error: the unit is not in the output", False)
        reached, folders = graph.closure(out / unit)
        with tempfile.NamedTemporaryFile(dir=work, suffix=".o", delete=False) as output:
            error = first_error([*shlex.split(args.hipcc), f"--offload-arch={args.arch}",
                                 "-std=c++17", "-w", *makefile_flags(out / unit, out),
                                 *(f"-I{folder}" for folder in folders),
                                 *shlex.split(args.flags), "-c", str(out / unit), "-o", output.name])
        Path(output.name).unlink(missing_ok=True)
        if args.log:
            with args.log.open("a") as log:
                log.write(f"{unit}\t{error or 'ok'}\n")
        return Outcome(unit, error, bool(reached & reported))

    with ThreadPoolExecutor(args.j) as pool:
        return list(pool.map(compile_unit, units))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("directory", type=Path)
    parser.add_argument("--translator", metavar="CMD", required=True)
    parser.add_argument("--hipcc", metavar="CMD", default="hipcc")
    parser.add_argument("--arch", default="gfx90a")
    parser.add_argument("--flags", default="", help="more compiler flags")
    parser.add_argument("--units", metavar="FILE", type=Path,
                        help="the units, one relative path a line (default: every .cu file)")
    parser.add_argument("--log", metavar="FILE", type=Path,
                        help="append each unit's first error here, as it comes")
    parser.add_argument("-j", metavar="N", type=int, default=1, help="compilers to run at once")
    args = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory(prefix="score-") as work:
            report(score(args, Path(work)))
    except OSError as error:
        print(f"score: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
