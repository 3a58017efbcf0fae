# hipshift support module (MIT licence): has torch.utils.cpp_extension build a CUDA extension for ROCm.
"""Maps nvcc's flags and CUDA's libraries by toolkit.txt, which lies beside this file."""

from __future__ import annotations

import importlib
import os
import shlex
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent

# PyTorch hides __half's operators and conversions, and a setup.py may take that back.
HALF_MACROS = {
    "-U__CUDA_NO_HALF_OPERATORS__": "-U__HIP_NO_HALF_OPERATORS__",
    "-U__CUDA_NO_HALF2_OPERATORS__": "-U__HIP_NO_HALF_OPERATORS__",
    "-U__CUDA_NO_HALF_CONVERSIONS__": "-U__HIP_NO_HALF_CONVERSIONS__",
}


def rows(kind: str) -> list[list[str]]:
    """Gives the columns after the first, for the rows of one kind. Missing columns are empty."""
    lines = (HERE / "toolkit.txt").read_text(encoding="utf-8").splitlines()
    table = ([column.strip() for column in line.split("|")] for line in lines)
    return [row[1:] + [""] * 4 for row in table if row[0] == kind]


def words_of(flag: list[str], value: str) -> list[str]:
    """Gives Clang's words for one of nvcc's flags."""
    name, _, form, words, loss = flag[:5]
    if form == "refused":
        raise RuntimeError(f"hipshift: nvcc's --{name} can't be carried over: {loss}")
    if form == "choice":
        return dict(pair.split(":", 1) for pair in words.split()).get(value, "").split()
    items = [value]
    if name in ("compiler-options", "linker-options"):
        items = value.replace(",", " ").replace('"', " ").split()
    elif form == "list":
        items = value.split(",")
    return [word.replace("{}", item) for item in items for word in words.split()]


def mapped_words(given: Iterable[str]) -> Iterator[str]:
    known = {dashes + name: flag for flag in rows("flag") for dashes, name in (("--", flag[0]), ("-", flag[1]))}
    # One string may hold a flag and its value: "-gencode arch=compute_80,code=sm_80".
    words = (word for text in given
             for word in (shlex.split(text) if " " in text and text.split(" ")[0] in known else [text]))
    for word in words:
        name, equals, value = word.partition("=")
        flag = known.get(name)
        if flag is None:
            yield HALF_MACROS.get(word, word)
        else:
            takes_next = not equals and flag[2] in ("value", "list", "choice")
            yield from words_of(flag, next(words, "") if takes_next else value)


def hipcc_flags(given: Iterable[str]) -> list[str]:
    """Gives the flags that do for hipcc what these do for nvcc. PyTorch names the GPUs."""
    flags = [word for kind in ("hip-flags", "lenient-flags") for word in rows(kind)[0][0].split()]
    for word in mapped_words(given):
        if word == "--do-not-fuse":
            flags += ["-Xarch_device", "-ffp-contract=off"]
        elif not word.startswith("--do-"):
            flags.append(word)
    return flags


def rocm_libraries(given: Iterable[str]) -> list[str]:
    """A library that ROCm has nothing for stays, so that the linker names it."""
    known = {row[0]: row[2].split() for row in rows("library") if row[1] != "refused"}
    return [each for name in given for each in known.get(name.lower().replace("_static", ""), [name])]


def adapt(extensions: Any, choose_sources: Callable[[list[str]], list[str]] = list) -> None:
    """Wraps the functions of torch.utils.cpp_extension that take nvcc's flags."""
    if getattr(extensions, "adapted_by_hipshift", False) is True:
        return
    extensions.adapted_by_hipshift = True
    make_extension = extensions.CUDAExtension

    def cuda_extension(name: str, sources: Iterable[str], *more: Any, **named: Any) -> Any:
        given = named.get("extra_compile_args") or []
        flags = dict(given) if isinstance(given, dict) else {"cxx": list(given), "nvcc": given}
        flags["nvcc"] = hipcc_flags(flags.get("nvcc", []))
        flags["cxx"] = [*flags.get("cxx", []), *rows("host-flags")[0][0].split()]
        named.update(extra_compile_args=flags, libraries=rocm_libraries(named.get("libraries", [])))
        return make_extension(name, choose_sources([os.fspath(each) for each in sources]), *more, **named)

    def with_mapped_flags(load: Callable[..., Any]) -> Callable[..., Any]:
        def mapped(*given: Any, **named: Any) -> Any:
            if "extra_cuda_cflags" in named:
                named["extra_cuda_cflags"] = hipcc_flags(named["extra_cuda_cflags"] or [])
            return load(*given, **named)
        return mapped

    extensions.CUDAExtension = cuda_extension
    for name in "load", "load_inline":
        if hasattr(extensions, name):
            setattr(extensions, name, with_mapped_flags(getattr(extensions, name)))
    # PyTorch would turn -DWITH_CUDA into -DWITH_HIP, though the sources go on testing the first.
    if hasattr(extensions.BuildExtension, "_hipify_compile_flags"):
        extensions.BuildExtension._hipify_compile_flags = lambda *_: None


def translations_of(sources: list[str]) -> list[str]:
    """A pattern such as *.cpp finds a source and its translation, which count as one."""
    lines = (HERE / "sources.txt").read_text(encoding="utf-8", errors="surrogateescape").splitlines()
    pairs = (line.split("\t") for line in lines[1:])
    moved = {(HERE.parent / old).resolve(): HERE.parent / new for old, new in pairs}
    return list(dict.fromkeys(os.path.relpath(moved.get(Path(each).resolve(), each)) for each in sources))


def build_translation(stands_in_for_nvcc: bool) -> None:
    """Makes CUDAExtension take hipshift's translations, if PyTorch is for ROCm.

    With `stands_in_for_nvcc`, CUDA_HOME is this folder, for a script that asks for CUDA's toolkit.
    """
    try:
        torch = importlib.import_module("torch")
    except ImportError:
        return  # A script may give its metadata without PyTorch.
    if not torch.version.hip:
        return
    extensions: Any = importlib.import_module("torch.utils.cpp_extension")
    adapt(extensions, translations_of)
    if stands_in_for_nvcc:
        extensions.CUDA_HOME = str(HERE)
    try:
        theirs: Any = importlib.import_module("torch.utils.hipify.hipify_python")
    except ImportError:
        return
    theirs.hipify = lambda *_, **__: {}  # It would write over the translations.
