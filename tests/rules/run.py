#!/usr/bin/env python3
"""Holds a rule fixture to the promises that every translation makes.

    tests/rules/run.py [--update] [--quick | --thorough] NAME.diff

A fixture reads as a reviewer sees the translation: ' ', '-' and '+' lines. Beside those:

    # options: FLAGS     for hipshift
    # nvcc: FLAGS        for nvcc; or `rejects`, for input that is wrong on purpose
    # hipcc: FLAGS       for hipcc, such as an -I or -D that the options give too
    # gpu: NAME          for code that only some GPUs can run, such as textures; so does --arch
    # TEXT               a remark
    === PATH             starts another file (the first is main.cu)

`// finding: ID, ID` on a line of the input expects those findings there, and no other is allowed.
The promises are these:

- nvcc accepts the input.
- The output is the same with --parse=always, and translating it again changes nothing.
- The newest ROCm compiles the output, and so does the oldest that the report says will do.
  They get the words that `hipshift flags` prints. A line with an expected error is left out, as is
  one with the comment `// left out`.

--update rewrites the fixture from what hipshift does now.
--quick compiles with the newest ROCm alone, and not with nvcc. --thorough compiles with every ROCm.
"""

import argparse
import difflib
import json
import re
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import (HIPSHIFT, NEWEST, NVCC, ROCMS, TIME_LIMIT_S, as_text, expected_findings,
                     places, read_tree, require_compiler)

UNITS = {".cu": ["-std=c++17"], ".cpp": ["-std=c++17"], ".c": []}


@dataclass
class Fixture:
    remarks: list = field(default_factory=list)
    old: dict = field(default_factory=dict)
    new: dict = field(default_factory=dict)

    def setting(self, key):
        """Returns the words of the `# key:` remarks."""
        return [word for line in self.remarks if line.startswith(f"# {key}:")
                for word in shlex.split(line.partition(":")[2])]

    def option(self, name):
        """Returns the value that the options give as `name VALUE` or `name=VALUE`, or None."""
        given = re.search(rf"(?:^| ){name}[ =](\S+)", " ".join(self.setting("options")))
        return given and given[1]


def read_fixture(path):
    fixture, name = Fixture(), "main.cu"
    for line in path.read_text().splitlines():
        if line.startswith("#"):
            fixture.remarks.append(line)
        elif line.startswith("=== "):
            name = line[4:]
        else:
            for side, mark in ((fixture.old, "-"), (fixture.new, "+")):
                if line[:1] in ("", " ", mark):
                    side[name] = side.get(name, "") + line[1:] + "\n"
    return fixture


def write_fixture(path, fixture):
    lines = list(fixture.remarks)
    for name, text in fixture.old.items():
        if list(fixture.old) != ["main.cu"]:
            lines.append(f"=== {name}")
        diff = list(difflib.unified_diff(text.splitlines(), fixture.new[name].splitlines(), n=10**6))
        lines += [line.rstrip() for line in diff[3:] or [" " + same for same in text.splitlines()]]
    path.write_text("\n".join(lines) + "\n")


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def expect_same(problem, expected, actual):
    """Ends the test with a diff, if the files differ."""
    diff = [line for name in sorted({*expected, *actual}) for line in difflib.unified_diff(
        expected.get(name, "").splitlines(True), actual.get(name, "").splitlines(True), name, name)]
    if diff:
        sys.exit(f"{problem}:\n{''.join(diff)}")


