"""Values in CuPy's kernels, against Python's own arithmetic."""

from typing import Any

import numpy
import pytest

import warpmod

cupy = pytest.importorskip("cupy", reason="needs CuPy and a GPU")


def run(body: str, threads: int, value: Any, *arrays: Any) -> list[int]:
    """Runs `body` for each `i`. It sees `value` and `arrays` as v, and a and b, and writes y[i]."""
    by_value = value.shape == ()
    pointers = "".join(f", const long long* {name}" for name, _ in zip("ab", arrays, strict=False))
    source = f"""
        #include <warpmod/warpmod.hpp>
        extern "C" __global__
        void kernel(long long* y, const {warpmod.cpp_type(value)}{"" if by_value else "*"} v
                    {pointers}) {{
          const int i = threadIdx.x;
          {body};
        }}"""
    kernel = cupy.RawKernel(source, "kernel", ("--std=c++17", f"-I{warpmod.get_include()}"))
    y = cupy.zeros(threads, cupy.int64)
    argument = value if by_value else cupy.asarray(value.view(numpy.int64))
    kernel((1,), (threads,), (y, argument, *arrays))
    return list(y.tolist())


@pytest.mark.parametrize("dtype", ["int8", "uint16", "int32", "uint32", "int64"])
def test_a_divisor(dtype: str) -> None:
    d = 7 if dtype.startswith("u") else -7
    found = run("y[i] = div_floor(i - 50LL, v)", 100, warpmod.fast_mod_div(d, dtype))
    assert found == [(i - 50) // d for i in range(100)]


def test_a_wide_divisor() -> None:
    value = warpmod.fast_mod_div(10**30, "uint128")
    found = run("y[i] = (warpmod::uint128{0, ~0ULL - i} / v).low", 8, value)
    assert found == [(2**64 - 1 - i) * 2**64 // 10**30 for i in range(8)]


def test_an_array_of_divisors() -> None:
    values = numpy.stack([warpmod.fast_mod_div(d, "uint32") for d in range(1, 101)])
    assert run("y[i] = 1000003U % v[i]", 100, values) == [1000003 % d for d in range(1, 101)]


@pytest.mark.parametrize("dtype", ["uint32", "uint64"])
@pytest.mark.parametrize(
    "name", ["fast_modulus", "prime_field", "montgomery_ring", "fp64_ring", "shoup_ring", "fold"]
)
def test_a_ring(name: str, dtype: str) -> None:
    m = 2**31 - 1
    ring = warpmod.dynamic_fold(31, 1, dtype) if name == "fold" else vars(warpmod)[name](m, dtype)
    found = run("y[i] = v.to(v.mul(v.from(i - 9), v.from(123456789)))", 32, ring)
    assert found == [(i - 9) * 123456789 % m for i in range(32)]


@pytest.mark.parametrize("dtype", ["uint32", "uint64"])
def test_multipliers(dtype: str) -> None:
    values = numpy.stack([warpmod.fixed_multiplier(w, 65537, dtype) for w in range(-4, 4)])
    ring = f"const warpmod::shoup_ring<warpmod::{dtype}_t> r(65537);"
    expected = [1000 * w % 65537 for w in range(-4, 4)]
    assert run(ring + "y[i] = r.to(r.mul(r.from(1000), v[i]))", 8, values) == expected
    assert run(ring + "y[i] = r.to(r.mul(r.from(1000), v))", 1, values[0, ...]) == expected[:1]


def test_a_layout_of_flipped_and_broadcast_arrays() -> None:
    a = cupy.arange(240, dtype=cupy.int64).reshape(4, 6, 10).transpose(2, 0, 1)[::-2, 1:]
    b = 1000 * cupy.arange(3, dtype=cupy.int64).reshape(3, 1)
    layout = warpmod.layout_of(a, b, index=cupy.int32, rank=warpmod.up_to(8))
    found = run("const auto at = v.offsets(i); y[i] = a[at[0]] + b[at[1]]", a.size, layout, a, b)
    assert found == (a + b).ravel().tolist()
