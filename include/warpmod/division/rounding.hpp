// Floor, ceiling, Euclidean and nearest division, each one step from the truncated result.
#pragma once

#include <warpmod/division/detail/rounded_division.hpp>
#include <warpmod/division/fast_mod_div.hpp>

namespace warpmod {

/// n / d rounded down, as Python's `//`.
template <class N, class T, bool NeverOne, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr auto div_floor(N n, const fast_mod_div<T, NeverOne>& d,
                                                  Method method = {}) noexcept {
  return detail::div_rounded<detail::round_toward::floor>(n, d, method).first;
}

/// n - d * div_floor(n, d), which has the sign of d, as Python's `%`.
template <class N, class T, bool NeverOne, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr auto mod_floor(N n, const fast_mod_div<T, NeverOne>& d,
                                                  Method method = {}) noexcept {
  return detail::div_rounded<detail::round_toward::floor>(n, d, method).second;
}

/// div_floor and mod_floor from one division, as Python's `divmod`.
template <class N, class T, bool NeverOne, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr auto div_mod_floor(N n, const fast_mod_div<T, NeverOne>& d,
                                                      Method method = {}) noexcept {
  return detail::div_rounded<detail::round_toward::floor>(n, d, method);
}

/// n / d rounded up.
template <class N, class T, bool NeverOne, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr auto div_ceil(N n, const fast_mod_div<T, NeverOne>& d,
                                                 Method method = {}) noexcept {
  return detail::div_rounded<detail::round_toward::ceiling>(n, d, method).first;
}

/// The quotient that goes with rem_euclid.
template <class N, class T, bool NeverOne, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr auto div_euclid(N n, const fast_mod_div<T, NeverOne>& d,
                                                   Method method = {}) noexcept {
  return detail::div_rounded<detail::round_toward::nonnegative_remainder>(n, d, method).first;
}

/// The remainder in [0, |d|).
template <class N, class T, bool NeverOne, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr auto rem_euclid(N n, const fast_mod_div<T, NeverOne>& d,
                                                   Method method = {}) noexcept {
  return detail::div_rounded<detail::round_toward::nonnegative_remainder>(n, d, method).second;
}

/// The type of ties_to_even and ties_away.
template <detail::round_toward Goal>
struct ties_t {};

/// 2.5 rounds to 2, and 3.5 to 4: banker's rounding.
WARPMOD_CONSTANT ties_t<detail::round_toward::nearest_even> ties_to_even{};
/// 2.5 rounds to 3, and -2.5 to -3, as std::round does.
WARPMOD_CONSTANT ties_t<detail::round_toward::nearest_away> ties_away{};

/// n / d rounded to the nearest integer.
template <class N, class T, bool NeverOne, detail::round_toward Goal, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr auto div_round(N n, const fast_mod_div<T, NeverOne>& d,
                                                  ties_t<Goal> /*ties*/,
                                                  Method method = {}) noexcept {
  return detail::div_rounded<Goal>(n, d, method).first;
}

}  // namespace warpmod
