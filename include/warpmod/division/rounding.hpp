// Floor, ceiling and Euclidean division, each one step from the truncated result.
#pragma once

#include <warpmod/division/fast_mod_div.hpp>

namespace warpmod {
namespace detail {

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
  // Truncation went toward zero, so rounding either stays or takes one step away from it.
  const bool below_zero = is_negative(n) != is_negative(T{d});
  const bool steps = r != 0 && (Goal == round_toward::floor     ? below_zero
                                : Goal == round_toward::ceiling ? !below_zero
                                                                : is_negative(n));
  const word step = with_sign(below_zero, word{steps});
  const word change = steps ? with_sign(below_zero, static_cast<word>(T{d})) : 0;
  return rounded<quotient, remainder>{from_word<quotient>(static_cast<word>(q) + step),
                                      from_word<remainder>(static_cast<word>(r) - change)};
}

}  // namespace detail

/// n / d rounded down, as Python's `//`.
template <class N, class T, bool NeverOne, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr auto div_floor(N n, const fast_mod_div<T, NeverOne>& d,
                                                  Method method = {}) noexcept {
  return detail::div_rounded<detail::round_toward::floor>(n, d, method).quotient;
}

/// n - d * div_floor(n, d), which has the sign of d, as Python's `%`.
template <class N, class T, bool NeverOne, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr auto mod_floor(N n, const fast_mod_div<T, NeverOne>& d,
                                                  Method method = {}) noexcept {
  return detail::div_rounded<detail::round_toward::floor>(n, d, method).remainder;
}

/// n / d rounded up.
template <class N, class T, bool NeverOne, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr auto div_ceil(N n, const fast_mod_div<T, NeverOne>& d,
                                                 Method method = {}) noexcept {
  return detail::div_rounded<detail::round_toward::ceiling>(n, d, method).quotient;
}

/// The quotient that goes with rem_euclid.
template <class N, class T, bool NeverOne, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr auto div_euclid(N n, const fast_mod_div<T, NeverOne>& d,
                                                   Method method = {}) noexcept {
  return detail::div_rounded<detail::round_toward::nonnegative_remainder>(n, d, method).quotient;
}

/// The remainder in [0, |d|).
template <class N, class T, bool NeverOne, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr auto rem_euclid(N n, const fast_mod_div<T, NeverOne>& d,
                                                   Method method = {}) noexcept {
  return detail::div_rounded<detail::round_toward::nonnegative_remainder>(n, d, method).remainder;
}

}  // namespace warpmod
