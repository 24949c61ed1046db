#pragma once

#include <warpmod/modular/detail/operators.hpp>

namespace warpmod {
namespace detail {

template <class Ring, class X>
inline constexpr bool is_operand_in = is_number<X> || is_same<X, element_t<Ring>>;

/// Whether one of A and B is a Value, and the other is an element of its ring or an integer.
template <class Ring, class Value, class A, class B>
inline constexpr bool are_mixed =
    is_same<A, Value> ? is_operand_in<Ring, B> : is_same<B, Value> && is_operand_in<Ring, A>;

}  // namespace detail

/// An element together with its ring, so that it has operators. The ring must outlive it.
///
///     const in_ring x(ring, 5);
///     return (x * x - 3 * x + 1).pow(e).value();
///
/// The other operand is an in_ring with the same modulus, an element or any integer.
template <class Ring>
class in_ring : public detail::ring_operators<in_ring<Ring>> {
 public:
  /// From an element or any integer.
  template <class X>
  WARPMOD_HD constexpr in_ring(const Ring& ring, X x) noexcept : ring_(&ring), element_(lift(x)) {}
  /// A temporary ring would not outlive its element.
  template <class X>
  in_ring(const Ring&& ring, X x) = delete;

  /// The element, without its ring.
  [[nodiscard]] WARPMOD_HD constexpr element_t<Ring> element() const noexcept { return element_; }

  /// In [0, m), for a ring that has `to`.
  [[nodiscard]] WARPMOD_HD constexpr auto value() const noexcept { return ring_->to(element_); }

  /// @cond
  // From a macro, these would make NVRTC 12.0 drop a program's debug information.
  template <class A, class B, detail::when<detail::are_mixed<Ring, in_ring, A, B>> = 0>
  friend WARPMOD_HD constexpr auto operator+(A a, B b) noexcept {
    return beside(a, b) + beside(b, a);
  }
  template <class A, class B, detail::when<detail::are_mixed<Ring, in_ring, A, B>> = 0>
  friend WARPMOD_HD constexpr auto operator-(A a, B b) noexcept {
    return beside(a, b) - beside(b, a);
  }
  template <class A, class B, detail::when<detail::are_mixed<Ring, in_ring, A, B>> = 0>
  friend WARPMOD_HD constexpr auto operator*(A a, B b) noexcept {
    return beside(a, b) * beside(b, a);
  }
  template <class A, class B, detail::when<detail::are_mixed<Ring, in_ring, A, B>> = 0>
  friend WARPMOD_HD constexpr auto operator/(A a, B b) noexcept {
    return beside(a, b) / beside(b, a);
  }
  template <class A, class B, detail::when<detail::are_mixed<Ring, in_ring, A, B>> = 0>
  friend WARPMOD_HD constexpr auto operator==(A a, B b) noexcept {
    return beside(a, b) == beside(b, a);
  }
  template <class A, class B, detail::when<detail::are_mixed<Ring, in_ring, A, B>> = 0>
  friend WARPMOD_HD constexpr auto operator!=(A a, B b) noexcept {
    return beside(a, b) != beside(b, a);
  }
  /// @endcond

 private:
  friend detail::ring_operators<in_ring>;

  /// x as an in_ring, where either it or `other` is one.
  template <class X, class Other>
  WARPMOD_HD static constexpr in_ring beside(X x, [[maybe_unused]] Other other) noexcept {
    if constexpr (detail::is_same<X, in_ring>) {
      return x;
    } else {
      return in_ring(*other.ring_, x);
    }
  }

  [[nodiscard]] WARPMOD_HD constexpr const Ring& its_ring() const noexcept { return *ring_; }

  template <class X>
  [[nodiscard]] WARPMOD_HD constexpr element_t<Ring> lift(X x) const noexcept {
    if constexpr (detail::is_same<X, in_ring>) {
      detail::require(detail::same_modulus(x.ring_, ring_), WARPMOD_CAUSE("the moduli differ"));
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
