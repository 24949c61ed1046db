// Powers in any ring.
#pragma once

#include <warpmod/detail/estimate.hpp>
#include <warpmod/detail/require.hpp>
#include <warpmod/modular/detail/operand.hpp>

namespace warpmod::detail {

/// x^exponent, given the ring's 1. A CPU waits on the chain of squares, and overlaps the other
/// products with it.
template <class Ring, class Element, class Word, class Method, when<is_for_cpu<Method>> = 0>
WARPMOD_HD constexpr Element power(const Ring& ring, Element one, Element x, Word exponent,
                                   Method method) noexcept {
  Element result = one;
  for (; exponent != 0; exponent >>= 1, x = ring.mul(x, x, method)) {
    const Element factors[] = {one, x};  // A look-up cannot be mispredicted.
    result = ring.mul(result, factors[exponent & 1], method);
  }
  return result;
}

/// The same, by digits of two bits, from the top. On a GPU, lanes with different exponents would
/// otherwise pay for a product at every bit.
template <class Ring, class Element, class Word, class Method, when<!is_for_cpu<Method>> = 0>
WARPMOD_HD constexpr Element power(const Ring& ring, Element one, Element x, Word exponent,
                                   Method method) noexcept {
  const Element square = ring.mul(x, x, method);
  const Element cube = ring.mul(square, x, method);
  const auto power_of_top_digit = [&](Word digits) {
    const auto top = static_cast<uint32_t>(digits >> (bits_of<Word> - 32));
    const Element if_0_or_1 = (top & 0x40000000U) != 0 ? x : one;
    const Element if_2_or_3 = (top & 0x40000000U) != 0 ? cube : square;
    return (top & 0x80000000U) != 0 ? if_2_or_3 : if_0_or_1;
  };
  // Shift the leading digit to the top of the word.
  int digits_left = (bit_width(exponent | 1U) - 1) / 2;
  exponent <<= bits_of<Word> - 2 - 2 * digits_left;
  Element result = power_of_top_digit(exponent);
  WARPMOD_NO_UNROLL
  for (; digits_left > 0; --digits_left) {
    exponent <<= 2;
    result = ring.mul(result, result, method);
    result = ring.mul(ring.mul(result, result, method), power_of_top_digit(exponent), method);
  }
  return result;
}

template <class Ring, class Element, class Exponent, class Method>
WARPMOD_HD constexpr Element checked_power(const Ring& ring, Element x, Exponent exponent,
                                           Method method) noexcept {
  static_assert(is_any_integer<Exponent> || promotes<Exponent>,
                "warpmod: an exponent must be an 8 to 128-bit integer");
  const auto whole = promoted(exponent);
  require(!is_negative(whole), WARPMOD_CAUSE("the exponent is negative"));
  const Element one = ring.from(1U, method);
  const auto bits = to_word(whole);
  if constexpr (is_128<Exponent>) {
    const Element low = power(ring, one, x, bits.low, method);
    if (bits.high == 0) return low;
    Element high = power(ring, one, x, bits.high, method);
    WARPMOD_NO_UNROLL
    for (int i = 0; i < 64; ++i) high = ring.mul(high, high, method);
    return ring.mul(high, low, method);
  } else {
    return power(ring, one, x, bits, method);
  }
}

/// From a plain word to a plain word, in any ring. NVRTC before 13.5 takes no generic lambda.
template <class Word, class Exponent, class Method>
struct word_power {
  Word base;
  Exponent exponent;
  Method method;

  template <class Ring>
  WARPMOD_HD constexpr Word operator()(const Ring& ring) const noexcept {
    return ring.to(checked_power(ring, ring.from(base, method), exponent, method));
  }
};

}  // namespace warpmod::detail
