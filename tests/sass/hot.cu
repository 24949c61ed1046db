// Instruction budgets of the hot functions on sm_90, for scripts/sass.py. A budget is the length of
// a loop around one use, with every path and about three instructions of its own.
#include <warpmod/warpmod.hpp>

using namespace warpmod;
using u32 = uint32_t;
using u64 = uint64_t;

/// A loop of x <- expression, which may use the precomputed `p` and the word `y`.
#define HOT(name, budget, Precomputed, X, ...)                                                \
  extern "C" __global__ void name([[maybe_unused]] const Precomputed p, X* data, int steps) { \
    X x = data[threadIdx.x];                                                                  \
    [[maybe_unused]] const X y = data[threadIdx.x + 32];                                      \
    _Pragma("unroll 1") for (int i = 0; i < steps; ++i) x = (__VA_ARGS__);                    \
    data[threadIdx.x] = x;                                                                    \
  }

using paired = detail::paired_ring<u32>;
using layout32 = strided_layout<u32, 6>;
using layout64 = strided_layout<u64, 6>;
template <class Ring>
using in = element_t<Ring>;
template <class T>
struct with_factor {
  shoup_ring<T> ring;
  fixed_multiplier<T> w;
};

__device__ inline mrg32k3a advanced(mrg32k3a generator) { return generator.next(), generator; }

HOT(div_u32, 6, fast_mod_div<u32>, u32, x / p)
HOT(rem_u32, 8, fast_mod_div<u32>, u32, x % p)
HOT(div_u32_integer, 6, fast_mod_div<u32>, u32, div(x, p, integer).first)
HOT(div_i32, 9, fast_mod_div<int>, int, x / p)
HOT(div_i32_integer, 10, fast_mod_div<int>, int, div(x, p, integer).first)
HOT(div_u64_by_u32, 12, fast_mod_div<u32>, u64, x / p)
HOT(div_u64_integer, 12, fast_mod_div<u64>, u64, div(x, p, integer).first)
HOT(div_index23, 5, fast_mod_div<u32>, index23, x / p)
HOT(rem_index23, 6, fast_mod_div<u32>, index23, x % p)
HOT(div_i16, 10, fast_mod_div<short>, short, x / p)
HOT(div_index52, 5, fast_mod_div<u64>, index52, x / p)
HOT(rem_index52, 6, fast_mod_div<u64>, index52, x % p)
HOT(div_index52_integer, 13, fast_mod_div<u64>, index52, div(x, p, integer).first)
HOT(div_u128, 137, fast_mod_div<uint128>, uint128, x / p)
HOT(div_u128_integer, 133, fast_mod_div<uint128>, uint128, div(x, p, integer).first)
HOT(div_u128_by_u32, 29, fast_mod_div<u32>, uint128, x / p)
HOT(newton_u128, 146, int, uint128, newton_div(y, x).first)
HOT(offset_32, 17, layout32, u32, p.offset(x))
HOT(offset_32_integer, 48, layout32, u32, p.offset(x, integer))
HOT(offset_64, 57, layout64, u64, p.offset(x))
HOT(newton_u32, 16, int, u32, newton_div(y, x).first)
HOT(newton_u64, 52, int, u64, newton_div(y, x).first)
HOT(mul_any_32, 12, fast_modulus<u32>, u32, p.mul(x, y))
HOT(mul_any_64, 45, fast_modulus<u64>, u64, p.mul(x, y))
HOT(mul_montgomery_32, 10, montgomery_ring<u32>, in<montgomery_ring<u32>>, p.mul(x, y))
HOT(mul_montgomery_64, 28, montgomery_ring<u64>, in<montgomery_ring<u64>>, p.mul(x, y))
HOT(mul_fp64_31, 11, fp64_ring<u32>, in<fp64_ring<u32>>, p.mul(y, x))
HOT(mul_fp64_50, 10, fp64_ring<u64>, in<fp64_ring<u64>>, p.mul(x, y))
HOT(mul_fixed_32, 10, with_factor<u32>, in<shoup_ring<u32>>, p.ring.mul(x, p.w))
HOT(mul_fixed_64, 22, with_factor<u64>, in<shoup_ring<u64>>, p.ring.mul(x, p.w))
HOT(mul_mersenne31, 8, mersenne31, in<mersenne31>, p.mul(y, x))
HOT(mul_209, 10, mrg_m1, in<mrg_m1>, p.mul(x, y))
HOT(mul_goldilocks, 21, goldilocks, in<goldilocks>, p.mul(x, y))
HOT(mul_paired, 8, paired, in<paired>, p.mul(x, y))
HOT(mul_dynamic_fold_32, 14, dynamic_fold<u32>, in<dynamic_fold<u32>>, p.mul(x, y))
HOT(mul_dynamic_fold_64, 33, dynamic_fold<u64>, in<dynamic_fold<u64>>, p.mul(x, y))
HOT(mrg_step, 40, int, mrg32k3a, advanced(x))
