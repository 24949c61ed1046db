"""warpmod's CUDA headers, and the precomputed values that kernels take as arguments.

Each function that is named after a C++ type returns a `Value`: a NumPy array of no dimensions that
holds the bytes of one such object. Pass it to a kernel as it is, or `numpy.stack` several into an
array. `cpp_type` names the type that the kernel must declare.

>>> import numpy, warpmod
>>> d = warpmod.fast_mod_div(7, numpy.uint32)
>>> warpmod.cpp_type(d), d.nbytes
('warpmod::fast_mod_div<warpmod::uint32_t>', 32)

A value that the C++ type would refuse raises ValueError, and an argument of a wrong type TypeError.
"""

from importlib.metadata import version

from ._layouts import layout_of, strided_layout, up_to
from ._library import Value, cpp_type, get_include
from ._numbers import (
    dynamic_fold,
    fast_mod_div,
    fast_modulus,
    fixed_multiplier,
    fp64_ring,
    montgomery_ring,
    prime_field,
    shoup_ring,
)

__version__ = version("warpmod")

__all__ = [
    "Value",
    "cpp_type",
    "dynamic_fold",
    "fast_mod_div",
    "fast_modulus",
    "fixed_multiplier",
    "fp64_ring",
    "get_include",
    "layout_of",
    "montgomery_ring",
    "prime_field",
    "shoup_ring",
    "strided_layout",
    "up_to",
]
