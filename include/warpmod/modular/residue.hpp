// Values that are known to be reduced, and the additions that keep them so.
#pragma once

#include <warpmod/detail/word.hpp>
#include <warpmod/division/index52.hpp>

namespace warpmod {

/// An element of a ring: one word in that ring's form. `Form` keeps the forms from mixing. The
/// default is 0.
template <class Word, class Form>
class residue {
 public:
  constexpr residue() noexcept = default;

  /// Takes a word that is already in this form, with no check.
  [[nodiscard]] WARPMOD_HD static constexpr residue assume_reduced(Word word) noexcept {
    residue x;
    x.word_ = word;
    return x;
  }

  /// The word as it is stored.
  [[nodiscard]] WARPMOD_HD constexpr Word raw() const noexcept { return word_; }

 private:
  Word word_ = 0;
};

namespace detail {

/// From [-m, m), in two's complement, to [0, m). For m <= 2^(W-1).
template <class Word>
WARPMOD_HD constexpr Word raise_once(Word x, Word m) noexcept {
  if constexpr (sizeof(Word) == 4) {
    return lesser(x, x + m);  // One instruction on sm_90.
  } else {
    return add_if(top_bit(x), x, m);
  }
}

/// From [0, 2m) to [0, m). For m <= 2^(W-1).
template <class Word>
WARPMOD_HD constexpr Word lower_once(Word x, Word m) noexcept {
  if constexpr (sizeof(Word) == 4) {
    return lesser(x, x - m);
  } else {
    return on_host ? raise_once(x - m, m) : top_bit(x - m) ? x : x - m;
  }
}

/// a - b modulo any m, for a < m and b <= m.
template <class Word>
WARPMOD_HD constexpr Word sub_mod(Word a, Word b, Word m) noexcept {
  return add_if(a < b, a - b, m);
}

/// a + b modulo any m, for a, b < m. The sum itself could overflow.
template <class Word>
WARPMOD_HD constexpr Word add_mod(Word a, Word b, Word m) noexcept {
  return sub_mod(a, m - b, m);
}

template <class X>
inline constexpr bool is_double_word = sizeof(X) == 16;

template <class Magnitude>
struct signed_magnitude {
  bool negative;
  Magnitude magnitude;
};

/// Splits any integer of up to 128 bits: a built-in one, an index52, a uint128 or an int128.
template <class X>
WARPMOD_HD constexpr auto split_sign(X x) noexcept {
  if constexpr (is_same<X, uint128>) {
    return signed_magnitude<uint128>{false, x};
  } else if constexpr (is_same<X, int128>) {
    const uint128 bits{x.low, static_cast<uint64_t>(x.high)};
    return signed_magnitude<uint128>{x.high < 0, x.high < 0 ? uint128{} - bits : bits};
  } else if constexpr (is_same<X, index52>) {
    return signed_magnitude<index52>{false, x};
  } else if constexpr (is_double_word<X>) {
    using wide = choose_t<(X{0} - 1 < 1), int128, uint128>;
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

}  // namespace detail
}  // namespace warpmod
