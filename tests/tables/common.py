"""What the table tests share: the tables, and the installed CUDA toolkit's declarations."""

import shutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from machine import ROOT, cuda_include, require

sys.path.insert(0, str(ROOT / "tools/derive"))

from headers import Reader
from libraries import read_cuda, read_legacy_blas
from rows import read_tables

ROWS = read_tables(ROOT / "mappings")


def reader():
    clang = require(shutil.which("clang++-22") or shutil.which("clang++"), "clang++")
    return Reader(clang, ROOT / "build/derive")


def read_toolkit(include=None):
    """The declarations of a toolkit (by default, nvcc's), and those of its first cuBLAS API."""
    if include is None:
        include = cuda_include()
    return [read(reader(), include.resolve()) for read in (read_cuda, read_legacy_blas)]
