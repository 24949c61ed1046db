// Algorithms over any ring.
//
// A ring has the types `word` and `element`, and these members:
//     modulus()
//     from(x)  to(a)                 any integer to an element, and back to a word in [0, m)
//     add(a, b)  sub(a, b)  mul(a, b)
//     assume_reduced(word)  raw(a)   data that is already in the ring's form, at no cost
// `from` and `mul` take a method's tag as a last argument.
#pragma once

#include <warpmod/detail/estimate.hpp>
#include <warpmod/detail/require.hpp>
#include <warpmod/method.hpp>
#include <warpmod/modular/residue.hpp>

namespace warpmod {

template <class Ring>
using element_t = typename Ring::element;

namespace detail {

/// Gives a ring `assume_reduced` and `raw`.
template <class Word, class Form>
struct with_elements {
  using element = residue<Word, Form>;

  [[nodiscard]] WARPMOD_HD static constexpr element assume_reduced(Word raw) noexcept {
    return element::assume_reduced(raw);
  }
  [[nodiscard]] WARPMOD_HD static constexpr Word raw(element a) noexcept { return a.raw(); }
};

/// x^exponent, given the ring's 1. A CPU waits on the chain of squares, and overlaps the other
/// products with it.
template <class Ring, class Word, class Method, when<is_for_cpu<Method>> = 0>
WARPMOD_HD constexpr element_t<Ring> power(const Ring& ring, element_t<Ring> one, element_t<Ring> x,
                                           Word exponent, Method method) noexcept {
  element_t<Ring> result = one;
  for (; exponent != 0; exponent >>= 1, x = ring.mul(x, x, method)) {
    const element_t<Ring> factors[] = {one, x};  // A look-up cannot be mispredicted.
    result = ring.mul(result, factors[exponent & 1], method);
  }
  return result;
}

/// The same, two bits at a time: on a GPU, lanes with different exponents
/// would otherwise pay for a product at every bit.
template <class Ring, class Word, class Method, when<!is_for_cpu<Method>> = 0>
WARPMOD_HD constexpr element_t<Ring> power(const Ring& ring, element_t<Ring> one, element_t<Ring> x,
                                           Word exponent, Method method) noexcept {
  const element_t<Ring> square = ring.mul(x, x, method);
  const element_t<Ring> cube = ring.mul(square, x, method);
  const auto pick = [&](Word digits) {
    const auto top = static_cast<uint32_t>(digits >> (bits_of<Word> - 32));
    const element_t<Ring> small = (top & 0x40000000U) != 0 ? x : one;
    const element_t<Ring> large = (top & 0x40000000U) != 0 ? cube : square;
    return (top & 0x80000000U) != 0 ? large : small;
  };
  int left = (bit_width(exponent | 1U) - 1) / 2;
  exponent <<= bits_of<Word> - 2 - 2 * left;
  element_t<Ring> result = pick(exponent);
  WARPMOD_NO_UNROLL
  for (; left > 0; --left) {
    exponent <<= 2;
    result = ring.mul(result, result, method);
    result = ring.mul(ring.mul(result, result, method), pick(exponent), method);
  }
  return result;
}

template <class Ring, class Exponent, class Method>
WARPMOD_HD constexpr element_t<Ring> checked_power(const Ring& ring, element_t<Ring> x,
                                                   Exponent exponent, Method method) noexcept {
  static_assert(is_integer<Exponent>, "warpmod: an exponent must be an 8 to 64-bit integer");
  require(!is_negative(exponent), WARPMOD_CAUSE("the exponent is negative"));
  return power(ring, ring.from(1U, method), x, to_word(exponent), method);
}

}  // namespace detail

/// x^exponent, with x^0 = 1. A negative exponent stops the program. A ring of plain integers has
/// its own overload, which converts nothing.
template <class Ring, class Exponent, class Method = automatic_t,
          detail::when<!detail::is_integer<element_t<Ring>>> = 0>
[[nodiscard]] WARPMOD_HD constexpr element_t<Ring> pow(const Ring& ring, element_t<Ring> x,
                                                       Exponent exponent,
                                                       Method method = {}) noexcept {
  return detail::checked_power(ring, x, exponent, method);
}

/// The sum of a[i] * b[i]. For plain integers, fast_modulus::dot is faster.
template <class Ring, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr element_t<Ring> dot(const Ring& ring, const element_t<Ring>* a,
                                                       const element_t<Ring>* b, uint64_t count,
                                                       Method method = {}) noexcept {
  element_t<Ring> sum{};
  for (uint64_t i = 0; i < count; ++i) sum = ring.add(sum, ring.mul(a[i], b[i], method));
  return sum;
}

}  // namespace warpmod
