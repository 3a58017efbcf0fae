"""Derives the names of `--profile pytorch` from the headers of a PyTorch that still has version 1.

On ROCm, all that c10/cuda declares is in c10::hip, with HIP for CUDA in its name. Where
ATen/hip/impl wraps such a name as `...MasqueradingAsCUDA`, an extension must use the wrapper.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from rows import Row, format_table

ROOT = Path(__file__).resolve().parents[2]
MASQUERADE = "MasqueradingAsCUDA"
KINDS = {
    "FunctionDecl": "function",
    "FunctionTemplateDecl": "function",
    "CXXRecordDecl": "type",
    "EnumDecl": "type",
    "TypeAliasDecl": "type",
    "NamespaceDecl": "namespace",
}


def to_hip(name: str) -> str:
    return name.replace("CUDA", "HIP").replace("cuda", "hip")


def code_of(root: Path, pattern: str) -> dict[str, str]:
    """Each header's text, with no comments."""
    return {
        str(path.relative_to(root)): re.sub(r"//.*|/\*[\s\S]*?\*/", "", path.read_text())
        for path in sorted(root.glob(pattern))
    }


def declared(clang: str, root: Path, cuda: Path, headers: list[str]) -> Iterator[tuple[str, str]]:
    """The names, with their kinds, in c10::cuda and in the namespaces inside it."""
    command = [clang, "-x", "c++", "-std=c++17", "-w", "-fsyntax-only", f"-I{root}", f"-I{cuda}"]
    command += ["-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE", "-include", "cuda_runtime.h"]
    command += ["-Xclang", "-skip-function-bodies"]
    command += ["-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=c10::cuda", "-"]
    unit = "".join(f"#include <{header}>\n" for header in headers)
    dump = subprocess.run(command, input=unit, stdout=subprocess.PIPE, text=True, check=True).stdout
    for space in json.loads("[" + dump.replace("\n}\n{", "\n},\n{") + "]"):
        for node in space.get("inner", []) if space.get("name") == "cuda" else []:
            is_space = node["kind"] == "NamespaceDecl"
            nested = node.get("inner", []) if is_space else []
            for each in (node, *(n for n in nested if "CUDA" in n.get("name", ""))):
                name = each.get("name", "")
                if each["kind"] in KINDS and name.isidentifier():
                    yield name, KINDS[each["kind"]]


def c10_rows(clang: str, root: Path, cuda: Path) -> Iterator[Row]:
    headers = code_of(root, "c10/cuda/**/CUDA*.h")
    wrappers = code_of(root, "ATen/hip/impl/*.h")
    wrapped = set(re.findall(rf"(\w+){MASQUERADE}\b", "".join(wrappers.values())))
    aten = "".join(code_of(root, "ATen/cuda/**/*.*h").values())

    for header in headers:
        stem = to_hip(Path(header).stem)
        wrapper = re.compile(rf"(class|struct|namespace) {stem}{MASQUERADE} *\{{")
        for other, text in wrappers.items():
            if "/impl/" not in header and wrapper.search(text):
                yield Row(header, "header", f"<{other}>")
    for macro in sorted(set(re.findall(r"#define (\w*CUDA\w*)", "".join(headers.values())))):
        if not macro.startswith("CUDA_KERNEL_ASSERT"):  # That family is c10's, and keeps its name.
            yield Row(macro, "macro", to_hip(macro))

    for name, kind in sorted(dict(declared(clang, root, cuda, list(headers))).items()):
        hip = to_hip(name)
        if kind == "namespace" and re.search(rf"namespace (at::cuda::)?{name} *\{{", aten):
            continue  # at::cuda has one of that name too.
        if kind == "namespace" and hip in wrapped:
            # Every release's wrapper has the members that it exports; the others came late.
            text = next(text for text in wrappers.values() if f"{hip}{MASQUERADE} {{" in text)
            for member in re.findall(r"C10_HIP_API [^;(]*?(\w+)\(", text):
                ours = f"c10::cuda::{name}::{member.removesuffix(MASQUERADE)}"
                yield Row(ours, "function", f"c10::hip::{hip}{MASQUERADE}::{member}")
        elif hip in wrapped and not hip.endswith(("Allocator", "Impl")):
            hip += MASQUERADE  # The wrappers of allocators and of Impl are for PyTorch alone.
        yield Row(f"c10::cuda::{name}", kind, f"c10::hip::{hip}")


def dnn_rows(root: Path) -> Iterator[Row]:
    """What ATen/cudnn and ATen/miopen both have."""
    ours, theirs = code_of(root, "ATen/cudnn/*.h"), code_of(root, "ATen/miopen/*.h")
    for header in ours:
        if (other := header.replace("cudnn", "miopen")) in theirs:
            yield Row(header, "header", f"<{other}>")
    known = set(re.findall(r"\w+", "".join(theirs.values())))
    for name in sorted(set(re.findall(r"\b(\w+Cudnn\w*)\(", "".join(ours.values())))):
        if (other := name.replace("Cudnn", "Miopen")) in known:
            yield Row(name, "function", other)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--torch", type=Path, required=True, help="PyTorch's include folder")
    parser.add_argument("--cuda", type=Path, required=True, help="CUDA's include folder")
    parser.add_argument("--output", type=Path, default=ROOT / "mappings/profiles/pytorch.txt")
    parser.add_argument("--clang", default="clang++-22")
    arguments = parser.parse_args()
    try:
        c10 = format_table("c10", c10_rows(arguments.clang, arguments.torch, arguments.cuda))
    except (subprocess.CalledProcessError, OSError) as error:
        print(f"pytorch: {error}", file=sys.stderr)
        return 2
    dnn = format_table("aten", dnn_rows(arguments.torch))
    rows = c10[c10.index("@format") :] + dnn[dnn.index("@library") :]
    arguments.output.write_text("# Written by tools/derive/pytorch.py; do not edit.\n" + rows)
    return 0


if __name__ == "__main__":
    sys.exit(main())
