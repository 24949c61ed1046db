// Division of u32 in AVX2 intrinsics.
#pragma once

#include "division/divisors.hpp"

#ifdef WARPMOD_X86_VECTORS
#include <immintrin.h>

namespace warpmod::batch {

/// divide_by_multiply for u32, on the whole vectors of a batch. GCC's own vectors spend more on
/// shuffles than on the products, and reach half the speed.
template <bool Remainder>
__attribute__((target("avx2"))) uint64_t divide_vectors(const warpmod_divisor32 d,
                                                        const warpmod_batch& batch) {
  const auto* input = static_cast<const __m256i_u*>(batch.inputs[0]);
  auto* output = static_cast<__m256i_u*>(batch.outputs[0]);
  const __m256i multiplier = _mm256_set1_epi64x(d.multiplier);
  const __m256i addend = _mm256_set1_epi64x(d.addend);
  const __m256i negated = _mm256_set1_epi32(static_cast<int>(d.negated));
  const uint64_t vectors = batch.count / 8;
#pragma GCC unroll 4
  for (uint64_t i = 0; i < vectors; ++i) {
    const __m256i n = _mm256_loadu_si256(input + i);
    const __m256i even = _mm256_add_epi64(_mm256_mul_epu32(n, multiplier), addend);
    const __m256i odd =
        _mm256_add_epi64(_mm256_mul_epu32(_mm256_shuffle_epi32(n, 0xf5), multiplier), addend);
    const __m256i high = _mm256_blend_epi32(_mm256_shuffle_epi32(even, 0xf5), odd, 0xaa);
    const __m256i q = _mm256_srlv_epi32(high, _mm256_set1_epi32(d.shift));
    _mm256_storeu_si256(output + i,
                        Remainder ? _mm256_add_epi32(n, _mm256_mullo_epi32(q, negated)) : q);
  }
  return vectors * 8;
}

template <unsigned Op>
struct by_vectors {
  static void run(const fast_mod_div<uint32_t>& d, warpmod_batch batch) {
    if (has_avx2()) {
      const uint64_t done = divide_vectors < Op == WARPMOD_REM > (d.state(), batch);
      batch.inputs[0] = static_cast<const uint32_t*>(batch.inputs[0]) + done;
      batch.outputs[0] = static_cast<uint32_t*>(batch.outputs[0]) + done;
      batch.count -= done;
    }
    loop<division<Op, WARPMOD_U32, WARPMOD_U32>>(d, batch, integer);
  }
};

template <>
struct native_loop<division<WARPMOD_DIV, WARPMOD_U32, WARPMOD_U32>> : by_vectors<WARPMOD_DIV> {};
template <>
struct native_loop<division<WARPMOD_REM, WARPMOD_U32, WARPMOD_U32>> : by_vectors<WARPMOD_REM> {};

}  // namespace warpmod::batch
#endif
