// Sums and differences of reduced words.
#pragma once

#include <warpmod/detail/word.hpp>

namespace warpmod::detail {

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

}  // namespace warpmod::detail
