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

/// Splits any integer of up to 128 bits: a built-in one, an index, a uint128 or an int128.
template <class X>
WARPMOD_HD constexpr auto split_sign(X x) noexcept {
  if constexpr (is_same<X, index52>) {
    return signed_magnitude<index52>{false, x};
  } else if constexpr (is_index<X>) {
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
