"""Turns table rows into code that compiles only if the rows are right for a ROCm release."""

import re
from collections import defaultdict
from contextlib import suppress

from common import ROWS
from libraries import LIBRARIES
from model import Type
from rows import Span
from signatures import arities

NAME = re.compile(r"(::)?[A-Za-z_][\w:]*")
NOT_FROM_ROCM = re.compile(
    r"unsigned|int|char|short|long|float|double|void|bool|true|false|nullptr|inline|std(::.*)?"
)
CUDA_TYPE = re.compile(r"(?:\b(struct|union|enum) )?\b([A-Za-z_]\w*)")
# (function, arguments given, parameters): CUDA 13's edge data, asked for without their count. Rows
# take these six arguments in the earlier sense.
SENSELESS = {("cudaStreamGetCaptureInfo", 6, 7)}
# A descriptor that is held by value is not what its handle points to. libraries/programs tries these.
HELD_BY_VALUE = re.compile(r"cublasLt(MatmulDesc|MatrixLayout|MatmulPreference)(Init|Opaque_t)")
# CUDA's own holds a dim3 in a union, so that it needs an initialiser there too.
NO_DEFAULT_CONSTRUCTOR = {"cudaGraphNodeParams"}
STATUS_ENUMS = {library.name: library.status for library in LIBRARIES} | {"dnn": "cudnnStatus_t"}

BY_NAME = defaultdict(list)
for row in ROWS:
    BY_NAME[row.cuda].append(row)


class Unmapped(Exception):
    """A probe would need a type that has no counterpart in the release."""


def takes(row, arity):
    if row.kind.startswith("call/"):
        count = int(row.kind[5:].rstrip("+"))
        return arity == count or (row.kind.endswith("+") and arity > count)
    return row.kind in ("function", "macro")


