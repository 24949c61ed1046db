#pragma once

#include <warpmod/detail/config.hpp>

namespace warpmod {

/// A base and an exponent. Pairs are ordered by base and then exponent, as a table lists them.
struct power_pair {
  uint64_t base;      ///< The z of z^r.
  uint64_t exponent;  ///< The r of z^r.

  /// Whether both parts are equal.
  friend WARPMOD_HD constexpr bool operator==(power_pair a, power_pair b) noexcept {
    return a.base == b.base && a.exponent == b.exponent;
  }
  /// Whether either part differs.
  friend WARPMOD_HD constexpr bool operator!=(power_pair a, power_pair b) noexcept {
    return !(a == b);
  }
  /// Whether `a` is listed before `b`.
  friend WARPMOD_HD constexpr bool operator<(power_pair a, power_pair b) noexcept {
    return a.base != b.base ? a.base < b.base : a.exponent < b.exponent;
  }
  /// Whether `a` is listed after `b`.
  friend WARPMOD_HD constexpr bool operator>(power_pair a, power_pair b) noexcept { return b < a; }
  /// Whether `a` is not listed after `b`.
  friend WARPMOD_HD constexpr bool operator<=(power_pair a, power_pair b) noexcept {
    return !(b < a);
  }
  /// Whether `a` is not listed before `b`.
  friend WARPMOD_HD constexpr bool operator>=(power_pair a, power_pair b) noexcept {
    return !(a < b);
  }
};

}  // namespace warpmod
