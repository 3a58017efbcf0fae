"""Derives the rows of -roc, for rocBLAS and rocSPARSE, from NVIDIA's and AMD's headers.

A name is paired with the one that is spelled alike. A function is kept only if it takes the same
arguments in the same order; pointers to complex and half numbers are cast.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from headers import HeaderError, Reader
from model import Api, Release, Signature, Type, parse_release
from rows import Row, Span, format_table

ROOT = Path(__file__).resolve().parents[2]

# Where the spellings part, as (pattern, replacement) on the name with no prefix and no underscores.
RESPELLED = (
    (r"^(create|destroy)$", r"\1handle"),
    (r"^x(?=[bc][so][or])", ""),
    (r"buffersizeext$", "buffersize"),
    (r"^fillmode(?=$|lower|upper|full)", "fill"),
    (r"^diag(type$|(?=nonunit|unit))", "diagonal"),
    (r"^sidemode$", "side"),
    (r"^math$", "mathmode"),
    (r"^ordercol$", "ordercolumn"),
)
NUMBERS = {"float2": "{}_float_complex", "double2": "{}_double_complex", "__half": "{}_half"}
STREAMS = {"CUstream_st": "ihipStream_t"}
# The same types, but another meaning.
DIFFERENT = re.compile(r"cusparseGetVersion|cublas[SG]et(Vector|Matrix)\w*_64")


def key_of(name: str) -> str:
    name = re.sub(r"_v2(?=$|_64)|_t$", "", name)
    return re.sub(r"^(cu|roc)(blas|sparse)", "", name.lower().replace("_", ""))


class Pairing:
    """One library, in one CUDA and one ROCm release."""

    def __init__(self, library: str, cuda: Api, rocm: Api) -> None:
        self.prefix = f"roc{library}"
        self.cuda = cuda
        self.rocm = rocm
        theirs = [name for name in rocm.names() if name.startswith(self.prefix + "_")]
        self.by_key = {key_of(name): name for name in theirs if not name.endswith("_")}

    def counterpart(self, name: str) -> str | None:
        key = key_of(name)
        for spelling in (key, *(re.sub(old, new, key) for old, new in RESPELLED)):
            other = self.by_key.get(spelling)
            if other and self.rocm.category(other) == self.cuda.category(name):
                return other
        return None

    def row(self, name: str) -> tuple[str, str] | None:
        """The kind and the HIP column."""
        other, kind = self.counterpart(name), self.cuda.category(name)
        if other is None or kind is None or kind == "macro" or DIFFERENT.fullmatch(name):
            return None
        if name in self.cuda.tags and name not in self.cuda.typedefs:
            return None  # The struct behind a handle.
        if kind != "function":
            return kind, other
        ours = self.cuda.functions[self.cuda.target(name)].overloads[0]
        theirs = self.rocm.functions[self.rocm.target(other)].overloads[0]
        arguments = self._arguments(ours, theirs)
        if arguments is None or self._cast(ours.result, theirs.result) != "":
            return None
        if all(argument.startswith("$") for argument in arguments):
            return kind, other
        return f"call/{len(arguments)}", f"{other}({', '.join(arguments)})"

    def _arguments(self, ours: Signature, theirs: Signature) -> list[str] | None:
        left = [parameter.name.lower() for parameter in ours.parameters]
        right = [parameter.name.lower() for parameter in theirs.parameters]
        # Types can't show that two integers changed places; their names can.
        if len(left) != len(right) or any(a != b and a in right for a, b in zip(left, right)):
            return None
        arguments = []
        for n, (have, want) in enumerate(zip(ours.parameters, theirs.parameters), 1):
            cast = self._cast(have.type, want.type)
            if cast is None:
                return None
            arguments.append(f"({cast})(${n})" if cast else f"${n}")
        return arguments

    def _cast(self, ours: str, theirs: str) -> str | None:
        """Empty if the value converts by itself; None if no cast will do."""
        source, wanted = Type.parse(ours), Type.parse(theirs)
        if source.name.startswith(("cublas", "cusparse")):
            source = Type(self.counterpart(source.name) or "", source.const)
            have = self.rocm.resolve(source)
        else:
            have = self.cuda.resolve(source)
        want = self.rocm.resolve(wanted)
        if have.depth != want.depth or (have.depth and have.const[0] > want.const[0]):
            return None
        if STREAMS.get(have.name, have.name) == want.name:
            return ""
        is_number = have.depth and NUMBERS.get(have.name, "").format(self.prefix) == wanted.name
        return wanted.spelled() if is_number else None


def rows_of(library: str, cuda: list[Api], rocm: dict[Release, Api]) -> Iterator[Row]:
    """`cuda` has the newest release first."""
    pairings = [{r: Pairing(library, api, rocm[r]) for r in rocm} for api in cuda]
    names = {name for api in cuda for name in api.names()}
    for name in sorted(names, key=lambda name: (name.lower(), name)):
        if not name.lower().startswith(f"cu{library}"):
            continue
        paired = next(each for api, each in zip(cuda, pairings) if api.header_of(name))
        runs = [(row, list(run)) for row, run in groupby(rocm, lambda r: paired[r].row(name))]
        for row, run in reversed(runs):
            if row:
                yield Row(name, *row, Span(run[0], None if run[-1] == max(rocm) else run[-1]))


def release_and_folder(text: str) -> tuple[Release, Path]:
    release, _, folder = text.partition("=")
    return parse_release(release), Path(folder).resolve(strict=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for vendor in ("--cuda", "--rocm"):
        parser.add_argument(
            vendor, type=release_and_folder, nargs="+", required=True, metavar="X.Y=FOLDER"
        )
    parser.add_argument("--output", type=Path, default=ROOT / "mappings/profiles")
    parser.add_argument("--cache", type=Path, default=ROOT / "build/derive", help="for parses")
    parser.add_argument("--clang", default="clang++-22")
    arguments = parser.parse_args()
    reader = Reader(arguments.clang, arguments.cache)
    ours, theirs = ["cublas_v2.h", "cusparse.h"], ["rocblas/rocblas.h", "rocsparse/rocsparse.h"]
    try:
        cuda = [reader.read(root, ours) for _, root in sorted(arguments.cuda, reverse=True)]
        rocm = {
            release: reader.read(root, theirs, ["__HIP_PLATFORM_AMD__"])
            for release, root in sorted(arguments.rocm)
        }
    except (HeaderError, OSError) as error:
        print(f"roc: {error}", file=sys.stderr)
        return 2
    for library in ("blas", "sparse"):
        rows = list(rows_of(library, cuda, rocm))
        text = format_table(library, rows).replace("mappings/*.txt", "roc.txt", 1)
        (arguments.output / f"roc{library}.txt").write_text(text)
        print(f"roc{library}: {len({row.cuda for row in rows})} names")
    return 0


if __name__ == "__main__":
    sys.exit(main())
