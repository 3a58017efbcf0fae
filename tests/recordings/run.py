#!/usr/bin/env python3
"""Check that translated programs print what their CUDA originals printed on an NVIDIA GPU.

Each NAME.cu here is a CUDA program, and NAME.out is its output on an H100 or H200. It is
translated with the headers of this folder that it includes, and run under
tools/wavesim at 64 and at 32 lanes. Two kinds of line in a program add to that:

    // translate with: OPTION
    // also simulate: GPU RELEASE       one more run, for code that differs by GPU or by ROCm

Exit status: 0 if all agree, 1 if not, 77 if a tool is missing.
"""

import argparse
import difflib
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import HIPSHIFT, NEWEST, ROCMS, ROOT, TIME_LIMIT_S, require, require_compiler

HERE = Path(__file__).resolve().parent
WAVESIM = ROOT / "tools/wavesim/run"
SHOWN_LINES = 60


@dataclass
class Simulation:
    gpu: str
    release: str = NEWEST.name

    @property
    def lanes(self) -> str:
        return "64" if self.gpu.startswith("gfx9") else "32"


def simulations_of(source: Path) -> list[Simulation]:
    more = re.findall(r"^// also simulate: (\S+) (\S+)", source.read_text(), re.MULTILINE)
    return [Simulation("gfx942"), Simulation("gfx1100"), *(Simulation(*words) for words in more)]


def copy_with_headers(source: Path, folder: Path) -> None:
    shutil.copy(source, folder)
    for name in re.findall(r'^#include "(.+)"', source.read_text(), re.MULTILINE):
        if not (folder / name).exists():
            copy_with_headers(source.parent / name, folder)


def run(command: list[str], folder: Path, **variables: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace",
                          env={**os.environ, **variables}, timeout=TIME_LIMIT_S, check=False)


def report(title: str, lines: list[str]) -> None:
    print(f"FAIL {title}", *lines[:SHOWN_LINES], sep="\n    ")


def check(source: Path, widths: list[str], is_dual: bool, folder: Path) -> bool:
    expected = source.with_suffix(".out").read_text()
    (folder / "in").mkdir()
    copy_with_headers(source, folder / "in")
    options = re.findall(r"^// translate with: (.+)", source.read_text(), re.MULTILINE)
    options += ["--dual"] * is_dual
    translated = run([HIPSHIFT, "translate", "in", "-o", "out", *options], folder)
    if translated.returncode != 0:
        report(f"{source.stem}: translate exits with {translated.returncode}",
               (translated.stdout + translated.stderr).splitlines())
        return False
    agrees = True
    flags = run([HIPSHIFT, "flags"], folder).stdout.split()
    flags += ["-Iout/hipshift/cuda", "-includecuda_runtime.h"] * is_dual
    for simulation in simulations_of(source):
        if simulation.lanes not in widths:
            continue
        require_compiler(ROCMS[simulation.release])
        title = f"{source.stem}, {simulation.gpu}, ROCm {simulation.release}"
        result = run([str(WAVESIM), simulation.lanes, f"--offload-arch={simulation.gpu}", *flags,
                      f"out/{source.name}"], folder, WAVESIM_ROCM=simulation.release)
        if result.returncode != 0:
            report(f"{title}: exit {result.returncode}", result.stderr.splitlines())
            agrees = False
        elif result.stdout != expected:
            report(title, list(difflib.unified_diff(expected.splitlines(),
                                                    result.stdout.splitlines(),
                                                    "NVIDIA", "wavesim", n=0, lineterm="")))
            agrees = False
        else:
            print(f"ok   {title}: {len(expected.splitlines())} lines", flush=True)
    return agrees


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lanes", action="append", choices=["64", "32"], help="default: both")
    parser.add_argument("--dual", action="store_true", help="translate for both vendors")
    parser.add_argument("sources", metavar="NAME.cu", type=Path, nargs="*", help="default: all")
    args = parser.parse_args()
    require(platform.machine() == "x86_64", "the x86-64 that the simulator needs")
    require_compiler(NEWEST)

    failures = 0
    for source in args.sources or sorted(HERE.glob("*.cu")):
        # Under /tmp, which the ROCm root shares.
        with tempfile.TemporaryDirectory(prefix="recording-", dir="/tmp") as folder:
            failures += not check(source, args.lanes or ["64", "32"], args.dual, Path(folder))
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
