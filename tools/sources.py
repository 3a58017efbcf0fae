"""Finds the sources of a tree, and the include folders that each unit needs."""

import os
import re
from collections import defaultdict
from pathlib import Path

SUFFIXES = {".cu", ".cuh", ".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl"}
INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*([<"])([^>"\n]+)[>"]', re.MULTILINE)
MAKE_FLAG = re.compile(r"(?<=[\s=])-([ID]) ?([\w./+=-]+)(?!\S)")
SYSTEM_FOLDERS = [Path("/usr/include"), *Path("/usr/include/c++").glob("*")]


def sources(root: Path) -> list[Path]:
    """The C, C++ and CUDA files below root."""
    return sorted(path for path in root.rglob("*")
                  if path.suffix.lower() in SUFFIXES and path.is_file())


def makefile_flags(unit: Path, root: Path) -> list[str]:
    """The literal -I, -D and relocatable-code flags that the nearest Makefile gives under no condition."""
    makefile = next((folder / "Makefile" for folder in unit.parents
                     if folder.is_relative_to(root) and (folder / "Makefile").is_file()), None)
    if makefile is None:
        return []
    flags: list[str] = []
    depth = 0
    for line in makefile.read_text(errors="replace").splitlines():
        depth += bool(re.match(r"\s*ifn?(eq|def)", line)) - bool(re.match(r"\s*endif", line))
        for kind, value in [] if depth else MAKE_FLAG.findall(line.partition("#")[0]):
            flags.append(f"-I{os.path.normpath(makefile.parent / value)}" if kind == "I" else f"-D{value}")
        if not depth and re.search(r"\s-(dc|rdc=true|fgpu-rdc)\b", line.partition("#")[0]):
            flags.append("-fgpu-rdc")
    return flags


class IncludeGraph:
    """Resolves includes to the nearest file of the tree that has the name."""

    def __init__(self, root: Path) -> None:
        self.by_name: dict[str, list[Path]] = defaultdict(list)
        for path in sorted(root.rglob("*")):
            if path.is_file():
                self.by_name[path.name].append(path)

    def nearest(self, spelling: str, unit: Path) -> Path | None:
        found = [path for path in self.by_name.get(Path(spelling).name, [])
                 if str(path).endswith("/" + spelling)]
        found.sort(key=lambda path: (-len(os.path.commonpath([path, unit])), len(path.parts)))
        return found[0] if found else None

    def closure(self, unit: Path) -> tuple[set[Path], list[str]]:
        """The files that a unit reaches, and the -I folders through which it does."""
        reached, pending = {unit}, [unit]
        folders: list[str] = []
        while pending:
            file = pending.pop()
            for quote, raw in INCLUDE.findall(file.read_bytes()):
                spelling = os.fsdecode(raw)
                target: Path | None = Path(os.path.normpath(file.parent / spelling))
                if quote == b"<" or not (target and target.is_file()):
                    if any((folder / spelling).exists() for folder in SYSTEM_FOLDERS):
                        continue
                    target = self.nearest(spelling, unit)
                    if target and (folder := str(target)[:-len(spelling) - 1]) not in folders:
                        folders.append(folder)
                if target and target not in reached:
                    reached.add(target)
                    pending.append(target)
        return reached, folders
