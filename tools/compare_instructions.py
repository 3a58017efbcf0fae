#!/usr/bin/env python3
"""Count the GPU instructions of translated CUDA kernels, beside the same kernels written in HIP.

Kernels are paired by name. $HIPSHIFT is the translator. Exit status: 0 if no translated kernel
is more than 10% longer, 1 if one is or has no counterpart, 77 if there is no hipcc.
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

TOLERANCE = 0.10
KERNEL = re.compile(r"^(\w+):.*?^\.Lfunc_end", re.MULTILINE | re.DOTALL)
INSTRUCTION = re.compile(r"^\t[a-z]\w*", re.MULTILINE)


def count_instructions(source: Path, hipcc: list[str], arch: str) -> dict[str, int]:
    assembly = source.with_suffix(".s")
    subprocess.run([*hipcc, f"--offload-arch={arch}", "-std=c++17", "-O3", "-w",
                    "--cuda-device-only", "-S", source.name, "-o", assembly.name],
                   cwd=source.parent, check=True)
    text = assembly.read_text()
    kernels = re.findall(r"\.amdhsa_kernel (\w+)", text)
    return {body[1]: len(INSTRUCTION.findall(body[0]))
            for body in KERNEL.finditer(text) if body[1] in kernels}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cuda", type=Path)
    parser.add_argument("hip", type=Path)
    parser.add_argument("--hipcc", metavar="CMD", type=shlex.split, default=["hipcc"])
    parser.add_argument("--arch", default="gfx90a")
    args = parser.parse_args()
    if "HIPSHIFT" not in os.environ:
        parser.error("set HIPSHIFT to the translator's path")
    if not (compiler := shutil.which(args.hipcc[0])):
        print(f"{args.hipcc[0]} is not installed")
        return 1 if os.environ.get("CI") else 77
    hipcc = [os.path.abspath(compiler), *args.hipcc[1:]]

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([os.environ["HIPSHIFT"], "translate", args.cuda, "-o", folder / "out"],
                       check=True, capture_output=True)
        translated = count_instructions(folder / "out" / args.cuda.name, hipcc, args.arch)
        by_hand = count_instructions(Path(shutil.copy(args.hip, folder)), hipcc, args.arch)

    if not by_hand or translated.keys() != by_hand.keys():
        print(f"the kernels differ: {sorted(translated)} and {sorted(by_hand)}")
        return 1
    print(f"{'kernel':<24}{'translated':>12}{'by hand':>12}")
    for kernel, count in translated.items():
        print(f"{kernel:<24}{count:>12}{by_hand[kernel]:>12}{count / by_hand[kernel] - 1:>+9.0%}")
    return int(any(translated[name] > (1 + TOLERANCE) * count for name, count in by_hand.items()))


if __name__ == "__main__":
    sys.exit(main())