def translate(work, source, output, *options):
    """Returns the report and the output's files."""
    done = subprocess.run([HIPSHIFT, "translate", source, "-o", output, "--format=json", *options],
                          cwd=work, capture_output=True, text=True, timeout=TIME_LIMIT_S, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"hipshift exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    files = {name: as_text(data) for name, data in read_tree(work / output).items()}
    return json.loads(done.stdout), files


def check_findings(fixture, findings):
    expected = {(each, f"in/{name}", number) for name, text in fixture.old.items()
                for number, line in enumerate(text.splitlines(), 1)
                for each in expected_findings(line)}
    found = set(places(findings))
    if found != expected:
        sys.exit(f"unexpected findings: {sorted(found - expected)}\nmissing: {sorted(expected - found)}")


def first_failure(command, folder, names):
    """Compiles the units among `names`. Returns what the compiler said of the first that fails."""
    for name in names:
        if (flags := UNITS.get(Path(name).suffix)) is not None:
            done = subprocess.run([*command, *flags, "-w", "-c", name, "-o", "../unit.o"], cwd=folder,
                                  capture_output=True, text=True, timeout=TIME_LIMIT_S, check=False)
            if done.returncode:
                return f"{shlex.join(command)} {name}:\n{done.stdout}{done.stderr}"
    return None


def check_input(fixture, folder):
    flags = fixture.setting("nvcc")
    if flags == ["rejects"]:
        if not first_failure(NVCC.command(), folder, fixture.old):
            sys.exit("nvcc accepts the input")
    elif failure := first_failure(NVCC.command(*flags), folder, fixture.old):
        sys.exit(failure)


def without_errors(text, findings):
    """Empties the lines that are not meant to compile."""
    errors = {finding["id"] for finding in findings if finding["severity"] == "error"}
    return "".join("\n" if errors & expected_findings(line) or "// left out" in line else line
                   for line in text.splitlines(True))


def is_promised(rocm, fixture, report):
    """Tells whether the output is meant to build on an older ROCm."""
    first, dots, last = (fixture.option("--rocm") or "5.2..").partition("..")
    first, needed, last = (tuple(map(int, release.split(".")[:2])) for release in (
        first, report["summary"].get("oldest_rocm") or first, (last or "99.0") if dots else first))
    # A GPU that the fixture asks for may be newer than the compiler.
    knows_gpu = gpu_of(fixture) in (None, "gfx90a") or rocm.version >= (6, 4)
    return max(first, needed) <= rocm.version <= last and knows_gpu


def gpu_of(fixture):
    return next(iter(fixture.setting("gpu")), fixture.option("--arch"))


def check_output(fixture, folder, rocms, is_thorough):
    """Compiles with the first and the last ROCm. The support headers and the rows have tests of their
    own for each release between them, so only --thorough tries those.
    """
    flags = [*subprocess.check_output([HIPSHIFT, "flags"], text=True).split(), *fixture.setting("hipcc")]
    for rocm in (each for each in rocms if is_thorough or each in (rocms[0], rocms[-1])):
        hipcc = replace(rocm, gpu=gpu_of(fixture) or rocm.gpu).hipcc("-O1")
        if failure := first_failure([*hipcc, *flags], folder, fixture.old):
            sys.exit(f"ROCm {rocm.release} does not compile the output. {failure}")


def main():
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("fixture", type=Path)
    parser.add_argument("--update", action="store_true")
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--thorough", action="store_true")
    arguments = parser.parse_args()
    fixture = read_fixture(arguments.fixture)
    options = fixture.setting("options")
    rocms = [NEWEST] if arguments.quick else list(reversed(ROCMS.values()))

    with tempfile.TemporaryDirectory(prefix="hipshift-test-", dir="/tmp") as scratch:
        work = Path(scratch)
        write_files(work / "in", fixture.old)
        report, output = translate(work, "in", "out", *options)
        sources = {name: output[name] for name in fixture.old}
        if arguments.update:
            fixture.new = sources
            write_fixture(arguments.fixture, fixture)
        expect_same("the output is not the fixture's", fixture.new, sources)
        check_findings(fixture, report["findings"])
        expect_same("a second translation changes the output",
                    output, translate(work, "out", "again", *options)[1])
        if not fixture.option("--parse"):
            expect_same("--parse=always changes the output",
                        output, translate(work, "in", "parsed", *options, "--parse=always")[1])

        write_files(work / "out", {name: without_errors(text, report["findings"])
                                   for name, text in sources.items()})
        check_output(fixture, work / "out", [
            rocm for rocm in rocms if rocm and (rocm is NEWEST or is_promised(rocm, fixture, report))],
            arguments.thorough)
        if not arguments.quick:
            require_compiler(NVCC)
            check_input(fixture, work / "in")

    # The compilers that are here have had their say. The test is skipped if any other is missing.
    for rocm in rocms:
        require_compiler(rocm)


if __name__ == "__main__":
    main()
