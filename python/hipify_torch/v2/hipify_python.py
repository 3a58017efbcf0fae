"""As hipify_torch.hipify_python, with version 2's behaviour."""

from functools import partial

from .. import hipify_python as _shared
from ..hipify_python import HIPIFY_FINAL_RESULT, CurrentState, GeneratedFileCleaner, HipifyResult

__all__ = ["HIPIFY_FINAL_RESULT", "CurrentState", "GeneratedFileCleaner", "HipifyResult", "hipify"]

hipify = partial(_shared.hipify, v2=True)
