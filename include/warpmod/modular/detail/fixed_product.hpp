// The products and the bounds behind shoup_ring.
#pragma once

#include <warpmod/modular/detail/over_modulus.hpp>

namespace warpmod::detail {

template <class T, int Slack>
struct modulus_with_slack {
  WARPMOD_HD static constexpr warpmod_status check(uint64_t m) noexcept {
    constexpr uint64_t most = (uint64_t{1} << (is_narrow<T> ? 32 : 62)) / Slack;
    return m <= most ? WARPMOD_OK : WARPMOD_MODULUS_TOO_LARGE_FOR_SHOUP;
  }
};

/// A word in [0, 2m) that is congruent to a * w, for any a. This is Shoup's method.
///
/// 1. The ratio is floor(2^32 w / m), so q = floor(a * ratio / 2^32) is less than 2 under a * w /
/// m.
/// 2. So a * w - q * m is in [0, 2m), and fits the word.
///
/// With FP64:
/// 3. The last place of 2^20 is 2^-32. With `ratio` as its low word, it is 2^20 + ratio / 2^32.
/// 4. The subnormal a times that is below 2^53, so it truncates to exactly a * 2^20 + q.
/// 5. That subtracts a * 2^20 * m too much. Raising w by 2^20 * m adds the same.
template <class Method>
WARPMOD_HD constexpr uint32_t fixed_product(uint32_t a, warpmod_multiplier32 w,
                                            const warpmod_modulus32& m,
                                            Method /*method*/) noexcept {
  if constexpr (Method::uses_fp64) {
    const f64 raised_ratio{join(high_half(power_of_two(20).bits), w.ratio)};
    const uint32_t raised_w = w.value + (m.modulus << 20);
    const uint32_t raised_q = low_half(floor_product(subnormal(a), raised_ratio).bits);
    return a * raised_w + raised_q * m.divisor.negated;
  } else {
    return a * w.value + mul_high(a, w.ratio) * m.divisor.negated;
  }
}

/// Ratios are stored times 2^this, so that their products with subnormals keep their fractions.
inline constexpr int ratio_scale = 1000;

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
WARPMOD_HD constexpr uint64_t fixed_product(uint64_t a, const warpmod_multiplier64& w,
                                            const warpmod_modulus64& m,
                                            Method /*method*/) noexcept {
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
  return a0 * w.values[0] + a1 * w.values[1] + q * m.divisor.negated;
}

}  // namespace warpmod::detail
