"""PyTorch's hipify, done by hipshift. docs/migration.md says how to use it."""

from __future__ import annotations

import importlib
import sys
from functools import partial
from pathlib import Path

from . import hipify_python


def use_in_torch() -> None:
    """Makes torch.utils.cpp_extension call hipshift, and map nvcc's flags for hipcc.

    Call it in setup.py, before CUDAExtension is imported.
    """
    theirs = importlib.import_module("torch.utils.hipify.hipify_python")
    version = importlib.import_module("torch.utils.hipify").__version__
    setattr(theirs, "hipify", partial(hipify_python.hipify, v2=int(version.split(".")[0]) >= 2))
    if getattr(sys.modules.get("torch.version"), "hip", None):
        sys.path.append(str(Path(__file__).resolve().parents[2] / "toolchain"))
        importlib.import_module("hipshift_torch").adapt(importlib.import_module("torch.utils.cpp_extension"))
