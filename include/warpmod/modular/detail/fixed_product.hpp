// Products by a factor w that is prepared once, with its ratio to the modulus m: Shoup's method.
// Each takes m as `negated`, which is -m modulo 2^W.
#pragma once

#include <warpmod/detail/short_product.hpp>
#include <warpmod/modular/detail/addition.hpp>
#include <warpmod/modular/detail/reduction.hpp>

namespace warpmod::detail {

/// A factor w and its ratio to the modulus m, in words of W bits.
template <class Word>
struct alignas(2 * sizeof(Word)) shoup_factor {
  Word factor;  ///< w, in [0, m).
  Word ratio;   ///< floor(2^W w / m).
};

/// @cond

/// For w < m.
template <class Word, class State>
WARPMOD_HD constexpr shoup_factor<Word> with_ratio(Word w, const State& m) noexcept {
  return {w, divide_shifted(w, m).first};
}

/// A word in [0, 2m) that is congruent to a * w, for any a and m <= 2^(W-1).
///
/// 1. q = floor(a * ratio / 2^W) is less than 2 under a * w / m.
/// 2. So a * w - q * m is in [0, 2m), and fits the word.
///
/// With FP64 and 32 bits:
/// 3. The last place of 2^20 is 2^-32. With `ratio` as its low word, it is 2^20 + ratio / 2^32.
/// 4. The subnormal a times that is below 2^53, so it truncates to exactly a * 2^20 + q.
/// 5. That subtracts a * 2^20 * m too much. Raising w by 2^20 * m adds the same.
template <class Word, class Method>
WARPMOD_HD constexpr Word lazy_product(Word a, shoup_factor<Word> w, Word negated,
                                       Method /*method*/) noexcept {
  if constexpr (Method::uses_fp64 && is_narrow<Word>) {
    const f64 raised_ratio{join(high_half(power_of_two(20).bits), w.ratio)};
    const uint32_t raised_q = low_half(floor_product(subnormal(a), raised_ratio).bits);
    return a * (w.factor - (negated << 20)) + raised_q * negated;
  } else {
    return mad_low(mul_high(a, w.ratio), negated, mad_low(a, w.factor, Word{0}));
  }
}

/// a * w in [0, m), for any a and any m. The correction is that of Moeller and Granlund's division,
/// which needs no spare bit.
///
/// 1. a * ratio / 2^W is less than 1 under a * w / m. Call its whole part n, and the rest f.
/// 2. So a * w - (n + 1) m is in [(f - 1) m, f m). Modulo 2^W, it is below f * 2^W unless it is
///    negative.
template <class Word>
WARPMOD_HD constexpr Word exact_product(Word a, shoup_factor<Word> w, Word negated) noexcept {
  const auto estimate = mul_wide(a, w.ratio);
  const Word r = mad_low(high_half(estimate), negated, mad_low(a, w.factor, negated));
  return add_if(r >= low_half(estimate), r, 0 - negated);
}

// A 64-bit product is faster if its operand is split in halves, each with a factor of its own. That
// takes 32 bytes, so the transforms, which load a twiddle for nearly every product, do without.

/// Ratios are stored times 2^this, so that their products with subnormals keep their fractions.
inline constexpr int ratio_scale = 1000;

/// For w < m <= 2^61.
WARPMOD_HD constexpr warpmod_multiplier64 factor_for_halves(uint64_t w,
                                                            const warpmod_modulus64& m) noexcept {
  const uint64_t shifted = reduce(uint128{w, 0} << 31, m, integer);
  const auto ratio = [&](uint64_t value) {
    const f64 bits = convert<rounding::down>(divide_shifted(value, m).first);
    return value == 0 ? 0 : scale(bits, ratio_scale - 64).bits;
  };
  return {{w, shifted}, {ratio(w), ratio(shifted)}};
}

/// floor(2^32 x) for the stored ratio x < 1, without FP64.
WARPMOD_HD constexpr uint32_t fraction_bits(uint64_t ratio) noexcept {
  const uint32_t exponent_field = high_half(ratio) >> 20;
  const uint32_t leading_zeros = 1022 + ratio_scale - exponent_field;  // After the point.
  const uint32_t significand = low_half(ratio >> 21) | 0x80000000U;    // Its top 32 bits.
  return leading_zeros < 32 ? significand >> leading_zeros : 0;
}

/// a * w - q * m, for a < 2^62: in [-m, m) if Centred, and otherwise in [0, 2m).
///
/// 1. Split a into 31-bit halves. Then a * w is congruent to a0 * w + a1 * (2^31 w mod m), whose
///    quotient by m fits 32 bits.
/// 2. Each ratio is rounded down and keeps at least 32 bits, so a0 * ratio0 + a1 * ratio1 is less
///    than 1 under the true fraction.
/// 3. Rounding that down leaves a remainder in [0, 2m). If Centred, the integer method adds 1 to
///    move it to [-m, m). FP64, whose sum is far closer, rounds to nearest.
template <bool Centred, class Method>
WARPMOD_HD constexpr uint64_t product_by_halves(uint64_t a, const warpmod_multiplier64& w,
                                                uint64_t negated, Method /*method*/) noexcept {
  const uint32_t a0 = low_half(a) & 0x7fffffffU;
  const uint32_t a1 = low_half(a >> 31);
  uint32_t q = 0;
  if constexpr (Method::uses_fp64) {
    constexpr rounding down = rounding::toward_zero;
    const f64 sum =
        fma<down>(subnormal(a1), f64{w.ratios[1]}, mul<down>(subnormal(a0), f64{w.ratios[0]}));
    q = low_half(mul<Centred ? rounding::nearest : down>(sum, power_of_two(-ratio_scale)).bits);
  } else {
    const uint64_t first = mad_wrapping(a0, fraction_bits(w.ratios[0]), uint64_t{Centred} << 32);
    q = high_half(mad_wrapping(a1, fraction_bits(w.ratios[1]), first));
  }
  return a0 * w.values[0] + a1 * w.values[1] + q * negated;
}

template <class Method>
WARPMOD_HD constexpr uint64_t lazy_product(uint64_t a, const warpmod_multiplier64& w,
                                           uint64_t negated, Method method) noexcept {
  return product_by_halves<false>(a, w, negated, method);
}

/// The factor in a state of the C ABI.
WARPMOD_HD constexpr shoup_factor<uint32_t> factor_of(warpmod_multiplier32 w) noexcept {
  return {w.value, w.ratio};
}
WARPMOD_HD constexpr warpmod_multiplier64 factor_of(const warpmod_multiplier64& w) noexcept {
  return w;
}

/// @endcond

}  // namespace warpmod::detail
