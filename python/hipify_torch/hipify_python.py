"""The `hipify()` function that PyTorch extensions call. It runs `hipshift hipify-torch`."""

from __future__ import annotations

import inspect
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Any


class CurrentState(Enum):
    INITIALIZED = 1
    DONE = 2


@dataclass
class HipifyResult:
    current_state: CurrentState
    hipified_path: str | None  # None if the file was ignored.
    status: str = ""

    def asdict(self) -> dict[str, str | None]:
        return {"hipified_path": self.hipified_path, "status": self.status}


# By the source's absolute path. It grows with each call.
HIPIFY_FINAL_RESULT: dict[str, HipifyResult] = {}


class GeneratedFileCleaner:
    """Given as `clean_ctx`, it removes on leaving what the call created beside the sources."""

    def __init__(self, keep_intermediates: bool = False) -> None:
        self.keep_intermediates = keep_intermediates
        # PyTorch's own class has these two as well, so it can be given instead.
        self.files_to_clean: set[str] = set()
        self.dirs_to_clean: list[str] = []

    def __enter__(self) -> GeneratedFileCleaner:
        return self

    def __exit__(self, *exception: object) -> None:
        if self.keep_intermediates:
            return
        for file in self.files_to_clean:
            Path(file).unlink(missing_ok=True)
        for folder in reversed(self.dirs_to_clean):
            with suppress(OSError):  # Someone else has put a file there.
                os.rmdir(folder)


def _texts(items: Iterable[str | os.PathLike[str]]) -> list[str]:
    """A lone string is one item, not a list of characters."""
    return [items] if isinstance(items, str) else [os.fspath(item) for item in items]


def _run(settings: dict[str, object], show_progress: bool, cleaner: GeneratedFileCleaner) -> None:
    program = os.environ.get("HIPSHIFT", "hipshift")
    with tempfile.TemporaryDirectory(prefix="hipshift-") as folder:
        config, dump, created = (Path(folder, name) for name in ("config", "dump", "created"))
        config.write_text(json.dumps({**settings, "created_list": str(created)}))
        command = [program, "hipify-torch", f"--config-json={config}", f"--dump-dict-file={dump}"]
        try:
            done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        except OSError as error:
            raise RuntimeError(f"cannot run {program}: put it on PATH, or set HIPSHIFT") from error
        sys.stdout.write(done.stdout if show_progress else "")
        sys.stderr.write(done.stderr)
        listed = os.fsdecode(created.read_bytes()) if created.exists() else ""
        for path in listed.split("\0"):
            if os.path.isdir(path):
                cleaner.dirs_to_clean.append(path)
            elif os.path.exists(path):
                cleaner.files_to_clean.add(path)
        if done.returncode != 0:
            raise RuntimeError(f"hipshift failed: {done.stderr.strip()}")
        for source, entry in json.loads(dump.read_bytes()).items():
            HIPIFY_FINAL_RESULT[source] = HipifyResult(CurrentState.DONE, **entry)


def _has_version_2(project: str) -> bool:
    """PyTorch's own tree says which version of hipify it is written for."""
    with suppress(OSError):
        text = Path(project, "torch/utils/hipify/version.py").read_text(errors="replace")
        return re.search(r"__version__\W+[2-9]", text) is not None
    return False


def _hipify(
    project_directory: str,
    show_detailed: bool = False,
    extensions: Iterable[str] = (".cu", ".cuh", ".c", ".cc", ".cpp", ".h", ".in", ".hpp"),
    header_extensions: Iterable[str] = (".cuh", ".h", ".hpp"),
    extra_extensions: Iterable[str] = (),
    output_directory: str = "",
    header_include_dirs: Iterable[str] = (),
    includes: Iterable[str] = ("*",),
    custom_map_list: str = "",
    extra_files: Iterable[str] = (),
    out_of_place_only: bool = False,
    ignores: Iterable[str] = (),
    show_progress: bool = True,
    hip_clang_launch: bool = False,
    is_pytorch_extension: bool = False,
    hipify_extra_files_only: bool = False,
    clean_ctx: GeneratedFileCleaner | None = None,
    *,
    v2: bool = False,
    plain: bool | None = None,
) -> dict[str, HipifyResult]:
    project = os.path.abspath(project_directory)
    settings: dict[str, object] = {
        "project_directory": project,
        "output_directory": os.path.abspath(output_directory or project + "_amd"),
        "extensions": _texts(extensions) + _texts(extra_extensions),
        "header_extensions": _texts(header_extensions),
        "header_include_dirs": _texts(header_include_dirs),
        "includes": _texts(includes),
        "ignores": _texts(ignores),
        "custom_map_json": os.path.abspath(custom_map_list) if custom_map_list else None,
        "extra_files": _texts(extra_files),
        "out_of_place_only": bool(out_of_place_only),
        "hip_clang_launch": bool(hip_clang_launch),
        "is_pytorch_extension": bool(is_pytorch_extension),
        "hipify_extra_files_only": bool(hipify_extra_files_only),
        "v2": v2 or (not is_pytorch_extension and _has_version_2(project)),
        "plain": plain,
    }
    _run(settings, show_progress or show_detailed, clean_ctx or GeneratedFileCleaner())
    return HIPIFY_FINAL_RESULT


def _is_in_pytorchs_order(arguments: tuple[object, ...]) -> bool:
    """PyTorch's fifth argument is the output folder. hipify_torch has more endings there."""
    if len(arguments) < 5 or not isinstance(arguments[4], (str, os.PathLike)):
        return False
    if len(arguments) > 5:
        return not isinstance(arguments[5], (str, os.PathLike))
    return re.fullmatch(r"\.\w+", os.fspath(arguments[4])) is None


def hipify(*arguments: Any, **named: Any) -> dict[str, HipifyResult]:
    """Translates a project, into its path plus `_amd` if no output folder is given.

    It takes the arguments of PyTorch's hipify() or of hipify_torch's, in the order of either.
    Findings go to stderr. Raises RuntimeError if a file can't be read or written.
    """
    if not _is_in_pytorchs_order(arguments):
        return _hipify(*arguments, **named)
    only_hipify_torchs = ("extra_extensions", "custom_map_list")
    names = [name for name in inspect.signature(_hipify).parameters if name not in only_hipify_torchs]
    return _hipify(**dict(zip(names, arguments)), **named)


setattr(hipify, "__signature__", inspect.signature(_hipify))
