// The set-up of a divisor. Every constant comes from one integer reciprocal, with no loop and no
// wide division, so it is cheap on a device too.
#pragma once

#include <warpmod/detail/f64.hpp>
#include <warpmod/detail/word.hpp>

namespace warpmod::detail {

/// floor((2^128 - 1) / d) - 2^64, for d >= 2^63.
///
/// Three Newton steps from 11 bits, and a last correction: algorithm 2 of Moeller and Granlund,
/// "Improved division by invariant integers" (2011).
WARPMOD_HD constexpr uint64_t normalized_reciprocal(uint64_t d) noexcept {
  const uint64_t top40 = (d >> 24) + 1;
  const uint32_t v0 = 0x7fd00U / low_half(d >> 55);
  const uint32_t v1 = (v0 << 11) - low_half(top40 * uint32_t{v0 * v0} >> 40) - 1;
  const uint64_t v2 = (uint64_t{v1} << 13) + (v1 * ((uint64_t{1} << 60) - v1 * top40) >> 47);
  const uint64_t error = ((d & 1) != 0 ? v2 >> 1 : 0) - v2 * (d - (d >> 1));
  const uint64_t v3 = (v2 << 31) + (mul_wide(v2, error).high >> 1);
  return v3 - d - mad_high(v3, d, d);
}

/// floor(n / d) = floor((n * multiplier + addend) / 2^(W + shift)) for every W-bit n.
template <class Word>
struct magic {
  Word multiplier;
  Word addend;
};

/// From `below`, the largest integer under 2^(W + shift) / d, where shift = floor(log2 d).
///
/// `below` and `below` + 1 miss by amounts that sum to 1, so one of them misses by at most
/// 2^shift / d, which over 2^W dividends stays under one step of 1/d. The lower one needs n + 1 in
/// place of n: Robison, "N-bit unsigned division via N-bit multiply-add" (2005).
template <class Word>
WARPMOD_HD constexpr magic<Word> choose_magic(Word below, Word d, int shift) noexcept {
  const auto shortfall = static_cast<Word>(0 - word_t<Word>{below} * d);
  if (shortfall <= word_t<Word>{1} << shift) return {below, below};
  return {static_cast<Word>(below + 1U), 0};
}

template <class T>
using divisor_state_t = choose_t<sizeof(T) <= 4, warpmod_divisor32, warpmod_divisor64>;

/// The state for dividing by `divisor`, which is not 0.
template <class T>
WARPMOD_HD constexpr divisor_state_t<T> make_divisor(T divisor) noexcept {
  const word_t<T> d = magnitude(divisor);
  const int shift = bit_width(d | 1U) - 1;
  const uint64_t below =
      uint64_t{1} << 63 | normalized_reciprocal(uint64_t{d} << (63 - shift)) >> 1;
  const auto wide = choose_magic<uint64_t>(below, d, shift);

  divisor_state_t<T> state{};
  // The next double above `below`'s 53 bits. Its leading bit adds one to the exponent.
  state.reciprocal = power_of_two(-2 - shift).bits + (below >> 11) + 1;
  state.negated = 0 - d;
  state.shift = static_cast<uint8_t>(shift);
  state.sign = is_negative(divisor) ? -1 : 1;
  if constexpr (sizeof(T) <= 4) {
    const auto narrow = choose_magic(high_half(below), d, shift);
    state.multiplier = narrow.multiplier;
    state.addend = narrow.addend;
    state.wide_multiplier = wide.multiplier;
    state.wide_adds = wide.addend != 0;
  } else {
    state.multiplier = wide.multiplier;
    state.addend = wide.addend;
    state.negated_f64 = negate(power_of_two(shift - 1)).bits + (d << (63 - shift) >> 11);
  }
  return state;
}

}  // namespace warpmod::detail
