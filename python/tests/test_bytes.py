"""Each value against the same one made by C++, with the installed headers."""

import os
import subprocess
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy

import warpmod
from warpmod import Value, up_to

# A value, and a C++ expression for it, in which T is the type that the value names.
Case = tuple[Value, str]

PROGRAM = """
#include <cstdio>
#include <warpmod/warpmod.hpp>

template <class T>
void print(const T& value) {
  std::printf("%zu %zu ", sizeof(T), alignof(T));
  for (size_t i = 0; i < sizeof(T); ++i) std::printf("%02x", ((const unsigned char*)&value)[i]);
  std::puts("");
}

int main() { CASES }
"""


def literal(x: int) -> str:
    low, high = x % 2**64, x >> 64
    if x < 0:  # The least int64_t has no literal.
        return f"warpmod::int128{{{low}U, {high + 1} - 1}}"
    return f"warpmod::uint128{{{low}U, {high}U}}" if high else f"{low}U"


def divisors() -> Iterator[Case]:
    for bits in (8, 16, 32, 64, 128):
        half = 2 ** (bits - 1)
        for d in (1, 7, half, 2 * half - 1):
            yield warpmod.fast_mod_div(d, f"uint{bits}"), f"T({literal(d)})"
        for d in (-half, -7, -1, 1, half // 3, half - 1):
            yield warpmod.fast_mod_div(d, f"int{bits}"), f"T({literal(d)})"


def rings() -> Iterator[Case]:
    for bits, prime, fp64_bits, shoup_bits in ((32, 2**32 - 5, 31, 32), (64, 2**64 - 59, 50, 62)):
        word = f"uint{bits}"
        for make, largest in (
            (warpmod.fast_modulus, 2**bits - 1),
            (warpmod.prime_field, prime),
            (warpmod.montgomery_ring, 2**bits - 1),
            (warpmod.fp64_ring, 2**fp64_bits - 1),
        ):
            yield from ((make(m, word), f"T({m}U)") for m in (101, largest))
        for slack in (2, 3, 4, 16):
            m = 2**shoup_bits // slack
            yield warpmod.shoup_ring(m, word, slack), f"T({m}U)"
        for w in (0, 5, -5, 2**64 - 1, 2**100):
            ring = f"warpmod::shoup_ring<{word}_t>(65537)"
            yield warpmod.fixed_multiplier(w, 65537, word), f"T({ring}.multiplier({literal(w)}))"
        for k, c in ((2, 1), (31, 1), (bits, 2**bits // 3)):
            yield warpmod.dynamic_fold(k, c, word), f"T({k}, {c}U)"


def layouts() -> Iterator[Case]:
    for index, offset in product(("int32", "uint32", "int64", "uint64"), repeat=2):
        yield (
            warpmod.strided_layout([2, 3, 4], [1, 2, 6], index=index, rank=3, offset=offset),
            "T({2, 3, 4}, {1, 2, 6}, warpmod::last_fastest)",
        )
    for rank in (3, up_to(3), up_to(32)):
        strides = [1, 5, 5], [0, 9, -(2**40)], [7, 0, 1]
        yield (
            warpmod.strided_layout([5, 1, 2**20], *strides, index="int64", rank=rank, order="F"),
            "T({5, 1, 1 << 20}, {{1, 5, 5}, {0, 9, -(1LL << 40)}, {7, 0, 1}},"
            " warpmod::first_fastest)",
        )
    yield (
        warpmod.strided_layout([], [], index="int32", rank=up_to(2)),
        "T({}, {}, warpmod::last_fastest)",
    )
    yield (
        warpmod.strided_layout([2**40, 0], [1, 1], index="int32", rank=2),
        "T({1LL << 40, 0}, {1, 1}, warpmod::last_fastest)",
    )


def test_values_have_the_size_alignment_and_bytes_of_their_cpp_types(tmp_path: Path) -> None:
    cases = [*divisors(), *rings(), *layouts()]
    blocks = [f"{{ using T = {warpmod.cpp_type(value)}; print({code}); }}" for value, code in cases]
    source, program = tmp_path / "values.cpp", tmp_path / "values"
    source.write_text(PROGRAM.replace("CASES", "\n".join(blocks)))
    compiler = os.environ.get("CXX", "c++")
    subprocess.run(
        [compiler, "-std=c++17", f"-I{warpmod.get_include()}", source, "-o", program], check=True
    )
    lines = subprocess.check_output([program], text=True).splitlines()

    for (value, _), block, line in zip(cases, blocks, lines, strict=True):
        size, alignment, contents = line.split()
        assert value.tobytes().hex() == contents, block
        assert numpy.stack([value, value]).strides == (int(size),), block
        # No portable NumPy type is aligned to more than 8.
        is_over_aligned = "fixed_multiplier<warpmod::uint64_t>" in block
        assert (16 if is_over_aligned else value.dtype.alignment) == int(alignment), block
