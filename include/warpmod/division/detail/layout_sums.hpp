// Three ways to add up an offset from quotients and weights.
//
// `add` gets each quotient twice: in 64 bits, which is its form as a subnormal, and in the layout's
// own index type, which tells a compiler when the high half is 0.
#pragma once

#include <warpmod/detail/f64.hpp>

namespace warpmod::detail {

/// Plain products, which wrap.
template <class Offset>
struct wrapping_sum {
  using word = word_t<Offset>;
  word sum = 0;

  template <class Index>
  WARPMOD_HD constexpr void add(uint64_t /*subnormal*/, Index q,
                                const warpmod_weight& weight) noexcept {
    sum += static_cast<word>(q) * static_cast<word>(weight.wrapped);
  }
  [[nodiscard]] WARPMOD_HD constexpr Offset total() const noexcept {
    return static_cast<Offset>(sum);
  }
};

/// A 64-bit offset with one sum for the low halves' products, and one for the cross products, which
/// reach only the high word. Each product is then one instruction, and a narrow quotient drops one.
template <class Offset>
struct sum_in_parts {
  uint64_t low = 0;
  uint32_t cross = 0;

  WARPMOD_HD constexpr void add(uint64_t /*subnormal*/, uint64_t q,
                                const warpmod_weight& weight) noexcept {
    const uint64_t w = weight.wrapped;
    low = mad_wrapping(low_half(q), low_half(w), low);
    cross += low_half(q) * high_half(w) + high_half(q) * low_half(w);
  }
  [[nodiscard]] WARPMOD_HD constexpr Offset total() const noexcept {
    return static_cast<Offset>(join(high_half(low) + cross, low_half(low)));
  }
};

/// A 64-bit offset with no wide multiply: integers sum the low word exactly, and FP64 sums the
/// whole roughly, which is enough to tell the high word.
///
/// An estimable shape has size * |stride| < 2^70, so its terms total less than 2^76. Rounding the
/// weights and at most 33 sums, each to 53 bits or to 2^16, then errs by less than 2^29.
template <class Offset>
struct estimated_sum {
  uint32_t low = 0;
  /// In units of 2^16. It starts at 2^64, which keeps it positive, plus 2^31, which will round its
  /// high word to nearest.
  f64 whole = subnormal((uint64_t{1} << 48) + (1U << 15));

  WARPMOD_HD constexpr void add(uint64_t q, uint64_t /*index*/,
                                const warpmod_weight& weight) noexcept {
    low += low_half(q) * low_half(weight.wrapped);
    whole = fma(subnormal(q), f64{weight.scaled}, whole);
  }
  /// Without the exact low word, the rough sum is within 2^29 of a multiple of 2^32.
  [[nodiscard]] WARPMOD_HD constexpr Offset total() const noexcept {
    const f64 high = fma(subnormal(low), negate(power_of_two(-16)), whole);
    return static_cast<Offset>(join(low_half(high.bits >> 16), low));
  }
};

}  // namespace warpmod::detail
