// Algorithms over any ring.
//
// A ring has the types `word` and `element`, and these members:
//
//     modulus()
//     from(x)  to(a)                 any integer to an element, and back to a word in [0, m)
//     add(a, b)  sub(a, b)  mul(a, b)  neg(a)
//     equal(a, b)                    whether two elements stand for the same residue
//     inverse(a)                     an inverse_result
//     assume_reduced(raw)  raw(a)    data that is already in the ring's form, at no cost
//
// A ring's form is the way that it stores an element. `from`, `mul` and `inverse` take a method's
// tag as a last argument. Most rings also have `from_products(sum)`, for an accumulator.
#pragma once

#include <warpmod/method.hpp>
#include <warpmod/modular/detail/dot_product.hpp>
#include <warpmod/modular/detail/power.hpp>
#include <warpmod/modular/residue.hpp>
#include <warpmod/modular/strided.hpp>

namespace warpmod {

/// The type of a ring's elements.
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

/// The sum of a[i] * b[i]. Each operand is a pointer to elements, a `strided` one, or anything else
/// with `[]`. A ring that has `from_products` reduces only once, at the end.
template <class Ring, class A, class B, class Count, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr element_t<Ring> dot(const Ring& ring, const A& a, const B& b,
                                                       Count count, Method method = {}) noexcept {
  detail::checked_count(count);
  return detail::dot_product(ring, a, b, +count, method);
}

}  // namespace warpmod
