// From a truncated quotient to one that is rounded another way.
#pragma once

#include <warpmod/division/fast_mod_div.hpp>

namespace warpmod::detail {

enum class round_toward { floor, ceiling, nonnegative_remainder, nearest_even, nearest_away };

/// Whether rounding takes the truncated quotient q, with the remainder r, one step away from zero.
/// `IsSmall` promises that r * d fits their signed type.
template <round_toward Goal, class Word, bool IsSmall, class N, class T, class Quotient>
WARPMOD_HD constexpr bool rounds_away(N n, T d, Quotient q, Quotient r) noexcept {
  if constexpr (Goal == round_toward::nearest_even || Goal == round_toward::nearest_away) {
    // The distances to the multiples of d on either side. Doubling one could overflow.
    const Word inward = with_sign(is_negative(n), resize<Word>(r));
    const Word outward = resize<Word>(magnitude(d)) - inward;
    const bool tie_goes_out = Goal == round_toward::nearest_away || (resize<uint32_t>(q) & 1) != 0;
    return outward < inward + resize<Word>(uint32_t{tie_goes_out});
  } else if constexpr (IsSmall && Goal == round_toward::floor) {
    return r * d < 0;  // A product is cheaper than two tests.
  } else {
    const bool below_zero = is_negative(n) != is_negative(d);
    return r != Quotient{} && (Goal == round_toward::floor     ? below_zero
                               : Goal == round_toward::ceiling ? !below_zero
                                                               : is_negative(n));
  }
}

template <bool Widens, class T>
WARPMOD_HD constexpr auto widened_if(T x) noexcept {
  if constexpr (Widens) {
    return static_cast<int32_t>(to_word(x));
  } else {
    return x;
  }
}

/// The rounded quotient, and the low bits of n less its product with d.
template <round_toward Goal, class N, class T, bool NeverOne, class Method>
WARPMOD_HD constexpr auto div_rounded(N n, const fast_mod_div<T, NeverOne>& d,
                                      Method method) noexcept {
  using quotient = quotient_t<N, T>;
  using remainder = typename division_types<N, T>::common;
  using word = word_t<choose_t<(bits_of<quotient> < bits_of<T>), T, quotient>>;
  // A GPU would narrow and widen 8 and 16-bit values at every step, but a CPU's vectors like them.
  constexpr bool widens = is_subword<quotient> && is_subword<T> && !is_for_cpu<Method>;
  using part = choose_t<widens, int32_t, quotient>;
  const auto dividend = widened_if<widens>(n);
  const auto divisor = widened_if<widens>(static_cast<T>(d));
  const auto words = divide_in_words<N, T>(n, d.state(), method);
  const auto q = from_word<part>(words.first);
  const auto r = widened_if<widens>(from_part<quotient>(words.second));
  const bool steps = rounds_away < Goal, word, widens && has_sign < N >> (dividend, divisor, q, r);
  // Where the goal tells which way a step goes, the signs need not.
  const bool below_zero =
      Goal == round_toward::floor ||
      (Goal != round_toward::ceiling && is_negative(dividend) != is_negative(divisor));
  const word step = with_sign(below_zero, resize<word>(uint32_t{steps}));
  const word change = steps ? with_sign(below_zero, resize<word>(divisor)) : word{};
  return div_result<quotient, remainder>{from_word<quotient>(resize<word>(q) + step),
                                         from_word<remainder>(resize<word>(r) - change)};
}

}  // namespace warpmod::detail
