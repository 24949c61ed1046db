// The quotients and remainders that x86 intrinsics find faster than a compiler does: u32 in AVX2,
// and 128 bits in AVX-512.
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

struct wide_request {
  const uint128* input;
  uint128* output;
  bool is_signed;
  bool wants_remainder;
};

/// Divides the whole vectors among `count` elements, if this CPU can. Returns how many it did.
uint64_t divide_by_ifma(const warpmod_divisor128& d, wide_request request, uint64_t count);

/// Runs the vectors of a batch, and leaves the rest to the usual loop.
template <unsigned Op, class T, class N>
struct by_vectors {
  static void run(const fast_mod_div<T>& d, warpmod_batch batch) {
    const uint64_t done = vectors_of(d, batch);
    batch.inputs[0] = static_cast<const N*>(batch.inputs[0]) + done;
    batch.outputs[0] = static_cast<N*>(batch.outputs[0]) + done;
    batch.count -= done;
    native_plain_loop<functor<divisions, Op, fast_mod_div<T>, N>>(&d, batch);
  }

 private:
  static constexpr bool wants_remainder = Op == WARPMOD_REM;

  static uint64_t vectors_of(const fast_mod_div<T>& d, const warpmod_batch& batch) {
    if constexpr (!detail::is_128<N>) {
      return has_avx2() ? divide_vectors<wants_remainder>(d.state(), batch) : 0;
    } else {
      const wide_request request{static_cast<const uint128*>(batch.inputs[0]),
                                 static_cast<uint128*>(batch.outputs[0]), detail::has_sign<N>,
                                 wants_remainder};
      if constexpr (detail::is_128<T>) {
        return divide_by_ifma(d.state(), request, batch.count);
      } else {
        constexpr uint64_t repays_a_set_up = 128;
        if (batch.count < repays_a_set_up) return 0;
        return divide_by_ifma(fast_mod_div<N>(T{d}).state(), request, batch.count);
      }
    }
  }
};

#define WARPMOD_BY_VECTORS(Op, Parameters, T, N) \
  template <Parameters>                          \
  struct native_loop<functor<divisions, Op, fast_mod_div<T>, N>> : by_vectors<Op, T, N> {}

WARPMOD_BY_VECTORS(WARPMOD_DIV, , uint32_t, uint32_t);
WARPMOD_BY_VECTORS(WARPMOD_REM, , uint32_t, uint32_t);
WARPMOD_BY_VECTORS(WARPMOD_DIV, class T, T, uint128);
WARPMOD_BY_VECTORS(WARPMOD_REM, class T, T, uint128);
WARPMOD_BY_VECTORS(WARPMOD_DIV, class T, T, int128);
WARPMOD_BY_VECTORS(WARPMOD_REM, class T, T, int128);

#undef WARPMOD_BY_VECTORS

}  // namespace warpmod::batch
#endif
