"""Reads headers through Clang: its preprocessor for macros, its JSON AST for declarations."""

from __future__ import annotations

import hashlib
import json
import pickle
import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import model
from model import Api, Constant, Function, Macro, Parameter, Signature, Tag, Typedef

Node = dict[str, Any]

# Stand-ins for the graphics headers that the interop headers include.
FOREIGN = Path(__file__).parent / "foreign"

LINE_MARKER = re.compile(r'# \d+ "(.*)"')
DEFINITION = re.compile(r"#define (\w+)(\([^)]*\))? ?(.*)")
# A line of a numeric table. The random-number headers hold megabytes of them.
TABLE_LINE = re.compile(r"\s*(?:\d[\w.]*\s*,\s*){2,}(?:\d[\w.]*\s*)?")


class HeaderError(Exception):
    pass


@dataclass(frozen=True)
class Reader:
    clang: str
    cache: Path | None = None

    def read(self, root: Path, includes: Sequence[str], defines: Sequence[str] = ()) -> Api:
        """Reads those of `includes` that exist below `root`, as one C++ unit."""
        unit = "".join(f"#include <{name}>\n" for name in includes if (root / name).is_file())
        flags = ["-E", "-dD", f"-I{root}", f"-I{FOREIGN}", *(f"-D{define}" for define in defines)]
        done = self._clang(flags, unit)
        if done.returncode != 0:
            raise HeaderError(f"cannot preprocess the headers in {root}:\n{done.stderr}")
        code, macros, files = _split(done.stdout, root)
        try:
            api = self._declarations(code, files)
        except HeaderError as error:
            raise HeaderError(f"in {root}, {error}") from None
        api.macros = macros
        api.headers = set(files)
        return api

    def _clang(self, flags: Sequence[str], source: str) -> subprocess.CompletedProcess[str]:
        command = [self.clang, "-x", "c++", "-std=c++17", "-w", *flags, "-"]
        return subprocess.run(
            command, input=source, capture_output=True, text=True, errors="replace", check=False
        )

    def _declarations(self, code: str, files: list[str]) -> Api:
        reader = Path(__file__).read_text() + Path(model.__file__).read_text()
        key = hashlib.sha256((reader + code + "\n".join(files)).encode()).hexdigest()
        saved = self.cache / key if self.cache else None
        if saved and saved.is_file():
            cached: Api = pickle.loads(saved.read_bytes())
            return cached
        # Errors are tolerated: the unit has device code, and is parsed as host code.
        flags = ["-fsyntax-only", "-ferror-limit=0", "-Xclang", "-skip-function-bodies"]
        done = self._clang([*flags, "-Xclang", "-ast-dump=json"], code)
        if not done.stdout:
            raise HeaderError(f"{self.clang} gave no syntax tree:\n{done.stderr}")
        api = _Collector(files).collect(json.loads(done.stdout, object_hook=_LineTracker()))
        if saved:
            saved.parent.mkdir(parents=True, exist_ok=True)
            saved.write_bytes(pickle.dumps(api))
        return api


def _split(preprocessed: str, root: Path) -> tuple[str, dict[str, Macro], list[str]]:
    """Gives the code, the macros, and each code line's header ("" if it is not below `root`)."""
    code: list[str] = []
    files: list[str] = []
    macros: dict[str, Macro] = {}
    header = ""
    for line in preprocessed.split("\n"):
        if marker := LINE_MARKER.match(line):
            path = Path(marker[1])
            header = path.relative_to(root).as_posix() if path.is_relative_to(root) else ""
        elif definition := DEFINITION.match(line):
            if header:
                macros[definition[1]] = Macro(header, definition[3].strip(), bool(definition[2]))
        elif line.startswith("#undef "):
            macros.pop(line.split()[1], None)
        elif line.strip() and not TABLE_LINE.fullmatch(line):
            code.append(line)
            files.append(header)
    return "\n".join(code), macros, files


class _LineTracker:
    """Gives every location its line, which Clang prints only when it changes."""

    def __init__(self) -> None:
        self.line = 0

    def __call__(self, node: Node) -> Node:
        if "offset" in node:
            self.line = node.setdefault("line", self.line)
        return node


def _descendants(node: Node) -> Iterator[Node]:
    for child in node.get("inner", []):
        yield child
        yield from _descendants(child)


def _default_argument(parameter: Node) -> str | None:
    if "init" not in parameter:
        return None
    for node in _descendants(parameter):
        if node["kind"] == "IntegerLiteral":
            return str(node["value"])
        if node["kind"] == "DeclRefExpr":
            return str(node["referencedDecl"]["name"])
    return "0"


