// The set-up of a divisor. Every constant comes from one integer reciprocal, with no loop and no
// wide division, so it is cheap on a device too.
#pragma once

#include <warpmod/detail/reciprocal.hpp>

namespace warpmod::detail {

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

/// The fields that differ between the widths.
WARPMOD_HD constexpr void set_multipliers(warpmod_divisor32& state, uint32_t d,
                                          fixed_reciprocal reciprocal) noexcept {
  const auto [shift, below] = reciprocal;
  const auto narrow = choose_magic(high_half(below), d, shift);
  const auto wide = choose_magic<uint64_t>(below, d, shift);
  state.multiplier = narrow.multiplier;
  state.addend = narrow.addend;
  state.wide_multiplier = wide.multiplier;
  state.wide_adds = wide.addend != 0;
  state.kind = d == 1 ? 2 : (d & (d - 1)) == 0 ? 1 : 0;
}

WARPMOD_HD constexpr void set_multipliers(warpmod_divisor64& state, uint64_t d,
                                          fixed_reciprocal reciprocal) noexcept {
  const auto [shift, below] = reciprocal;
  const auto wide = choose_magic(below, d, shift);
  state.multiplier = wide.multiplier;
  state.addend = wide.addend;
  // -d as a double. The significand's leading bit lands in the exponent field, and adds 1 to it.
  const uint64_t significand = d << (63 - shift) >> 11;
  state.negated_f64 = negate(power_of_two(shift - 1)).bits + significand;
}

/// The state for dividing by `divisor`, which is not 0.
template <class T>
WARPMOD_HD constexpr divisor_state_t<T> make_divisor(T divisor) noexcept {
  const word_t<T> d = magnitude(divisor);
  const fixed_reciprocal reciprocal(d);
  divisor_state_t<T> state{};
  state.reciprocal = reciprocal.rounded_up().bits;
  state.negated = 0 - d;
  state.shift = static_cast<uint8_t>(reciprocal.shift);
  state.sign = is_negative(divisor) ? -1 : 1;
  set_multipliers(state, d, reciprocal);
  return state;
}

}  // namespace warpmod::detail
