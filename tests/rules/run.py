#!/usr/bin/env python3
"""Holds a rule fixture to the promises that every translation makes.

    run.py [--update] NAME.diff

A fixture reads as a reviewer sees the translation: ' ', '-' and '+' lines. Beside those:

    # options: FLAGS     for hipshift
    # nvcc: FLAGS        for nvcc; or `rejects`, for input that is wrong on purpose
    # TEXT               a remark
    === PATH             starts another file (the first is main.cu)

`// finding: ID, ID` on a line of the input expects those findings there, and no other is allowed.
nvcc must accept the input; hipcc (the one on the PATH, and ROCm 5.7's) must compile the output,
unless an error is expected; and translating the output must change nothing.
--update rewrites the fixture from what hipshift does now.
"""

import difflib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from machine import ROCM57, ROOT, has_rocm57, require

HIPSHIFT = os.environ.get("HIPSHIFT", str(ROOT / "build/release/hipshift"))
UNITS = {".cu": ["-std=c++17"], ".cpp": ["-std=c++17"], ".c": []}


def read_fixture(path):
    remarks, old, new, name = [], {}, {}, "main.cu"
    for line in path.read_text().splitlines():
        if line.startswith("#"):
            remarks.append(line)
        elif line.startswith("=== "):
            name = line[4:]
        else:
            for side, mark in ((old, "-"), (new, "+")):
                if line[:1] in ("", " ", mark):
                    side[name] = side.get(name, "") + line[1:] + "\n"
    return remarks, old, new


def write_fixture(path, remarks, old, new):
    lines = list(remarks)
    for name, text in old.items():
        if list(old) != ["main.cu"]:
            lines.append(f"=== {name}")
        diff = list(difflib.unified_diff(text.splitlines(), new[name].splitlines(), n=10**6))
        lines += [line.rstrip() for line in diff[3:] or [" " + same for same in text.splitlines()]]
    path.write_text("\n".join(lines) + "\n")


def setting(remarks, key):
    return [word for line in remarks if line.startswith(f"# {key}:")
            for word in shlex.split(line.partition(":")[2])]


def read_tree(folder):
    return {str(path.relative_to(folder)): path.read_text()
            for path in folder.rglob("*") if path.is_file() and ".hipshift" not in path.parts}


def translate(work, source, output, options):
    result = subprocess.run([HIPSHIFT, "translate", source, "-o", output, "--format", "json", *options],
                            cwd=work, capture_output=True, text=True, check=False)
    assert result.returncode in (0, 1), result.stderr
    return json.loads(result.stdout)["findings"]


def compile_units(command, folder, names):
    for name in names:
        if (flags := UNITS.get(Path(name).suffix)) is not None:
            result = subprocess.run([*command, *flags, "-w", "-c", name, "-o", "../unit.o"],
                                    cwd=folder, capture_output=True, text=True, check=False)
            if result.returncode:
                return f"{shlex.join(command)} {name}:\n{result.stdout}{result.stderr}"
    return None


def main():
    path = Path(sys.argv[-1])
    remarks, old, new = read_fixture(path)
    options, nvcc = setting(remarks, "options"), setting(remarks, "nvcc")
    tools = {"nvcc": shutil.which("nvcc"), "hipcc": shutil.which("hipcc"),
             "ROCm 5.7": has_rocm57() and ROCM57}

    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        work = Path(folder)
        for name, text in old.items():
            (work / "in" / name).parent.mkdir(parents=True, exist_ok=True)
            (work / "in" / name).write_text(text)
        findings = translate(work, "in", "out", options)
        output = read_tree(work / "out")
        if "--update" in sys.argv:
            write_fixture(path, remarks, old, new := output)
        for name in old:
            assert output[name] == new[name], "".join(difflib.unified_diff(
                new[name].splitlines(True), output[name].splitlines(True), "expected", name))

        expected = {(f"in/{name}", number, each)
                    for name, text in old.items() for number, line in enumerate(text.splitlines(), 1)
                    for ids in re.findall(r"// finding: ([a-z, -]+)", line) for each in ids.split(", ")}
        found = {(f["file"], f["line"], f["id"]) for f in findings}
        assert found == expected, f"unexpected: {found - expected}; missing: {expected - found}"

        translate(work, "out", "again", options)
        again = read_tree(work / "again")
        assert again == output, "a second translation changes it:\n" + "".join(
            line for name in again for line in difflib.unified_diff(
                output.get(name, "").splitlines(True), again[name].splitlines(True), name, name))

        if tools["nvcc"]:
            rejects = nvcc == ["rejects"]
            fault = compile_units(["nvcc", *([] if rejects else nvcc)], work / "in", old)
            assert bool(fault) == rejects, fault or "nvcc accepts the input"
        if all(f["severity"] != "error" for f in findings):
            for command in ([tools["hipcc"]], [tools["ROCm 5.7"], "hipcc"]):
                if command[0]:
                    fault = compile_units([*command, "--offload-arch=gfx90a", "-O1"], work / "out", old)
                    assert not fault, fault

    for name, there in tools.items():
        require(there, f"the rest passed, but {name}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
