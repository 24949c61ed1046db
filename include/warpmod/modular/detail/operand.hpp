// Operands of any integer type, as a sign and a magnitude.
#pragma once

#include <warpmod/detail/word.hpp>
#include <warpmod/division/index52.hpp>

namespace warpmod::detail {

template <class Magnitude>
struct signed_magnitude {
  bool negative;
  Magnitude magnitude;
};

/// Whether X is a bool, a character or an enumeration, which arithmetic takes as an integer.
template <class X, class = int>
inline constexpr bool promotes = false;
template <class X>
inline constexpr bool
    promotes<X, when<!__is_class(X) && !is_integer<X> && is_integer<decltype(+X{})>>> = true;

template <class X>
WARPMOD_HD constexpr auto promoted(X x) noexcept {
  if constexpr (promotes<X>) {
    return +x;
  } else {
    return x;
  }
}

/// What an operator takes beside a residue. A float gets as far as the error that names it.
template <class X>
inline constexpr bool is_number = is_any_integer<X> || is_index<X> || promotes<X> || is_floating<X>;

/// Splits any integer of up to 128 bits: a built-in one, an index, a uint128 or an int128.
template <class X>
WARPMOD_HD constexpr auto split_sign(X x) noexcept {
  if constexpr (is_same<X, index52>) {
    return signed_magnitude<index52>{false, x};
  } else if constexpr (is_index<X> || promotes<X>) {
    return split_sign(+x);
  } else {
    static_assert(is_any_integer<X>, "warpmod: expected an integer of up to 128 bits");
    return signed_magnitude<word_t<X>>{is_negative(x), magnitude(x)};
  }
}

/// -r modulo m if `negative`, and otherwise r. For r < m.
template <class Word>
WARPMOD_HD constexpr Word with_sign_mod(bool negative, Word r, Word m) noexcept {
  return negative && r != 0 ? m - r : r;
}

}  // namespace warpmod::detail
