"""A CuPy RawKernel that includes the headers. Usage: cupy_kernel.py [INCLUDE_FOLDER]"""

import sys
from pathlib import Path

import cupy
from cupyx.profiler import benchmark

SOURCE = r"""
#include <warpmod/warpmod.hpp>
using u64 = unsigned long long;

extern "C" __global__ void ours(const u64* x, u64* y, u64 exponent, u64 m) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = warpmod::fast_modulus<u64>(m).pow(x[i], exponent);
}

extern "C" __global__ void with_percent(const u64* x, u64* y, u64 exponent, u64 m) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned __int128 power = 1, square = x[i];
  for (; exponent != 0; exponent /= 2, square = square * square % m) {
    if (exponent % 2 == 1) power = power * square % m;
  }
  y[i] = power;
}
"""


def main() -> None:
    include = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "include"
    options = ("--std=c++17", "--device-int128", f"-I{include.resolve()}")
    exponent, modulus = 2**64 - 61, 2**64 - 59
    x = cupy.arange(1, 2**20 + 1, dtype=cupy.uint64)
    for name in ("ours", "with_percent"):
        y = cupy.zeros_like(x)
        launch = ((x.size // 256,), (256,), (x, y, cupy.uint64(exponent), cupy.uint64(modulus)))
        times = benchmark(cupy.RawKernel(SOURCE, name, options), launch, n_repeat=10).gpu_times
        assert y[::9973].tolist() == [pow(v, exponent, modulus) for v in x[::9973].tolist()]
        print(f"{x.size} modular powers, {name}: {times.min() * 1e3:.3f} ms")


if __name__ == "__main__":
    main()
