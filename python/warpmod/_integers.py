"""C++'s integer types, and the checks that keep a Python integer from wrapping."""

import operator
from collections.abc import Mapping
from typing import Any, NamedTuple, SupportsIndex

import numpy


class IntegerType(NamedTuple):
    """A type's name in namespace warpmod, and its range."""

    name: str
    least: int
    most: int

    def checked(self, what: str, value: SupportsIndex) -> int:
        """`value` as an int, if this type holds it."""
        return in_range(what, value, self.least, self.most, f" to fit {self.name}")


def in_range(what: str, value: SupportsIndex, least: int, most: int, why: str = "") -> int:
    """`value` as an int, if it is an integer from `least` to `most`."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{what} must be an integer, not {type(value).__name__}") from None
    if not least <= number <= most:
        raise ValueError(f"{what} is {number}, but must be from {least} to {most}{why}")
    return number


def _types_of(*widths: int) -> dict[str, IntegerType]:
    types = {}
    for bits in widths:
        suffix = "" if bits == 128 else "_t"
        half = 2 ** (bits - 1)
        types[f"int{bits}"] = IntegerType(f"int{bits}{suffix}", -half, half - 1)
        types[f"uint{bits}"] = IntegerType(f"uint{bits}{suffix}", 0, 2 * half - 1)
    return types


INTEGERS = _types_of(8, 16, 32, 64, 128)
INDICES = _types_of(32, 64)
WORDS = {name: INTEGERS[name] for name in ("uint32", "uint64")}


def integer_type(what: str, dtype: Any, allowed: Mapping[str, IntegerType]) -> IntegerType:
    """The type that a NumPy dtype, a PyTorch dtype or a name stands for, if it is allowed."""
    if isinstance(dtype, str) and dtype in INTEGERS:
        name = dtype
    elif type(dtype).__module__ == "torch":
        name = str(dtype).removeprefix("torch.")
    else:
        try:
            name = numpy.dtype(dtype).name
        except (TypeError, ValueError):
            name = ""
    if name not in allowed:
        raise TypeError(f"{what} must be one of {', '.join(allowed)}; not {dtype!r}")
    return allowed[name]
