#include "division.hpp"

#include <warpmod/warpmod.h>

#include "host.hpp"

#ifdef WARPMOD_X86_VECTORS
#include <immintrin.h>
#endif

namespace warpmod::batch {
namespace {

template <class State, class Word>
warpmod_status init_divisor(State* state, warpmod_type type, Word bits) {
  return dispatch<WARPMOD_INDEX52>(type, [&](auto code) {
    using T = type_t<code>;
    if constexpr (std::is_same_v<detail::divisor_state_t<T>, State>) {
      const auto d = static_cast<T>(bits);
      if (state == nullptr || static_cast<Word>(d) != bits) return WARPMOD_BAD_ARGUMENT;
      if (d == 0) return WARPMOD_ZERO_DIVISOR;
      *state = fast_mod_div<T>(d).state();
      return WARPMOD_OK;
    } else {
      return WARPMOD_BAD_ARGUMENT;
    }
  });
}

#ifdef WARPMOD_X86_VECTORS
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
#endif

template <unsigned Bits, class State>
warpmod_status apply_divisor(const State* state, warpmod_division_op op,
                             const warpmod_batch* batch) {
  if (state == nullptr || batch == nullptr) return WARPMOD_BAD_ARGUMENT;
  // A state does not record its type, but the batch's type must at least hold its value.
  const bool is_signed = batch->type % 2 == WARPMOD_I8;
  const int bits = detail::lesser<int>(8 << (batch->type / 2 % 4), Bits);
  const uint64_t most = (~uint64_t{0} >> (64 - bits + int{is_signed})) + uint64_t{state->sign < 0};
  const bool holds = batch->type == WARPMOD_INDEX52 || detail::magnitude_of(*state) <= most;
  if (!holds || (state->sign < 0 && !is_signed)) return WARPMOD_BAD_ARGUMENT;
#ifdef WARPMOD_X86_VECTORS
  if constexpr (Bits == 32) {
    if (batch->count >= 8 && batch->type == WARPMOD_U32 && op <= WARPMOD_REM &&
        batch->method == WARPMOD_AUTOMATIC && has_avx2() &&
        has_arrays<division<0, WARPMOD_U32, 32>>(*batch)) {
      const uint64_t done = op == WARPMOD_REM ? divide_vectors<true>(*state, *batch)
                                              : divide_vectors<false>(*state, *batch);
      warpmod_batch rest = *batch;
      rest.inputs[0] = static_cast<const uint32_t*>(rest.inputs[0]) + done;
      rest.outputs[0] = static_cast<uint32_t*>(rest.outputs[0]) + done;
      rest.count -= done;
      return run_family<division, WARPMOD_DIVISION_OPS, Bits>(state, op, &rest);
    }
  }
#endif
  return run_family<division, WARPMOD_DIVISION_OPS, Bits>(state, op, batch);
}

}  // namespace
}  // namespace warpmod::batch

using namespace warpmod::batch;

warpmod_status warpmod_divisor32_init(warpmod_divisor32* state, warpmod_type type, uint32_t d) {
  return init_divisor(state, type, d);
}

warpmod_status warpmod_divisor64_init(warpmod_divisor64* state, warpmod_type type, uint64_t d) {
  return init_divisor(state, type, d);
}

warpmod_status warpmod_divisor32_apply(const warpmod_divisor32* state, warpmod_division_op op,
                                       const warpmod_batch* batch) {
  return apply_divisor<32>(state, op, batch);
}

warpmod_status warpmod_divisor64_apply(const warpmod_divisor64* state, warpmod_division_op op,
                                       const warpmod_batch* batch) {
  return apply_divisor<64>(state, op, batch);
}