class _Collector:
    def __init__(self, files: list[str]) -> None:
        self.files = files
        self.api = Api()
        self.typedef_names: dict[str, str] = {}

    def collect(self, unit: Node) -> Api:
        declarations = list(self._top_level(unit, c_linkage=False))
        for node, _ in reversed(declarations):
            if node["kind"] == "TypedefDecl" and not node["type"]["qualType"].endswith("*"):
                for part in _descendants(node):
                    if "decl" in part:
                        self.typedef_names[part["decl"]["id"]] = node["name"]
        for node, c_linkage in declarations:
            self._add(node, c_linkage)
        return self.api

    def _top_level(self, scope: Node, c_linkage: bool) -> Iterator[tuple[Node, bool]]:
        for node in scope.get("inner", []):
            if node["kind"] == "LinkageSpecDecl":
                yield from self._top_level(node, node["language"] == "C")
            elif "line" in node.get("loc", {}) and not node.get("isImplicit"):
                yield node, c_linkage

    def _add(self, node: Node, c_linkage: bool) -> None:
        header = self.files[node["loc"]["line"] - 1]
        kind = node["kind"]
        if header and c_linkage and kind == "FunctionDecl" and node.get("isInvalid"):
            # Clang takes a type that it does not know for int, which would give wrong rows.
            raise HeaderError(f"{header}: cannot parse the declaration of {node['name']}")
        if kind in ("TypedefDecl", "TypeAliasDecl"):
            # The C library's typedefs are kept too, since types resolve through them.
            self._declare("typedef", node["name"], header)
            self.api.typedefs[node["name"]] = Typedef(header, node["type"]["qualType"])
        elif not header:
            return
        elif kind == "FunctionDecl":
            self._add_function(node, header, template=False, c_linkage=c_linkage)
        elif kind == "FunctionTemplateDecl":
            pattern = next((n for n in node["inner"] if n["kind"] == "FunctionDecl"), None)
            if pattern:
                self._add_function(pattern, header, template=True, c_linkage=False)
        elif kind == "EnumDecl":
            self._add_enum(node, header)
        elif kind == "CXXRecordDecl":
            if name := node.get("name") or self.typedef_names.get(node["id"]):
                self._add_record(node, name, Tag(header, node["tagUsed"], bool(node.get("name"))))

    def _declare(self, kind: str, name: str, header: str) -> None:
        if header:
            self.api.order.append((kind, name))

    def _add_function(self, node: Node, header: str, template: bool, c_linkage: bool) -> None:
        if "previousDecl" in node or not node["name"].isidentifier():
            return
        parameters = tuple(
            Parameter(child.get("name", ""), child["type"]["qualType"], _default_argument(child))
            for child in node.get("inner", [])
            if child["kind"] == "ParmVarDecl"
        )
        result = node["type"]["qualType"].split("(")[0].strip()
        if node["name"] not in self.api.functions:
            self._declare("function", node["name"], header)
        self.api.functions.setdefault(node["name"], Function(header)).overloads.append(
            Signature(result, parameters, node.get("variadic", False), template, c_linkage)
        )

    def _add_enum(self, node: Node, header: str) -> None:
        name = node.get("name") or self.typedef_names.get(node["id"])
        tag = Tag(header, "enum", named=bool(node.get("name")))
        if name:
            self._declare("tag", name, header)
            self.api.tags[name] = tag
        value = -1
        for child in node.get("inner", []):
            if child["kind"] == "EnumConstantDecl":
                given = (n["value"] for n in _descendants(child) if n["kind"] == "ConstantExpr")
                value = int(next(given, value + 1))
                self._declare("constant", child["name"], header)
                self.api.constants[child["name"]] = Constant(header, value, name)
                tag.enumerators.append(child["name"])

    def _add_record(self, node: Node, name: str, tag: Tag) -> None:
        if name in self.api.tags and not node.get("completeDefinition"):
            return
        self._add_fields(node, name, tag)
        self._declare("tag", name, tag.header)
        self.api.tags[name] = tag

    def _add_fields(self, node: Node, name: str, tag: Tag) -> None:
        """A record that is defined inside another is named after its member: Outer__member."""
        nested: Node = {}
        for child in node.get("inner", []):
            if child["kind"] == "CXXRecordDecl" and child.get("completeDefinition"):
                nested = child
            elif child["kind"] == "FieldDecl":
                written = child["type"]["qualType"]
                spelling = nested.get("name") or r"\((?:unnamed|anonymous)[^)]*\)"
                is_nested = re.match(rf".*{spelling}", written) if nested else None
                if not child.get("name"):
                    # The members of an anonymous union are reached as the record's own.
                    self._add_fields(nested if is_nested else {}, name, tag)
                elif is_nested:
                    inner = f"{name}__{child['name']}"
                    made_up = Tag(tag.header, nested["tagUsed"], named=False, made_up=True)
                    self._add_record(nested, inner, made_up)
                    tag.fields[child["name"]] = inner + written[is_nested.end() :]
                else:
                    tag.fields[child["name"]] = written
