#pragma once

#include <warpmod/modular/detail/operators.hpp>

namespace warpmod {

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
#define WARPMOD_MIXED(op)                                                 \
  template <class X, detail::when<is_operand<X>> = 0>                     \
  friend WARPMOD_HD constexpr auto operator op(in_ring a, X x) noexcept { \
    return a op in_ring(*a.ring_, x);                                     \
  }                                                                       \
  template <class X, detail::when<is_operand<X>> = 0>                     \
  friend WARPMOD_HD constexpr auto operator op(X x, in_ring b) noexcept { \
    return in_ring(*b.ring_, x) op b;                                     \
  }
  template <class X>
  static constexpr bool is_operand = detail::is_number<X> || detail::is_same<X, element_t<Ring>>;
  WARPMOD_MIXED(+)
  WARPMOD_MIXED(-)
  WARPMOD_MIXED(*)
  WARPMOD_MIXED(/)
  WARPMOD_MIXED(==)
  WARPMOD_MIXED(!=)
#undef WARPMOD_MIXED
  /// @endcond

 private:
  friend detail::ring_operators<in_ring>;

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
