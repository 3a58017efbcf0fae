"""PyTorch's hipify, done by hipshift. docs/migration.md says how to use it."""

from __future__ import annotations

import importlib
from functools import partial

from . import hipify_python


def use_in_torch() -> None:
    """Makes torch.utils.cpp_extension call hipshift. Call it in setup.py, before CUDAExtension."""
    theirs = importlib.import_module("torch.utils.hipify.hipify_python")
    version = importlib.import_module("torch.utils.hipify").__version__
    setattr(theirs, "hipify", partial(hipify_python.hipify, v2=int(version.split(".")[0]) >= 2))
