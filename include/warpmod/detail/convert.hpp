// Arguments of any integer type. A parameter of one fixed type would convert them silently.
//
// An enumerator, or a class that converts to an integer, counts as that integer.
#pragma once

#include <warpmod/detail/require.hpp>
#include <warpmod/detail/traits.hpp>

namespace warpmod::detail {

/// The low bits of `x`, for a parameter where a value outside T is unspecified or refused anyway.
template <class T, class X>
WARPMOD_HD constexpr T wrapping_cast(X x) noexcept {
  static_assert(is_integer<decltype(+x)>, "warpmod: expected an integer of up to 64 bits");
  return static_cast<T>(+x);
}

/// The value of `x`. Stops with `cause` if T does not hold it, and is free if T holds every X.
template <class T, class X>
WARPMOD_HD constexpr T checked_cast(X x, [[maybe_unused]] const char* cause) noexcept {
  using promoted = decltype(+x);
  if constexpr (is_integer<promoted> && !is_same<T, promoted>) require(fits<T>(+x), cause);
  return wrapping_cast<T>(x);
}

template <class Word, class X>
WARPMOD_HD constexpr Word checked_word(X x) noexcept {
  return checked_cast<Word>(x, WARPMOD_CAUSE("the value is negative or does not fit the word"));
}

template <class Count>
WARPMOD_HD constexpr uint64_t checked_count(Count count) noexcept {
  return checked_cast<uint64_t>(count, WARPMOD_CAUSE("a count is negative"));
}

}  // namespace warpmod::detail
