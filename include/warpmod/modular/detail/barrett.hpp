// Plain products modulo a constant of no special form.
#pragma once

#include <warpmod/modular/detail/addition.hpp>
#include <warpmod/modular/detail/reduction.hpp>

namespace warpmod::detail {

/// Barrett's product: "Implementing the Rivest Shamir and Adleman public key encryption algorithm
/// on a standard digital signal processor" (1986).
///
/// 1. For x = a * b, let t = floor(x / 2^shift), and 2^(W + shift) = multiplier * m + rest.
/// 2. Then x / m - t * multiplier / 2^W is below (2^shift + t * rest / 2^W) / m.
/// 3. Where that is at most 1 for the largest t, one conditional subtraction finishes.
template <class Word>
struct barrett {
  Word m = 0;  ///< 0 if no shift will do.
  Word multiplier = 0;
  int shift = 0;

  /// For an m that is no power of two.
  WARPMOD_HD static constexpr barrett of(const modulus_state_t<Word>& state) noexcept {
    const Word m = state.modulus;
    const int width = bit_width(m);
    for (int shift = width - 1; width < bits_of<Word> && shift >= width - 2; --shift) {
      const auto largest = mul_wide(m - 1, m - 1) >> shift;
      const auto [multiplier, rest] = divide_shifted(Word{1} << shift, state);
      const Word room = m - (Word{1} << shift);
      if (high_half(largest) == 0 && mul_high(low_half(largest), rest) < room)
        return {m, multiplier, shift};
    }
    return {};
  }

  [[nodiscard]] WARPMOD_HD constexpr Word product(Word a, Word b) const noexcept {
    const auto x = mul_wide(a, b);
    const Word q = mul_high(low_half(x >> shift), multiplier);
    return lower_once(low_half(x) + q * (0 - m), m);
  }
};

}  // namespace warpmod::detail
