#!/usr/bin/env python3
"""Sorts the differences between two translations of one tree into the classes of docs/migration.md.

Give the folder that hipify-perl converted in place, and the one that hipshift's stand-in did. Exits
with 1, and prints them, if some differences fall in no class.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

SUPPORT = re.compile(r"/\* hipshift: off \*/.*?/\* hipshift: on \*/", re.DOTALL)
TOKEN = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"""
    r"|\#[ \t]*include.*|\w+|\n|\S"
)


def lines_of(path: Path) -> list[tuple[str, ...]]:
    text = SUPPORT.sub("#include <support>", path.read_text(errors="replace"))
    lines: list[list[str]] = [[]]
    for token in TOKEN.findall(text):
        if token == "\n":
            lines.append([])
        else:
            lines[-1].append(token)
    return [tuple(line) for line in lines if line]


def kind_of(token: str) -> str | None:
    """The class of a token that is set aside before code is compared."""
    if token.startswith(("//", "/*")):
        return "comments"
    if token.startswith('"'):
        return "strings"
    return "includes" if re.match(r"#\s*include", token) else None


def differences(theirs: Path, ours: Path) -> Iterator[tuple[str, str, str]]:
    """Each as its class, if that is known already, and the two texts."""
    if theirs.read_bytes() == ours.read_bytes():
        return
    both = lines_of(theirs), lines_of(ours)
    aside = [[t for line in lines for t in line if t[0] in '/"#'] for lines in both]
    for kind in ("comments", "strings", "includes"):
        a, b = (Counter(t for t in tokens if kind_of(t) == kind) for tokens in aside)
        yield from [(kind, "", "")] * max(sum((a - b).values()), sum((b - a).values()))
    left, right = (
        [code for line in lines if (code := tuple(t for t in line if not kind_of(t)))]
        for lines in both
    )
    if left == right:
        return
    for change, i, j, k, m in SequenceMatcher(None, left, right).get_opcodes():
        if change == "equal":
            continue
        old, new = ([t for line in lines for t in line] for lines in (left[i:j], right[k:m]))
        pairs = zip(left[i:j], right[k:m]) if j - i == m - k else [(tuple(old), tuple(new))]
        for first, second in pairs:
            gone, come = Counter(first) - Counter(second), Counter(second) - Counter(first)
            if first != second:
                yield "", " ".join(gone), " ".join(come)


CUDA_NAME = r"\b(_*cu|_*CU|nv|NV|__DRIVER_TYPES)\w"
HIP_NAME = r"(?i)\b_*(hip|roc)\w"
# In order: a class, and patterns for the tokens that only hipify-perl's line has, and only ours.
CLASSES = (
    ("support headers", "", r"(?i)hipshift"),
    ("names left", HIP_NAME, CUDA_NAME),
    ("more names", CUDA_NAME, HIP_NAME),
    ("casts and arguments", r"^$", r"[(,]"),
    ("casts and arguments", r"HIP_SYMBOL|^\)$|^, NULL$", r"^$"),
    ("other counterparts", HIP_NAME, HIP_NAME + "|textureReference"),
    ("members", r"PerMultiprocessor|PerBlockOptin|requestedHandleTypes|unifiedAddressing", ""),
    ("dialect", r"^$|__grid_constant__|register", r"^$|template"),
)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("theirs", type=Path)
    parser.add_argument("ours", type=Path)
    arguments = parser.parse_args()
    counts: Counter[str] = Counter()
    unknown: Counter[str] = Counter()
    backups = sorted(arguments.theirs.rglob("*.prehip"))
    for backup in backups:
        place = backup.relative_to(arguments.theirs).with_suffix("")
        for kind, gone, come in differences(arguments.theirs / place, arguments.ours / place):
            fitting = (name for name, a, b in CLASSES if re.search(a, gone) and re.search(b, come))
            if kind := kind or next(fitting, ""):
                counts[kind] += 1
            else:
                unknown[f"{gone} => {come}"] += 1
    print(len(backups), "files")
    for name, count in [*counts.most_common(), *unknown.most_common()]:
        print(f"{count:6}  {name}")
    return 1 if unknown or not backups else 0


if __name__ == "__main__":
    sys.exit(main())
