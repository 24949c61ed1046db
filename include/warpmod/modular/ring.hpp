// What a ring is, and the algorithms over any ring.
//
// A ring has a type `element`, which is trivially copyable and is 0 when value-initialised. It need
// not be a word. Products commute. A ring of your own derives from ring_base, and has these
// members:
//
//     from(x, method)                an integer to an element
//     add(a, b)  sub(a, b)
//     mul(a, b, method)
//
// Each `method` is a tag, and may be left out. ring_base adds these, which every ring has:
//
//     neg(a)  equal(a, b)  square(a, method)
//     prepare(b)                     the fastest form of b as the second operand of `mul`
//     inverse(a, method)             an inverse_result
//
// That is all that `pow`, `dot`, the batch inverses and the operators of in_ring need. Our rings of
// integers also have the type `word`, and these:
//
//     modulus()
//     to(a)                          an element to a word in [0, m)
//     assume_reduced(raw)  raw(a)    data that is already in the ring's form, at no cost
//     from_products(sum, method)     for an accumulator; most have it
#pragma once

#include <warpmod/method.hpp>
#include <warpmod/modular/detail/dot_product.hpp>
#include <warpmod/modular/detail/power.hpp>
#include <warpmod/modular/inverse_result.hpp>
#include <warpmod/modular/residue.hpp>
#include <warpmod/modular/strided.hpp>

namespace warpmod {

/// The type of a ring's elements.
template <class Ring>
using element_t = typename Ring::element;

/// The type of a ring's prepared factors.
template <class Ring>
using prepared_t = typename Ring::prepared;

/// x^exponent, with x^0 = 1. A negative exponent stops the program.
template <class Ring, class Exponent, class Method = automatic_t,
          detail::when<!detail::has_integer_operands<Ring>> = 0>
[[nodiscard]] WARPMOD_HD constexpr element_t<Ring> pow(const Ring& ring, element_t<Ring> x,
                                                       Exponent exponent,
                                                       Method method = {}) noexcept {
  return detail::checked_power(ring, x, exponent, method);
}

/// The same for a fast_modulus or a prime_field, where the base may be any integer.
template <class Ring, class X, class Exponent, class Method = automatic_t,
          detail::when<detail::has_integer_operands<Ring>> = 0>
[[nodiscard]] WARPMOD_HD constexpr auto pow(const Ring& m, X x, Exponent exponent,
                                            Method method = {}) noexcept {
  return m.pow(x, exponent, method);
}

/// The sum of a[i] * b[i]. Each operand is a pointer to elements, a `strided` one, or anything else
/// with `[]`. A ring that has `from_products` reduces only once, at the end.
template <class Ring, class A, class B, class Count, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr element_t<Ring> dot(const Ring& ring, const A& a, const B& b,
                                                       Count count, Method method = {}) noexcept {
  detail::checked_count(count);
  return detail::dot_product(ring, a, b, +count, method);
}

/// The base of a ring of your own, whose type is Ring. A member of Ring replaces the one here.
template <class Ring, class Element>
struct ring_base {
  using element = Element;   ///< Trivially copyable, and 0 when value-initialised.
  using prepared = Element;  ///< What `prepare` returns.

  /// -a.
  [[nodiscard]] WARPMOD_HD constexpr element neg(element a) const noexcept {
    return ring().sub(element{}, a);
  }

  /// a == b.
  [[nodiscard]] WARPMOD_HD static constexpr bool equal(element a, element b) noexcept {
    return a == b;
  }

  /// a * a.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element square(element a, Method method = {}) const noexcept {
    return ring().mul(a, a, method);
  }

  /// b itself.
  [[nodiscard]] WARPMOD_HD static constexpr prepared prepare(element b) noexcept { return b; }

  /// The x with a * x = 1, as a power. It needs `units()` in Ring: how many elements have an
  /// inverse. In a field, that is all but 0.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr inverse_result<element> inverse(
      element a, Method method = {}) const noexcept {
    const element x = detail::checked_power(ring(), a, ring().units() - 1, method);
    const bool exists = ring().equal(ring().mul(a, x, method), ring().from(1U, method));
    return {exists ? x : element{}, exists};
  }

 private:
  [[nodiscard]] WARPMOD_HD constexpr const Ring& ring() const noexcept {
    return static_cast<const Ring&>(*this);
  }
};

}  // namespace warpmod
