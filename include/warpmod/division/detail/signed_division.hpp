// The types and the signs of a division, around its unsigned core.
#pragma once

#include <warpmod/division/detail/unsigned_division.hpp>

namespace warpmod::detail {

template <class N, class T>
struct division_types {
  static_assert(is_integer<N>, "warpmod: a dividend must be an 8 to 64-bit integer or an index52");
  using common = common_t<N, T>;
  static_assert(!is_signed<T> || is_signed<common>,
                "warpmod: no common type holds this unsigned dividend over a negative divisor; "
                "make both signed or both unsigned");
  /// A negative dividend keeps its sign even over an unsigned divisor.
  using quotient = choose_t<is_signed<N> && !is_signed<common>, signed_word_t<common>, common>;
};

/// A signed divisor could make the quotient negative, which only int64_t can hold.
template <class T>
struct division_types<index52, T> {
  using common = choose_t<is_signed<T>, int64_t, index52>;
  using quotient = common;
};

template <class N, class T>
using quotient_t = typename division_types<N, T>::quotient;

/// The low bits of `word`, as an integer or an index52.
template <class T, class Word>
WARPMOD_HD constexpr T from_word(Word word) noexcept {
  if constexpr (is_same<T, index52>) {
    return index52::unchecked(word);
  } else {
    return static_cast<T>(kept_wide<T>(word));
  }
}

/// -x if `negative`, and otherwise x.
template <class Word>
WARPMOD_HD constexpr Word with_sign(bool negative, Word x) noexcept {
  return negative ? 0 - x : x;
}

/// The quotient modulo 2^32, where `sign` is the divisor's.
template <class State, class Method>
WARPMOD_HD constexpr uint32_t signed_quotient(int32_t n, int32_t sign, const State& d,
                                              Method /*method*/) noexcept {
  if constexpr (Method::uses_fp64) {
    // 1. A double is a sign and a magnitude, so the count |n| can carry the quotient's sign.
    // 2. The product rounds toward zero, as the quotient does.
    // 3. Adding 2^32 leaves the quotient in the low word, in two's complement.
    const uint32_t sign_bit = static_cast<uint32_t>(n ^ sign) & 0x80000000U;
    const f64 quotient = count_quotient(f64{join(sign_bit, magnitude(n))}, d);
    return low_half(add(quotient, count(uint64_t{1} << 32)).bits);
  } else {
    return divide_by_multiply(magnitude(n), d).first * static_cast<uint32_t>(n < 0 ? -sign : sign);
  }
}

}  // namespace warpmod::detail
