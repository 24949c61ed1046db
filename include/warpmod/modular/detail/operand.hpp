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
  if constexpr (is_same<X, uint128>) {
    return signed_magnitude<uint128>{false, x};
  } else if constexpr (is_same<X, int128>) {
    const uint128 bits{x.low, static_cast<uint64_t>(x.high)};
    return signed_magnitude<uint128>{x.high < 0, x.high < 0 ? uint128{} - bits : bits};
  } else if constexpr (is_same<X, index52>) {
    return signed_magnitude<index52>{false, x};
  } else if constexpr (is_index<X>) {
    return split_sign(+x);
  } else if constexpr (bits_of<X> == 128) {  // The compiler's own type, where it has one.
    constexpr bool has_sign = X{0} - 1 < 1;
    using wide = choose_t<has_sign, int128, uint128>;
    return split_sign(wide{static_cast<uint64_t>(x), static_cast<decltype(wide::high)>(x >> 64)});
  } else {
    static_assert(is_integer<X>, "warpmod: expected an integer of up to 128 bits");
    return signed_magnitude<word_t<X>>{is_negative(x), magnitude(x)};
  }
}

/// -r modulo m if `negative`, and otherwise r. For r < m.
template <class Word>
WARPMOD_HD constexpr Word with_sign_mod(bool negative, Word r, Word m) noexcept {
  return negative && r != 0 ? m - r : r;
}

}  // namespace warpmod::detail
