"""The installed headers and library, and the form of a value."""

import ctypes
import re
from functools import cache
from importlib.resources import files
from typing import Any, TypeAlias

import numpy

Value: TypeAlias = numpy.ndarray[tuple[()], numpy.dtype[numpy.void]]
"""One C++ object. Its dtype has one field, which is named after the C++ type."""

_construct = ctypes.CDLL(str(files("warpmod") / "libvalues.so")).warpmod_construct
_construct.restype = ctypes.c_char_p


def get_include() -> str:
    """The folder to give a compiler with -I, so that it finds <warpmod/warpmod.hpp>.

    The path changes whenever the headers do, so a cache that is keyed by it never goes stale.
    """
    include = files("warpmod") / "include"
    return str(include / (include / "digest.txt").read_text())


def cpp_type(value: object) -> str:
    """The C++ type of a value, or of the elements of a NumPy or CuPy array of values.

    The name is valid wherever warpmod's headers are included. Use it in a kernel's source or as a
    template argument, since nothing checks a kernel's arguments when it is launched.
    """
    dtype: Any = getattr(value, "dtype", None)
    match getattr(dtype, "names", None):
        case (name,) if name.endswith(">"):
            return re.sub(r"\b(?=[a-z])", "warpmod::", name)
    raise TypeError(f"expected a value made by warpmod, not this {type(value).__name__}")


class _Values(numpy.ndarray[Any, numpy.dtype[Any]]):
    """An array that is assigned only values of its own type.

    A plain array would copy a number into each word of a value, and take a value of another type.
    """

    __array_priority__ = 1.0  # So that numpy.stack makes one of these.

    def _check(self, source: object) -> None:
        if self.dtype.names and numpy.asarray(source).dtype != self.dtype:
            raise TypeError(f"this array takes only a {cpp_type(self)} that warpmod has made")

    def __setitem__(self, key: Any, source: Any) -> None:
        self._check(source)
        super().__setitem__(key, source)

    def fill(self, source: Any) -> None:
        self[...] = source

    def put(self, indices: Any, values: Any, mode: Any = "raise") -> None:
        self._check(values)
        super().put(indices, values, mode)


def construct(constructor: str, *arguments: int, name: str | None = None) -> Value:
    """Calls a constructor in values.cpp. `name` is the C++ type, if that is not `constructor`."""
    name = name or constructor
    packed = b"".join(x.to_bytes(16, "little", signed=x < 0) for x in arguments)
    address, size = ctypes.c_void_p(), ctypes.c_size_t()
    refusal = _construct(constructor.encode(), packed, ctypes.byref(address), ctypes.byref(size))
    if refusal:
        raise ValueError(f"{name}: {refusal.decode().removeprefix('warpmod: ').strip()}")
    contents = bytearray(ctypes.string_at(address, size.value))
    return _Values((), _dtype(name, size.value), contents)


@cache
def _dtype(name: str, size: int) -> numpy.dtype[numpy.void]:
    # The name has no namespace, because Python's buffer protocol allows no colon in a field's name.
    return numpy.dtype([(name, numpy.uint64, (size // 8,))], align=True)
