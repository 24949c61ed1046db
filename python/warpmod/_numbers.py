"""Divisors, moduli and rings."""

from typing import SupportsIndex

from ._integers import INTEGERS, WORDS, in_range, integer_type
from ._library import Value, construct


def fast_mod_div(divisor: SupportsIndex, dtype: object) -> Value:
    """A nonzero divisor, as `fast_mod_div<T>`.

    `dtype` is T: any integer dtype of NumPy, CuPy or PyTorch, or its name. NumPy has no 128-bit
    integers, so write "int128" or "uint128" for those.
    """
    word = integer_type("dtype", dtype, INTEGERS)
    return construct(f"fast_mod_div<{word.name}>", word.checked("the divisor", divisor))


def fast_modulus(modulus: SupportsIndex, dtype: object) -> Value:
    """Any modulus from 1 up, as `fast_modulus<T>`. `dtype` is T: uint32 or uint64."""
    return _ring("fast_modulus<{}>", modulus, dtype)


def prime_field(modulus: SupportsIndex, dtype: object) -> Value:
    """A prime modulus, as `prime_field<T>`. `dtype` is T: uint32 or uint64."""
    return _ring("prime_field<{}>", modulus, dtype)


def montgomery_ring(modulus: SupportsIndex, dtype: object) -> Value:
    """An odd modulus, as `montgomery_ring<T>`. `dtype` is T: uint32 or uint64."""
    return _ring("montgomery_ring<{}>", modulus, dtype)


def fp64_ring(modulus: SupportsIndex, dtype: object) -> Value:
    """A modulus below 2^31 for a `dtype` of uint32, or below 2^50 for uint64, as `fp64_ring<T>`."""
    return _ring("fp64_ring<{}>", modulus, dtype)


def shoup_ring(modulus: SupportsIndex, dtype: object, slack: SupportsIndex = 2) -> Value:
    """A modulus for products by fixed factors, as `shoup_ring<T, Slack>`.

    Values may grow to `slack` times the modulus between reductions. The slack is from 2 to 16, and
    slack * modulus is at most 2^32 for a `dtype` of uint32, or 2^62 for uint64.
    """
    return _ring(f"shoup_ring<{{}}, {in_range('the slack', slack, 2, 16)}>", modulus, dtype)


def fixed_multiplier(factor: SupportsIndex, modulus: SupportsIndex, dtype: object) -> Value:
    """A factor for the `shoup_ring` of the same modulus and dtype, as `fixed_multiplier<T>`.

    The factor may be negative, and need not be reduced.
    """
    word = integer_type("dtype", dtype, WORDS)
    return construct(
        f"fixed_multiplier<{word.name}>",
        INTEGERS["int128"].checked("the factor", factor),
        word.checked("the modulus", modulus),
    )


def dynamic_fold(k: SupportsIndex, c: SupportsIndex, dtype: object) -> Value:
    """The modulus 2^k - c, as `dynamic_fold<T>`. `dtype` is T: uint32 or uint64.

    `k` is from 2 to the width of T, and `c` from 1 to 2^k / 3.
    """
    word = integer_type("dtype", dtype, WORDS)
    bits = INTEGERS["int64"].checked("K", k)
    return construct(f"dynamic_fold<{word.name}>", bits, word.checked("C", c))


def _ring(template: str, modulus: SupportsIndex, dtype: object) -> Value:
    word = integer_type("dtype", dtype, WORDS)
    return construct(template.format(word.name), word.checked("the modulus", modulus))
