#!/usr/bin/env python3
"""Check that each folder of src/ includes only its own headers and those of the folders below it."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# From the bottom up. docs/architecture.md says what each folder holds.
LAYERS = [
    "core", "trace", "mappings", "frontend", "syntax", "ptx", "index", "semantics", "rewrite", "rules", "engine",
    "buildfiles", "dual", "report", "tree", "output", "check", "commands", "standin", "compat", "verify",
    "cli", "generate", "recorder", "simulator",
]
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def faults_of(path: Path, source: Path) -> Iterator[str]:
    """Gives a message for each include of this file that breaks the order."""
    layer = path.relative_to(source).parts[0]
    if layer not in LAYERS:
        yield f"{path}:1: '{layer}' has no place in the order; add it to LAYERS in {Path(__file__).name}"
        return
    for number, line in enumerate(path.read_text(errors="replace").splitlines(), start=1):
        include = INCLUDE.match(line)
        if not include:
            continue
        included = include[1].split("/")[0]
        if included == "..":
            yield f"{path}:{number}: spell this include from src/, so that its layer shows"
        elif included in LAYERS and LAYERS.index(included) > LAYERS.index(layer):
            yield f"{path}:{number}: {layer} lies below {included}, and must not include {include[1]}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", nargs="?", type=Path, default=Path(__file__).resolve().parents[1] / "src")
    source: Path = parser.parse_args().source
    files = sorted(path for path in source.rglob("*") if path.suffix in (".h", ".cpp"))
    if not files:
        parser.error(f"{source} holds no C++ file")
    faults = [fault for path in files for fault in faults_of(path, source)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
