#pragma once

#include <warpmod/detail/config.hpp>

namespace warpmod {

/// high * 2^64 + low, for compilers with or without __int128. Arithmetic wraps.
struct uint128 {
  uint64_t low;   ///< Bits 0 to 63.
  uint64_t high;  ///< Bits 64 to 127.

  /// @name Operators
  /// @{

  /// As for a built-in unsigned integer.
  friend WARPMOD_HD constexpr bool operator==(uint128 a, uint128 b) noexcept {
    return a.low == b.low && a.high == b.high;
  }
  friend WARPMOD_HD constexpr bool operator!=(uint128 a, uint128 b) noexcept { return !(a == b); }
  friend WARPMOD_HD constexpr bool operator<(uint128 a, uint128 b) noexcept {
    return a.high != b.high ? a.high < b.high : a.low < b.low;
  }
  friend WARPMOD_HD constexpr uint128 operator+(uint128 a) noexcept { return a; }
  friend WARPMOD_HD constexpr uint128 operator+(uint128 a, uint128 b) noexcept {
    const uint64_t low = a.low + b.low;
    return {low, a.high + b.high + uint64_t{low < a.low}};
  }
  friend WARPMOD_HD constexpr uint128 operator-(uint128 a, uint128 b) noexcept {
    return {a.low - b.low, a.high - b.high - uint64_t{a.low < b.low}};
  }
  friend WARPMOD_HD constexpr uint128 operator|(uint128 a, uint128 b) noexcept {
    return {a.low | b.low, a.high | b.high};
  }
  /// @}
  /// For `by` in [0, 128).
  template <class Count>
  friend WARPMOD_HD constexpr uint128 operator<<(uint128 a, Count by) noexcept {
    if (by >= 64) return {0, a.low << (by - 64)};
    return {a.low << by, a.high << by | a.low >> 1 >> (63 - by)};
  }
  /// For `by` in [0, 128).
  template <class Count>
  friend WARPMOD_HD constexpr uint128 operator>>(uint128 a, Count by) noexcept {
    if (by >= 64) return {a.high >> (by - 64), 0};
    return {a.low >> by | a.high << 1 << (63 - by), a.high >> by};
  }
};

/// high * 2^64 + low, with a sign. It only carries the values of divisions and reductions.
struct int128 {
  uint64_t low;  ///< Bits 0 to 63.
  int64_t high;  ///< Bits 64 to 127, in two's complement.

  /// @name Operators
  /// @{

  /// As for a built-in integer.
  friend WARPMOD_HD constexpr bool operator==(int128 a, int128 b) noexcept {
    return a.low == b.low && a.high == b.high;
  }
  friend WARPMOD_HD constexpr bool operator!=(int128 a, int128 b) noexcept { return !(a == b); }
  friend WARPMOD_HD constexpr int128 operator+(int128 a) noexcept { return a; }
  /// @}
};

}  // namespace warpmod
