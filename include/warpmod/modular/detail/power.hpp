// Powers in any ring.
#pragma once

#include <warpmod/detail/estimate.hpp>
#include <warpmod/detail/require.hpp>
#include <warpmod/method.hpp>
#include <warpmod/modular/detail/operand.hpp>

namespace warpmod::detail {

template <class Ring, class Element, class = void>
inline constexpr bool has_square = false;
template <class Ring, class Element>
inline constexpr bool
    has_square<Ring, Element, decltype(void(some<Ring>().square(Element{}, integer_t{})))> = true;

/// x * x, by a ring's or a form's own `square` if it has one.
template <class Ring, class Element, class Method>
WARPMOD_HD constexpr Element square_in(const Ring& ring, Element x, Method method) noexcept {
  if constexpr (has_square<Ring, Element>) {
    return ring.square(x, method);
  } else {
    return ring.mul(x, x, method);
  }
}

/// 2^exponent, where multiplying by the base is an addition.
template <class Ring, class Word, class Method>
WARPMOD_HD constexpr auto two_to_the(const Ring& ring, Word exponent, Method method) noexcept {
  auto x = ring.from(exponent == 0 ? 1U : 2U, method);
  for (int bit = bit_width(exponent) - 2; bit >= 0; --bit) {
    x = square_in(ring, x, method);
    x = (exponent >> bit & 1) != 0 ? ring.add(x, x) : x;
  }
  return x;
}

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

/// table[digit], by selections, since registers have no indices. The digit's top bit is `mask`.
template <int Size, class Element>
WARPMOD_HD constexpr Element pick(const Element* table, uint32_t digits, uint32_t mask) noexcept {
  if constexpr (Size == 1) {
    return table[0];
  } else {
    const Element low = pick<Size / 2>(table, digits, mask / 2);
    const Element high = pick<Size / 2>(table + Size / 2, digits, mask / 2);
    return (digits & mask) != 0 ? high : low;
  }
}

/// The same, by digits of a few bits, from the top. On a GPU, lanes with different exponents would
/// otherwise pay for a product at every bit.
template <class Ring, class Element, class Word, class Method, when<!is_for_cpu<Method>> = 0>
WARPMOD_HD constexpr Element power(const Ring& ring, Element one, Element x, Word exponent,
                                   Method method) noexcept {
  constexpr int bits = is_wide<Word> && sizeof(Element) <= 8 ? 3 : 2;
  Element table[1 << bits]{one, x};
  WARPMOD_UNROLL
  for (int i = 2; i < 1 << bits; ++i) {
    table[i] =
        i % 2 == 0 ? square_in(ring, table[i / 2], method) : ring.mul(table[i - 1], x, method);
  }
  int digits_left = (bit_width(exponent | 1U) - 1) / bits;
  Element result = pick<1 << bits>(table, static_cast<uint32_t>(exponent >> digits_left * bits),
                                   1U << (bits - 1));
  // The other digits go to the top of the word. `take` uses the one that is i from there.
  exponent = exponent << 1 << (bits_of<Word> - 1 - digits_left * bits);
  const auto take = [&](int i) {
    WARPMOD_UNROLL
    for (int k = 0; k < bits; ++k) result = square_in(ring, result, method);
    const auto top = static_cast<uint32_t>(exponent >> (bits_of<Word> - 32));
    result = ring.mul(result, pick<1 << bits>(table, top, 0x80000000U >> i * bits), method);
  };
  // The loop's own steps count beside the products of 32-bit words, so a turn takes three digits.
  if constexpr (sizeof(Element) == 4 && bits == 2) {
    WARPMOD_NO_UNROLL
    for (; digits_left >= 3; digits_left -= 3, exponent <<= 3 * bits) take(0), take(1), take(2);
  }
  WARPMOD_NO_UNROLL
  for (; digits_left > 0; --digits_left, exponent <<= bits) take(0);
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

/// x^exponent modulo 2^twos, in the low bits of the result. After `twos` squarings, x is 0 or 1.
template <class Word>
WARPMOD_HD constexpr Word power_of_low_bits(Word x, uint128 exponent, int twos) noexcept {
  Word result = 1;
  uint64_t bits = exponent.low;
  WARPMOD_NO_UNROLL
  for (int i = 0; i < twos; ++i, bits >>= 1, x *= x) result *= bits % 2 == 1 ? x : 1;
  return (bits | exponent.high) != 0 ? result * x : result;
}

/// base^exponent modulo m, given that power in a ring modulo m or modulo its odd part.
template <class Ring, class Element, class Word>
WARPMOD_HD constexpr Word whole_power(const Ring& ring, Element power, Word base,
                                      uint128 exponent) noexcept {
  const Word r = ring.to(power);
  const auto& m = ring.state();
  if (ring.modulus() == m.modulus) return r;
  // Add the multiple of the odd part that makes the low bits right too.
  const Word radix = m.modulus & (0 - m.modulus);
  const Word low = power_of_low_bits(base, exponent, bit_width(radix) - 1);
  return r + ring.modulus() * ((low - r) * m.inverse & (radix - 1));
}

/// From a plain word to a plain word, in any ring. NVRTC before 13.5 takes no generic lambda.
template <class Word, class Exponent, class Method>
struct word_power {
  Word base;
  Exponent exponent;
  Method method;

  template <class Ring>
  WARPMOD_HD constexpr Word operator()(const Ring& ring) const noexcept {
    return whole_power(ring, checked_power(ring, ring.from(base, method), exponent, method), base,
                       resize<uint128>(to_word(promoted(exponent))));
  }
};

}  // namespace warpmod::detail
