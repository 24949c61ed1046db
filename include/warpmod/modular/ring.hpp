// Algorithms over any ring.
//
// A ring has the types `word` and `element`, and these members:
//     modulus()
//     from(x)  to(a)                 any integer to an element, and back to a word in [0, m)
//     add(a, b)  sub(a, b)  mul(a, b)
//     assume_reduced(raw)  raw(a)    data that is already in the ring's form, at no cost
// `from` and `mul` take a method's tag as a last argument.
#pragma once

#include <warpmod/method.hpp>
#include <warpmod/modular/detail/power.hpp>
#include <warpmod/modular/residue.hpp>

namespace warpmod {

template <class Ring>
using element_t = typename Ring::element;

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
template <class Ring, class Count, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr element_t<Ring> dot(const Ring& ring, const element_t<Ring>* a,
                                                       const element_t<Ring>* b, Count count,
                                                       Method method = {}) noexcept {
  const uint64_t length = detail::checked_count(count);
  element_t<Ring> sum{};
  for (uint64_t i = 0; i < length; ++i) sum = ring.add(sum, ring.mul(a[i], b[i], method));
  return sum;
}

}  // namespace warpmod
