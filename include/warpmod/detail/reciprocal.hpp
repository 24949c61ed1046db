// The reciprocal of a word, with no loop and no wide division.
#pragma once

#include <warpmod/detail/f64.hpp>
#include <warpmod/detail/word.hpp>

namespace warpmod::detail {

/// normalized_reciprocal(d), from a `v` that is right or 1 short.
WARPMOD_HD constexpr uint64_t finish_reciprocal(uint64_t v, uint64_t d) noexcept {
  // It is short just if (2^64 + v + 1) * d stays below 2^128, and then that product's high word is
  // all ones, which is -1. Otherwise the word wraps to 0.
  const uint64_t high_word = d + mad_high(v, d, d);
  return v - high_word;
}

/// floor((2^128 - 1) / d) - 2^64, for d >= 2^63.
///
/// Algorithm 2 of Moeller and Granlund, "Improved division by invariant integers" (2011), with its
/// names. Each Newton step nearly doubles the bits that are right: 11, 21, 34 and then 64.
WARPMOD_HD constexpr uint64_t normalized_reciprocal(uint64_t d) noexcept {
  const uint32_t d9 = low_half(d >> 55);  // The top 9 bits, rounded down.
  const uint64_t d40 = (d >> 24) + 1;     // The top 40, rounded up.
  const uint64_t d63 = d - (d >> 1);      // The top 63, rounded up.

  // The paper looks v0 up in a table. We divide, so that a device reads no memory.
  const uint32_t v0 = ((1U << 19) - 3 * (1U << 8)) / d9;
  const uint32_t v1 = (v0 << 11) - low_half(d40 * uint32_t{v0 * v0} >> 40) - 1;
  const uint64_t v2 = (uint64_t{v1} << 13) + (v1 * ((uint64_t{1} << 60) - v1 * d40) >> 47);
  const uint64_t e = ((d & 1) != 0 ? v2 >> 1 : 0) - v2 * d63;
  const uint64_t v3 = (v2 << 31) + (mul_wide(v2, e).high >> 1);
  return finish_reciprocal(v3, d);
}

/// 1/d for a word d >= 1, in fixed point.
struct fixed_reciprocal {
  int shift;       ///< floor(log2 d).
  uint64_t below;  ///< The largest integer under 2^(64 + shift) / d. Its top bit is set.

  template <class Word>
  WARPMOD_HD constexpr explicit fixed_reciprocal(Word d) noexcept
      : shift(bit_width(d | 1U) - 1),
        below(uint64_t{1} << 63 | normalized_reciprocal(uint64_t{d} << (63 - shift)) >> 1) {}

  /// 1/d rounded up: the next double above the first 53 bits of `below`. Their leading bit lands in
  /// the exponent field, and adds 1 to it.
  [[nodiscard]] WARPMOD_HD constexpr f64 rounded_up() const noexcept {
    return {power_of_two(-2 - shift).bits + (below >> 11) + 1};
  }
};

}  // namespace warpmod::detail
