// From a truncated quotient to one that is rounded another way.
#pragma once

#include <warpmod/division/fast_mod_div.hpp>

namespace warpmod::detail {

enum class round_toward { floor, ceiling, nonnegative_remainder };

template <class Quotient, class Remainder>
struct rounded {
  Quotient quotient;
  Remainder remainder;
};

template <round_toward Goal, class N, class T, bool NeverOne, class Method>
WARPMOD_HD constexpr auto div_rounded(N n, const fast_mod_div<T, NeverOne>& d,
                                      Method method) noexcept {
  using quotient = quotient_t<N, T>;
  using remainder = typename division_types<N, T>::common;
  using word = word_t<quotient>;
  const auto [q, r] = warpmod::div(n, d, method);
  const bool below_zero = is_negative(n) != is_negative(T{d});
  // Truncation went toward zero, so rounding either stays or takes one step away from it.
  const bool rounds_away = Goal == round_toward::floor     ? below_zero
                           : Goal == round_toward::ceiling ? !below_zero
                                                           : is_negative(n);
  const bool steps = r != 0 && rounds_away;
  const word step = with_sign(below_zero, word{steps});
  const word change = steps ? with_sign(below_zero, static_cast<word>(T{d})) : 0;
  return rounded<quotient, remainder>{from_word<quotient>(static_cast<word>(q) + step),
                                      from_word<remainder>(static_cast<word>(r) - change)};
}

}  // namespace warpmod::detail
