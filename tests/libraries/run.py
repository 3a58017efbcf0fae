#!/usr/bin/env python3
"""Translate programs that use CUDA's libraries with $HIPSHIFT, and build them with ROCm 5.7.

A source in programs/ must compile with nvcc and, once translated, with hipcc.
One in calls/ is then also run against mock_rocm.cpp, and must print NAME.out.
A line "// finding: ID" names a finding that translating must report; no other may be.
Exit status: 0 if all is well, 1 if not, 77 if a tool is missing.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from machine import ROCM57, ROCM57_NAME, has_rocm57, require, require_tools

HERE = Path(__file__).resolve().parent
HOST = ["-D__HIP_PLATFORM_AMD__", "-Wall", "-Wextra", "-Werror"]
TIME_LIMIT_S = 900


def require_compilers() -> None:
    require(has_rocm57(), ROCM57_NAME)
    require_tools("nvcc")


def run(command: list[str], folder: Path, statuses: tuple[int, ...] = (0,)) -> str:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace",
                            timeout=TIME_LIMIT_S, check=False)
    if result.returncode not in statuses:
        sys.exit(f"{' '.join(command)}: exit {result.returncode}\n{result.stdout}{result.stderr}")
    return result.stdout


def translate(folder: Path, source: str, output: str) -> list[dict[str, str]]:
    command = [os.path.abspath(os.environ["HIPSHIFT"]), "translate", source, "-o", output]
    findings: list[dict[str, str]] = json.loads(
        run([*command, "--format", "json"], folder, (0, 1)))["findings"]
    return findings


def expect(what: str, expected: object, actual: object) -> None:
    if actual != expected:
        sys.exit(f"{what}: expected\n{expected}\nbut got\n{actual}")


def check(source: Path, folder: Path) -> None:
    (folder / "in").mkdir()
    shutil.copy(source, folder / "in")
    # For a .cu file, --cuda would leave the device code unchecked; -ptx checks both sides' syntax.
    stage = ["-ptx"] if source.suffix == ".cu" else ["-c"]
    run(["nvcc", *stage, "-arch=sm_80", f"in/{source.name}", "-o", "cuda.out"], folder)

    findings = translate(folder, "in", "out")
    expect(f"findings {findings}", set(re.findall(r"// finding: (\S+)", source.read_text())),
           {finding["id"] for finding in findings})
    output = f"out/{source.name}"
    translate(folder, "out", "again")
    expect("a second translation", (folder / output).read_text(),
           (folder / "again" / source.name).read_text())

    if source.parent.name == "calls":
        shutil.copy(HERE / "mock_rocm.cpp", folder)
        run([ROCM57, "g++", *HOST, output, "mock_rocm.cpp", "-o", "program"], folder)
        expect("output", source.with_suffix(".out").read_text(), run([ROCM57, "./program"], folder))
    elif source.suffix == ".c":
        run([ROCM57, "gcc", "-std=c99", *HOST, "-c", output], folder)
    else:
        run([ROCM57, "hipcc", "--offload-arch=gfx90a", "-std=c++17", "-c", output], folder)


if __name__ == "__main__":
    require_compilers()
    # Under /tmp, which the ROCm root shares.
    with tempfile.TemporaryDirectory(prefix="libraries-", dir="/tmp") as scratch:
        check(Path(sys.argv[1]).resolve(), Path(scratch))
