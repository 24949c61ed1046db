"""A Numba kernel that puts keys in buckets, through a device function in C++."""

from typing import Any

import numba
import numpy
from numba import cuda

import warpmod

# Numba passes a record by its address, and takes a result through the first parameter.
SOURCE = """
#include <warpmod/warpmod.hpp>

extern "C" __device__ int bucket_of(unsigned* result, unsigned long long key, const DIVISOR* d) {
  *result = key % *d;
  return 0;
}
"""


def main() -> None:
    buckets = 1_000_003
    d = warpmod.fast_mod_div(buckets, numpy.uint32)

    cuda.config.CUDA_NVRTC_EXTRA_SEARCH_PATHS = warpmod.get_include()
    bucket_of = cuda.declare_device(
        "bucket_of",
        numba.uint32(numba.uint64, numba.from_dtype(d.dtype)),
        link=cuda.CUSource(SOURCE.replace("DIVISOR", warpmod.cpp_type(d))),
    )

    def kernel(keys: Any, found: Any, divisors: Any) -> None:
        i = cuda.grid(1)
        found[i] = bucket_of(keys[i], divisors[0])

    keys = numpy.random.default_rng(1).integers(2**64, size=2**20, dtype=numpy.uint64)
    found = cuda.device_array(keys.size, numpy.uint32)
    divisors = cuda.to_device(numpy.stack([d]))
    cuda.jit(kernel)[keys.size // 256, 256](cuda.to_device(keys), found, divisors)
    assert numpy.array_equal(found.copy_to_host(), keys % buckets)
    print(f"{keys.size} keys are in the right buckets")


if __name__ == "__main__":
    main()
