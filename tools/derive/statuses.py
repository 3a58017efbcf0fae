"""Numbers for the status codes that HIP lacks, so that a `switch` over them still compiles."""

from __future__ import annotations

from libraries import Library
from model import Api, Type
from names import Names


def unused_statuses(library: Library, names: Names, rocm: list[Api]) -> tuple[str, dict[str, int]]:
    """HIP's status type, and a distinct value of it for each code that some release lacks.

    A code that a later release has keeps that release's value. The others count down from the
    top of the enum's range, beyond which a cast is no constant expression.
    """
    enum = names.counterparts(library.status)[0]
    declared = [
        {api.constants[name].value for name in api.tags[api.resolve(Type(enum)).name].enumerators}
        for api in rocm
    ]
    top = (1 << min(max(values) for values in declared).bit_length()) - 1
    taken = set().union(*declared)
    codes = {
        name: api.constants[name].value
        for api in reversed(names.cuda)
        if library.status in api.tags
        for name in api.tags[library.status].enumerators
    }
    numbers = {}
    for name, ours in sorted(codes.items(), key=lambda code: code[1]):
        other = next(iter(names.counterparts(name)), "")
        later = rocm[-1].value(other)
        if later is not None:
            clashes = any(
                later in values and api.value(other) is None for api, values in zip(rocm, declared)
            )
            if later <= top and not clashes:
                numbers[name] = later
            continue
        # Starting from CUDA's value keeps a number the same when other codes are added.
        start = max(top - ours, 0)
        free = (n for n in (*range(start, 0, -1), *range(top, start, -1)) if n not in taken)
        if number := next(free, None):
            numbers[name] = number
            taken.add(number)
    return enum, numbers
