"""Modular powers in a CuPy kernel, whose modulus is set up in Python."""

import cupy
from cupyx.profiler import benchmark

import warpmod

SOURCE = r"""
#include <warpmod/warpmod.hpp>
using u64 = warpmod::uint64_t;

template <class Modulus>
__global__ void with_warpmod(const u64* x, u64* y, u64 exponent, Modulus m) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = m.pow(x[i], exponent);
}

__global__ void with_percent(const u64* x, u64* y, u64 exponent, u64 m) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned __int128 power = 1, square = x[i];
  for (; exponent != 0; exponent /= 2, square = square * square % m) {
    if (exponent % 2 == 1) power = power * square % m;
  }
  y[i] = power;
}
"""


def main() -> None:
    exponent, modulus = 2**64 - 61, 2**64 - 59
    m = warpmod.fast_modulus(modulus, cupy.uint64)

    # The value names its own C++ type, so the kernel cannot expect another.
    kernels = {f"with_warpmod<{warpmod.cpp_type(m)}>": m, "with_percent": cupy.uint64(modulus)}
    options = ("--std=c++17", "--device-int128", f"-I{warpmod.get_include()}")
    module = cupy.RawModule(code=SOURCE, options=options, name_expressions=list(kernels))

    x = cupy.arange(1, 2**20 + 1, dtype=cupy.uint64)
    for name, argument in kernels.items():
        y = cupy.zeros_like(x)
        launch = ((x.size // 256,), (256,), (x, y, cupy.uint64(exponent), argument))
        times = benchmark(module.get_function(name), launch, n_repeat=10).gpu_times
        assert y[::9973].tolist() == [pow(v, exponent, modulus) for v in x[::9973].tolist()]
        print(f"{x.size} modular powers, {name.partition('<')[0]}: {times.min() * 1e3:.3f} ms")


if __name__ == "__main__":
    main()
