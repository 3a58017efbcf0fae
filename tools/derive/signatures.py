"""Decides whether a call written for CUDA's signature suits HIP's, and with which casts."""

from __future__ import annotations

import re
from dataclasses import dataclass

from model import Api, Signature, Type
from names import DEVICE_POINTER, Names

# Types that share a layout, so that a pointer to one may be cast to a pointer to another.
SAME_LAYOUT = (
    {"char", "signed char", "unsigned char"},
    {"int", "unsigned int"},
    {"long", "unsigned long", "long long", "unsigned long long"},
)
# Types that the support headers make one, where a release keeps them apart.
UNIFIED = {
    "hipblasComplex": "float2",
    "hipblasDoubleComplex": "double2",
    "hipsolverFillMode_t": "hipblasFillMode_t",
    "hipsolverOperation_t": "hipblasOperation_t",
    "hipsolverSideMode_t": "hipblasSideMode_t",
}
ARITHMETIC = re.compile(r"((un)?signed |long )*(bool|char|short|int|long|float|double)")
VECTOR = re.compile(r"HIP_vector_type<(\w+), ?(\d)U?>")


class Mismatch(Exception):
    """Says why a call cannot be carried over."""


@dataclass(frozen=True)
class Call:
    """The arguments of the HIP call, as in a template: `$1`, `(void *)($2)`, `0`."""

    arguments: tuple[str, ...]
    arity: int

    @property
    def is_plain(self) -> bool:
        return self.arguments == tuple(f"${n + 1}" for n in range(self.arity))

    def template(self, function: str) -> str:
        return f"{function}({', '.join(self.arguments)})"

    def joined(self, other: Call) -> Call:
        """With the casts and defaults of both."""
        shared = (max(pair, key=len) for pair in zip(self.arguments, other.arguments))
        longer = max(self.arguments, other.arguments, key=len)
        common = min(len(self.arguments), len(other.arguments))
        return Call((*shared, *longer[common:]), self.arity)


def arities(signature: Signature) -> range:
    required = sum(parameter.default is None for parameter in signature.parameters)
    return range(required, len(signature.parameters) + 1)


class Comparison:
    """Compares the types of one CUDA release with those of one ROCm release."""

    def __init__(self, names: Names, cuda: Api, rocm: Api) -> None:
        self.names = names
        self.cuda = cuda
        self.rocm = rocm

    def call(self, ours: Signature, arity: int, theirs: Signature, tried: Call | None) -> Call:
        """The call that passes `arity` of CUDA's arguments to HIP; `tried`, if that one will do."""
        count = max(arity, arities(theirs).start, len(tried.arguments) if tried else 0)
        if count > min(len(ours.parameters), len(theirs.parameters)):
            raise Mismatch("takes other arguments")
        generic = ours.template or theirs.template
        self._check_order(ours, theirs)
        if not generic and not self._returns_alike(ours, theirs):
            raise Mismatch("returns another type")
        arguments = []
        for n in range(count):
            wanted = theirs.parameters[n].type
            if n >= arity:
                default = ours.parameters[n].default or "0"
                arguments.append(next(iter(self.names.counterparts(default)), default))
                continue
            try:
                cast = None if generic else self.cast(ours.parameters[n].type, wanted)
            except Mismatch:
                raise Mismatch(f"takes another type as argument {n + 1}") from None
            offered = re.fullmatch(r"\((.*)\)\(\$\d+\)", tried.arguments[n]) if tried else None
            if offered and self._converts(Type.parse(offered[1]), Type.parse(wanted)):
                cast = offered[1]
            arguments.append(f"({cast})(${n + 1})" if cast else f"${n + 1}")
        return Call(tuple(arguments), arity)

    def cast(self, ours: str, theirs: str) -> str | None:
        """The type to cast to, if a value of CUDA's type does not convert by itself."""
        source, wanted = self.translated(ours), Type.parse(theirs)
        if self._converts(source, wanted):
            return None
        have, want = self._resolve(source), self._resolve(wanted)
        if have.name == DEVICE_POINTER:
            if want.name == "void" and want.depth == have.depth + 1:
                return wanted.spelled()
            have = Type("unsigned long long", have.const)
        if have.depth == want.depth == 0:
            if ARITHMETIC.fullmatch(have.name) and self._is_enum(want):
                return wanted.spelled()
        elif have.depth == want.depth and (
            have.name == want.name or any({have.name, want.name} <= same for same in SAME_LAYOUT)
        ):
            return wanted.spelled()
        elif have.name == "void" and have.depth == 1 and want.depth == 1:
            if ARITHMETIC.fullmatch(want.name):
                return wanted.spelled()
        elif want.name == "void" and wanted.name == "void" and have.depth == want.depth > 1:
            if ARITHMETIC.fullmatch(have.name):
                return wanted.spelled()
        raise Mismatch(theirs)

    def translated(self, written: str) -> Type:
        """The type that a variable of CUDA's type has after translation."""
        ours = Type.parse(written)
        name = self.names.type_in(ours.name, self.rocm)
        if name is not None:
            return Type(name, ours.const)
        if ours.name in self.cuda.typedefs:
            # A const view of a handle that HIP has no name for is passed as the handle.
            handle = re.sub(r"(?<=[a-z])Const(?=[A-Z])", "", ours.name)
            if handle != ours.name:
                return self.translated(written.replace(ours.name, handle))
        raise Mismatch(written)

    def _resolve(self, written: Type) -> Type:
        resolved = self.rocm.resolve(written)
        name = VECTOR.sub(r"\1\2", resolved.name)
        return Type(UNIFIED.get(name, name), resolved.const)

    def _is_enum(self, resolved: Type) -> bool:
        tag = self.rocm.tags.get(resolved.name)
        return tag is not None and tag.keyword == "enum"

    def _converts(self, source: Type, wanted: Type) -> bool:
        have, want = self._resolve(source), self._resolve(wanted)
        if have.name == DEVICE_POINTER:
            have = Type("unsigned long long", have.const)
        if have.depth == want.depth == 0:
            is_number = bool(ARITHMETIC.fullmatch(have.name)) or self._is_enum(have)
            return have.name == want.name or (is_number and bool(ARITHMETIC.fullmatch(want.name)))
        if want.name == "void" and want.depth == 1 and have.depth > 0:
            # Any pointer converts to void *, but a handle is not what such a parameter means.
            is_handle = source.depth == 0 and source.name != wanted.name
            return not is_handle and (want.const[0] or not have.const[-2])
        if have.name != want.name or have.depth != want.depth:
            return False
        for level in range(have.depth):
            if have.const[level] != want.const[level] and not all(want.const[level:-1]):
                return False
        return True

    def _returns_alike(self, ours: Signature, theirs: Signature) -> bool:
        if ours.result == "void":
            return True
        try:
            return self._converts(Type.parse(theirs.result), self.translated(ours.result))
        except Mismatch:
            return False

    @staticmethod
    def _check_order(ours: Signature, theirs: Signature) -> None:
        """Types cannot show that two integers changed places; their names can."""
        left = [parameter.name.lower() for parameter in ours.parameters]
        right = [parameter.name.lower() for parameter in theirs.parameters]
        if left != right and sorted(left) == sorted(right):
            raise Mismatch("takes its arguments in another order")
