// Sums and differences of reduced words.
#pragma once

#include <warpmod/detail/word.hpp>

namespace warpmod::detail {

/// From [-m, m), in two's complement, to [0, m). For m <= 2^(W-1).
WARPMOD_HD constexpr uint32_t raise_once(uint32_t x, uint32_t m) noexcept {
  return lesser(x, x + m);  // One instruction on sm_90.
}
WARPMOD_HD constexpr uint64_t raise_once(uint64_t x, uint64_t m) noexcept {
  return add_if(top_bit(x), x, m);
}

/// From [0, 2m) to [0, m). For m <= 2^(W-1).
WARPMOD_HD constexpr uint32_t lower_once(uint32_t x, uint32_t m) noexcept {
  return lesser(x, x - m);
}
WARPMOD_HD constexpr uint64_t lower_once(uint64_t x, uint64_t m) noexcept {
  if (on_host) return raise_once(x - m, m);
  return top_bit(x - m) ? x : x - m;
}

/// From [0, From * m) to [0, To * m), by one conditional subtraction for each halving of the bound.
template <int From, int To, class Word>
WARPMOD_HD constexpr Word lower_to(Word x, [[maybe_unused]] Word m) noexcept {
  if constexpr (From <= To) {
    return x;
  } else {
    constexpr int half = (From + 1) / 2;
    return lower_to<half, To>(lower_once(x, half * m), m);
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
