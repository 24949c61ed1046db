// Montgomery's reduction, for an odd m and its `inverse` modulo 2^W.
#pragma once

#include <warpmod/detail/f64.hpp>
#include <warpmod/detail/signed_product.hpp>
#include <warpmod/modular/detail/addition.hpp>

namespace warpmod::detail {

/// The high word of the multiple of m whose low word is `low`. It is below m.
///
/// With 32 bits, FP64 takes this product off the integer multiplier, which is what limits the rate.
/// m / 2^32 is a double, so a subnormal times it truncates to the exact high word.
template <class Word, class Method>
WARPMOD_HD constexpr Word matching_multiple(Word low, Word m, Word inverse,
                                            Method /*method*/) noexcept {
  const Word q = low * inverse;
  if constexpr (Method::uses_fp64 && is_narrow<Word>) {
    return low_half(floor_product(subnormal(q), scale(convert(m), -32)).bits);
  } else {
    return mul_high_given_low(q, m, low);
  }
}

/// x / 2^W modulo m, in [0, m), for an x whose high word is below m. The multiple of m with the
/// same low word is subtracted, not added, so nothing overflows even when m has its top bit set.
template <class Word, class Method>
WARPMOD_HD constexpr Word over_radix(double_word_t<Word> x, Word m, Word inverse,
                                     Method method) noexcept {
  return sub_mod(high_half(x), matching_multiple(low_half(x), m, inverse, method), m);
}

/// x / 2^32 modulo m < 2^31, where x and the result have signs. The multiplier of m has a sign too,
/// so the result is within m/2 of x / 2^32.
WARPMOD_HD constexpr uint32_t signed_over_radix(uint64_t x, uint32_t m, uint32_t inverse) noexcept {
  return signed_mad_high(low_half(x) * inverse, 0 - m, x);
}

}  // namespace warpmod::detail
