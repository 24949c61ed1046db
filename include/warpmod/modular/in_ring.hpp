#pragma once

#include <warpmod/modular/ring.hpp>

namespace warpmod {

/// An element together with its ring, so that it has operators. The ring must outlive it.
///
///     const in_ring x(ring, 5);
///     return (x * x - 3 * x + 1).pow(e).value();
template <class Ring>
class in_ring {
 public:
  /// From any integer.
  template <class X>
  WARPMOD_HD constexpr in_ring(const Ring& ring, X x) noexcept : ring_(&ring), element_(lift(x)) {}
  /// A temporary ring would not outlive its element.
  template <class X>
  in_ring(const Ring&& ring, X x) = delete;

  /// The element, without its ring.
  [[nodiscard]] WARPMOD_HD constexpr element_t<Ring> element() const noexcept { return element_; }

  /// In [0, m).
  [[nodiscard]] WARPMOD_HD constexpr auto value() const noexcept { return ring_->to(element_); }

  /// This to a power, with x^0 = 1. A negative exponent stops the program.
  template <class Exponent>
  [[nodiscard]] WARPMOD_HD constexpr in_ring pow(Exponent exponent) const noexcept {
    return with(detail::checked_power(*ring_, element_, exponent, automatic));
  }

  /// The x with *this * x = 1. If there is none it is 0, which is an inverse only modulo 1.
  [[nodiscard]] WARPMOD_HD constexpr in_ring inverse() const noexcept {
    return with(ring_->inverse(element_).value);
  }

  /// @name Operators
  /// @{

  /// Modulo m. A second operand is an in_ring with the same modulus, an element or any integer.
  WARPMOD_HD constexpr in_ring operator-() const noexcept { return 0U - *this; }

  template <class X>
  WARPMOD_HD constexpr in_ring operator+(X x) const noexcept {
    return with(ring_->add(element_, lift(x)));
  }
  template <class X>
  WARPMOD_HD constexpr in_ring operator-(X x) const noexcept {
    return with(ring_->sub(element_, lift(x)));
  }
  template <class X>
  WARPMOD_HD constexpr in_ring operator*(X x) const noexcept {
    return with(ring_->mul(element_, lift(x)));
  }
  template <class X>
  WARPMOD_HD constexpr in_ring& operator+=(X x) noexcept {
    return *this = *this + x;
  }
  template <class X>
  WARPMOD_HD constexpr in_ring& operator-=(X x) noexcept {
    return *this = *this - x;
  }
  template <class X>
  WARPMOD_HD constexpr in_ring& operator*=(X x) noexcept {
    return *this = *this * x;
  }
  template <class X>
  WARPMOD_HD constexpr bool operator==(X x) const noexcept {
    return value() == ring_->to(lift(x));
  }
  template <class X>
  WARPMOD_HD constexpr bool operator!=(X x) const noexcept {
    return !(*this == x);
  }

  template <class X, detail::when<detail::is_integer<X>> = 0>
  friend WARPMOD_HD constexpr in_ring operator+(X x, in_ring a) noexcept {
    return a + x;
  }
  template <class X, detail::when<detail::is_integer<X>> = 0>
  friend WARPMOD_HD constexpr in_ring operator-(X x, in_ring a) noexcept {
    return a.with(a.lift(x)) - a;
  }
  template <class X, detail::when<detail::is_integer<X>> = 0>
  friend WARPMOD_HD constexpr in_ring operator*(X x, in_ring a) noexcept {
    return a * x;
  }
  /// @}

 private:
  template <class X>
  [[nodiscard]] WARPMOD_HD constexpr element_t<Ring> lift(X x) const noexcept {
    if constexpr (detail::is_same<X, in_ring>) {
      detail::require(x.ring_->modulus() == ring_->modulus(), WARPMOD_CAUSE("the moduli differ"));
      return x.element_;
    } else if constexpr (detail::is_same<X, element_t<Ring>> && !detail::is_integer<X>) {
      return x;
    } else {
      return ring_->from(x);
    }
  }

  [[nodiscard]] WARPMOD_HD constexpr in_ring with(element_t<Ring> element) const noexcept {
    in_ring result = *this;
    result.element_ = element;
    return result;
  }

  const Ring* ring_;
  element_t<Ring> element_;
};

}  // namespace warpmod
