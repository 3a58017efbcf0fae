"""What the table tests share: the tables, and the installed CUDA toolkit's declarations."""

import os
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tools/derive"))

from headers import Reader
from libraries import read_cuda, read_legacy_blas
from rows import read_tables

ROWS = read_tables(ROOT / "mappings")


def require(found, what):
    """Gives `found`. Without it the test is skipped, or fails in CI."""
    if not found:
        print(f"{what} is missing")
        sys.exit(1 if os.environ.get("CI") else 77)
    return found


def reader():
    clang = require(shutil.which("clang++-22") or shutil.which("clang++"), "clang++")
    return Reader(clang, ROOT / "build/derive")


def read_toolkit(include=None):
    """The declarations of a toolkit (by default, nvcc's), and those of its first cuBLAS API."""
    if include is None:
        include = Path(require(shutil.which("nvcc"), "nvcc")).resolve().parents[1] / "include"
    return [read(reader(), include.resolve()) for read in (read_cuda, read_legacy_blas)]
