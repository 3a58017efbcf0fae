#!/usr/bin/env python3
"""Counts the instructions of tensor-core loops for gfx942, translated and written by hand for MFMA.

  benchmark_matrix.py [--hipshift PROGRAM] [--hipcc COMMAND]

The kernels are in matrix_tiles/. A count is that of the shortest way round the inner loop that passes
all its MFMA instructions, which is the way of a whole wave. It is given for one of CUDA's operations
in both warps of the wave, with its share of the loads. Cycles are estimates: the most of the matrix
cores' own time, 4 for each vector instruction, and 8 for each access to shared memory.
"""

import argparse
import heapq
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

TILES = Path(__file__).resolve().parent / "matrix_tiles"
OPERATIONS = {"by_wmma": 4, "by_mma_sync": 16}
MFMA_CYCLES = {"4x4x4": 8, "16x16x16": 16}


def instructions_of(kernel: str, assembly: str) -> tuple[list[str], dict[str, int]]:
    """Gives a kernel's instructions, and the place of each label among them."""
    code: list[str] = []
    labels: dict[str, int] = {}
    for line in assembly.split(f"\n{kernel}:")[1].split(".Lfunc_end")[0].splitlines():
        if label := re.match(r"(\.LBB\w+):", line):
            labels[label[1]] = len(code)
        elif re.match(r"\t[a-z]", line):
            code.append(line.strip())
    return code, labels


def way_to_next_mfma(start: int, code: list[str], labels: dict[str, int]) -> list[int]:
    """Gives the places after `start` on the shortest way to an MFMA, with that one."""
    ways, seen = [(0, [start])], set()
    while True:
        length, way = heapq.heappop(ways)
        name, _, target = code[way[-1]].partition(" ")
        if length and name.startswith("v_mfma"):
            return way[1:]
        following = [] if name in ("s_branch", "s_endpgm") else [way[-1] + 1]
        for place in following + ([labels[target]] if target in labels else []):
            if place not in seen:
                seen.add(place)
                heapq.heappush(ways, (length + 1, way + [place]))


def inner_loop(kernel: str, assembly: str) -> list[str]:
    code, labels = instructions_of(kernel, assembly)
    products = [place for place, line in enumerate(code) if line.startswith("v_mfma")]
    way = products[:1]
    for _ in products:
        way += way_to_next_mfma(way[-1], code, labels)
    if way[-1] != way[0] or not set(products) <= set(way):
        raise SystemExit(f"{kernel}: its MFMA instructions are not in one loop")
    return [code[place] for place in way[1:]]


def describe(kernel: str, assembly: str) -> str:
    loop = inner_loop(kernel, assembly)

    def count(pattern: str) -> float:
        return sum(bool(re.match(pattern, line)) for line in loop) / OPERATIONS[kernel]

    def resource(name: str) -> str:
        return str(re.findall(rf"; {name}: (\d+)", assembly.split(f"\n{kernel}:")[1])[0])

    vector, shared = count("v_(?!mfma)"), count("ds_")
    cycles = max(sum(count(rf"v_mfma_f32_{shape}") * each for shape, each in MFMA_CYCLES.items()), 4 * vector, 8 * shared)
    figures = (f"{each:g}" for each in (count("."), count("v_mfma"), vector, shared, cycles))
    return "".join(f"{each:>14}" for each in (*figures, resource("TotalNumVgprs"), resource("ScratchSize")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--hipshift", default="build/release/hipshift")
    parser.add_argument("--hipcc", type=shlex.split, default=[str(TILES.parent / "rocm"), "7.2", "hipcc"])
    options = parser.parse_args()
    heads = "instructions", "MFMA", "vector", "shared", "cycles", "registers", "scratch"
    print(" " * 26 + "".join(f"{head:>14}" for head in heads))
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        subprocess.run([options.hipshift, "translate", TILES / "translated.cu", "-o", folder], check=True, capture_output=True)
        shutil.copy(TILES / "by_hand.hip", folder)
        flags = subprocess.check_output([options.hipshift, "flags"], text=True).split()
        for source in "translated.cu", "by_hand.hip":
            assembly = subprocess.check_output([*options.hipcc, *flags, "--offload-arch=gfx942", "-O3", "-w", "-S", "-o-",
                                                "--cuda-device-only", source], cwd=folder, text=True)
            for kernel in OPERATIONS:
                print(f"{kernel + ', ' + Path(source).stem:<26}{describe(kernel, assembly)}")


if __name__ == "__main__":
    main()
