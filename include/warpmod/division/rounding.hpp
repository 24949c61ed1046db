// Floor, ceiling and Euclidean division, each one step from the truncated result.
#pragma once

#include <warpmod/division/detail/rounded_division.hpp>
#include <warpmod/division/fast_mod_div.hpp>

namespace warpmod {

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