class Probes:
    """The probes of one language, for a program translated for `target`."""

    def __init__(self, apis, releases, target, language):
        """`releases` says which release of each library is installed."""
        self.apis = apis
        self.releases = releases
        self.target = target
        self.language = language
        self.needs = {}

    def holds(self, row):
        conditions = {"c"} if self.language == "c" else {"c++", "nvcc", "device", "warp=32"}
        if not set(row.when) <= conditions or (self.language == "c" and "::" in row.hip):
            return False
        return row.span is None or row.library in self.releases

    def choose(self, name, fits):
        """The row that the translator takes, as docs/mappings.md has it, if it is installed."""
        rows = [row for row in BY_NAME.get(name, ()) if fits(row) and self.holds(row)]
        mapped = []
        for row in rows:
            if row.hip == "-":
                break
            mapped.append(row)
        if not mapped:
            return None
        release = self.releases.get(mapped[0].library, (0, 0))
        target = self.target or Span(release, release)
        covering = [row for row in mapped if row.span is None or row.span.covers(target)]
        row = covering[0] if covering else max(mapped, key=lambda row: row.span.last or (99, 0))
        if not row.holds(release):
            return None
        self.needs.update(dict.fromkeys(row.needs))
        return row

    def type(self, written):
        def translate(match):
            row = self.choose(match[2], lambda row: row.kind in ("type", "alias"))
            if row:
                return f"{match[1]} {row.hip}" if match[1] and row.kind == "type" else row.hip
            if match[2] in BY_NAME and any(r.kind in ("type", "alias") for r in BY_NAME[match[2]]):
                raise Unmapped(match[2])
            return match[0]

        return f"__typeof__({CUDA_TYPE.sub(translate, written)})"

    def of_library(self, library):
        """Yields (what is checked, code); the code names its function or variable `PROBE`."""
        for name in dict.fromkeys(row.cuda for row in ROWS if row.library == library):
            for probe in (self.calls, self.constant, self.member, self.variable, self.alias):
                with suppress(Unmapped):
                    yield from probe(name)
        yield from self.statuses(library)

    def calls(self, name):
        for api in self.apis:
            function = api.functions.get(api.target(name))
            for signature in function.overloads if function else ():
                if signature.template or (self.language == "c" and not signature.c_linkage):
                    continue
                # C has no default arguments.
                for arity in arities(signature)[-1 if self.language == "c" else 0 :]:
                    row = self.choose(name, lambda row: takes(row, arity))
                    if row and (name, arity, len(signature.parameters)) not in SENSELESS and not HELD_BY_VALUE.fullmatch(name):
                        with suppress(Unmapped):
                            yield f"{name} with {arity} arguments", self.call(row, signature, arity)

    def call(self, row, signature, arity):
        arguments = [f"a{n + 1}" for n in range(arity)]
        parameters = [f"{self.type(p.type)} {a}" for p, a in zip(signature.parameters, arguments)]
        text = row.hip if row.kind.startswith("call/") else f"{row.hip}($1..)"
        text = re.sub(r"\$(\d+)\.\.", lambda m: ", ".join(arguments[int(m[1]) - 1 :]), text)
        text = re.sub(r"\$(\d+)", r"a\1", text)
        body = f"(void)({text});" if signature.result == "void" else f"return {text};"
        head = f"{self.type(signature.result)} PROBE({', '.join(parameters) or 'void'})"
        return f"ANYWHERE {head} {{ {body} }}"

    def constant(self, name):
        """A constant has CUDA's value, unless its row says otherwise."""
        value = next((api.value(name) for api in self.apis if api.header_of(name)), None)
        row = self.choose(name, lambda row: row.kind == "constant")
        if row and value is not None and self.language != "c":
            if not re.search(r"value differs", row.note, re.IGNORECASE):
                same = f"FOLD((int)(long long)({row.hip}) == (int){value}LL)"
                yield f"the value of {name}", f'static_assert({same}, "it differs, unannounced");'

    def variable(self, name):
        """A struct that CUDA declares without an initialiser needs none in HIP."""
        api = next((api for api in self.apis if api.header_of(name)), None)
        if api and api.category(name) == "type" and name not in NO_DEFAULT_CONSTRUCTOR:
            resolved = api.resolve(Type(name))
            tag = api.tags.get(resolved.name)
            if tag and tag.fields and not resolved.depth and self.is_installed(name):
                is_tag = name in api.tags and name not in api.typedefs
                written = f"{tag.keyword} {name}" if is_tag else name
                body = f"{self.type(written)} variable; (void)variable;"
                yield f"a variable of {name}", f"ANYWHERE void PROBE(void) {{ {body} }}"

    def alias(self, name):
        """Two names of one CUDA type become one type, and a handle still points to its struct."""
        other = next((api.typedefs[name].type for api in self.apis if name in api.typedefs), "")
        base = Type.parse(other)
        # Before ROCm 6, a read-only descriptor is the plain one.
        if base.name == name or base.const[0] or HELD_BY_VALUE.fullmatch(base.name) or self.language == "c":
            return
        if self.is_installed(name) and self.is_installed(base.name):
            same = f"__is_same({self.type(name)}, {self.type(other)})"
            yield f"{name} as {other}", f'static_assert({same}, "they became two types");'

    def is_installed(self, type_name):
        return self.choose(type_name, lambda row: row.kind in ("type", "alias")) is not None

    def member(self, name):
        record, dot, member = name.partition(".")
        outer, *path = record.split("__")
        api = next((api for api in self.apis if record in api.tags), None)
        if not dot or not api:
            return
        tag = api.tags[outer]
        declared = self.type(f"{tag.keyword} {outer}" if tag.named else outer)
        steps = [outer]
        for step in path:
            if f"{'__'.join(steps)}.{step}" in BY_NAME:
                if not self.choose(f"{'__'.join(steps)}.{step}", lambda row: row.kind == "member"):
                    return
            steps.append(step)
        owner = ".".join(["(*object)", *path])
        if row := self.choose(name, lambda row: row.kind == "member"):
            text = row.hip.replace("$0", owner) if "$0" in row.hip else f"{owner}.{row.hip}"
            yield name, f"static void PROBE({declared} *object) {{ (void)({text}); }}"
        if row := self.choose(name, lambda row: row.kind == "assign"):
            value = self.type(api.tags[record].fields[member])
            body = f"{owner}.{member} = {row.hip.replace('$1', 'a1')};"
            yield f"{name} =", f"static void PROBE({declared} *object, {value} a1) {{ {body} }}"

    def statuses(self, library):
        """A switch over all the status codes of one CUDA release has no two equal cases, and each
        can be returned as a status."""
        enum = STATUS_ENUMS.get(library)
        for api in self.apis:
            if enum in api.tags:
                distinct = {api.value(name): name for name in api.tags[enum].enumerators}
                rows = [self.choose(name, lambda row: True) for name in distinct.values()]
                cases = " ".join(f"case {row.hip}: return {row.hip};" for row in rows if row)
                if self.is_installed(enum):
                    status = self.type(f"enum {enum}" if api.tags[enum].named else enum)
                    head = f"static {status} PROBE({status} status)"
                    body = f"switch (status) {{ {cases} }} return status;"
                    yield f"a switch over {enum}", f"{head} {{ {body} }}"

    def includes(self, library):
        """What the library's headers become."""
        for name in dict.fromkeys(row.cuda for row in ROWS if row.library == library):
            row = self.choose(name, lambda row: row.kind == "header")
            if row and row.hip != "drop" and "*" not in row.hip:
                yield from row.hip.split()

    def declared_names(self, library):
        """Whatever a row names is declared, whether or not the translator would take the row."""
        for row in ROWS:
            if row.library != library or row.hip == "-" or "*" in row.cuda:
                continue
            if not self.holds(row) or not row.holds(self.releases[library]):
                continue
            self.needs.update(dict.fromkeys(row.needs))
            if row.kind == "guard":
                if library == "compiler":  # whether these are defined depends on the pass
                    continue
                yield row.cuda, f"#ifndef {row.hip}\n#error no such macro\n#endif"
            elif row.kind not in ("header", "member", "assign"):
                for name in self.names_in(row):
                    check = f'__if_not_exists({name}) {{ static_assert(false, "no {name}"); }}'
                    if "::" not in name:
                        check = f"#if !defined({name}) && !__has_builtin({name})\n{check}\n#endif"
                    yield row.cuda, check

    def names_in(self, row):
        if row.kind == "macro" and "HIPSHIFT" not in row.hip:
            # Unless CUDA's headers define it, it is a switch that the program sets.
            if not any(row.cuda in api.macros for api in self.apis):
                return []
        if NAME.fullmatch(row.hip):
            return [] if NOT_FROM_ROCM.fullmatch(row.hip) else [row.hip]
        text = re.sub(r'/\*.*?\*/|"[^"]*"', "", row.hip)
        return re.findall(r"(?<![\w:.>])(?:hip|HIP|roc|miopen)\w*(?:::\w+)?", text)
