#pragma once

#include <warpmod/modular/detail/roots.hpp>

namespace warpmod {

/// What `prime_field::sqrt` returns.
template <class T>
struct sqrt_result {
  T root;       ///< The smaller of the two, and 0 if there is none.
  bool exists;  ///< Whether the operand is a square.
};

namespace detail {
struct prime_modulus {
  WARPMOD_HD static constexpr warpmod_status check(uint64_t m) noexcept {
    return is_prime(m) ? WARPMOD_OK : WARPMOD_NOT_PRIME;
  }
};
}  // namespace detail

/// A fast_modulus that has checked that its modulus p is prime, for T = uint32_t or uint64_t.
///
/// Roots are searched for on each call, so keep those that you need again.
template <class T>
class prime_field : public fast_modulus<T> {
 public:
  /// uint32_t or uint64_t.
  using word = detail::word_t<T>;

  /// Modulo 2.
  WARPMOD_HD constexpr prime_field() noexcept : fast_modulus<T>(2U) {}

  /// From a prime, or from the state of any ring of this width. Stops unless `accepts(p)`.
  WARPMOD_HD constexpr explicit prime_field(
      const detail::modulus_argument<T, detail::prime_modulus>& p) noexcept
      : fast_modulus<T>(detail::trusted(p.state)) {}

  /// Why `p` is refused, if it is.
  template <class P>
  [[nodiscard]] WARPMOD_HD static constexpr warpmod_status check(P p) noexcept {
    return detail::fits<T>(p) ? detail::prime_modulus::check(static_cast<uint64_t>(p))
                              : WARPMOD_VALUE_TOO_WIDE;
  }

  /// Whether p is a prime that T holds.
  template <class P>
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(P p) noexcept {
    return check(p) == WARPMOD_OK;
  }
  /// Whether the modulus of this state is prime.
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(
      const detail::modulus_state_t<T>& state) noexcept {
    return accepts(state.modulus);
  }

  /// The smaller x with x^2 = a, if there is one. This is Tonelli and Shanks's algorithm.
  ///
  /// 1. Write p - 1 = odd * 2^twos. Throughout, root^2 = a * error, and error's order is a power
  ///    of two. It is 2^twos at the start only if a is not a square.
  /// 2. `unit` has the order 2^unit_twos, which is larger. Times a square of the same order as its
  ///    own, error gets a smaller one. At order 1 the root is right.
  template <class A, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr sqrt_result<word> sqrt(A a,
                                                            Method method = {}) const noexcept {
    const word p = this->modulus();
    const word square = this->reduce(a, method);
    if (square <= 1) return {square, true};
    const auto [odd, twos] = detail::split_twos(p - 1);
    const word half_power = this->pow(square, odd / 2, method);
    word root = this->mul(half_power, square, method);
    word error = this->mul(half_power, root, method);
    word unit = error == 1 ? 1 : this->pow(least_non_square(method), odd, method);
    for (int unit_twos = twos; error != 1;) {
      int error_twos = 0;
      for (word x = error; x != 1; x = this->mul(x, x, method)) ++error_twos;
      if (error_twos == twos) return {0, false};
      for (; unit_twos > error_twos + 1; --unit_twos) unit = this->mul(unit, unit, method);
      root = this->mul(root, unit, method);
      error = this->mul(error, this->mul(unit, unit, method), method);
    }
    return {detail::lesser(root, p - root), true};
  }

  /// The least g whose powers are all of 1 to p - 1. It factors p - 1.
  [[nodiscard]] WARPMOD_HD constexpr word primitive_root() const noexcept {
    return detail::first_power_of_order<word>(field(), 1, this->modulus() - 1);
  }

  /// Whether some w has this order, the least n with w^n = 1. One has if `order` divides p - 1.
  template <class Order>
  [[nodiscard]] WARPMOD_HD constexpr bool has_root_of_unity(Order order) const noexcept {
    return detail::fits<word>(order) && order != 0 &&
           (this->modulus() - 1) % static_cast<word>(order) == 0;
  }

  /// g^((p - 1) / order), where g is `primitive_root()`. Stops unless `has_root_of_unity(order)`.
  template <class Order>
  [[nodiscard]] WARPMOD_HD constexpr word root_of_unity(Order order) const noexcept {
    const word cofactor = (this->modulus() - 1) / checked_order(order);
    return detail::power_in(field(), primitive_root(), cofactor);
  }

  /// The least element of exactly this order. Stops unless `has_root_of_unity(order)`.
  ///
  /// It factors the order, not p - 1. Then it takes about order / 4 products for a power of two, or
  /// p / order powers if those cost less.
  template <class Order>
  [[nodiscard]] WARPMOD_HD constexpr word least_root_of_unity(Order order) const noexcept {
    const word n = checked_order(order);
    const word cofactor = (this->modulus() - 1) / n;
    if (n == 1) return 1;
    // A power costs about as much as this many steps through the roots.
    constexpr word steps_a_power = 512;
    if (cofactor < n / steps_a_power) return detail::first_power_of_order<word>(field(), 1, n);
    const word any_root = detail::first_power_of_order(field(), cofactor, n);
    return detail::least_of_same_order(field(), any_root, n);
  }

 private:
  [[nodiscard]] WARPMOD_HD constexpr fast_modulus<word> field() const noexcept {
    return fast_modulus<word>(detail::trusted(this->state()));
  }

  template <class Order>
  [[nodiscard]] WARPMOD_HD constexpr word checked_order(Order order) const noexcept {
    detail::require(has_root_of_unity(order) ? WARPMOD_OK : WARPMOD_NO_ROOT);
    return static_cast<word>(order);
  }

  /// For an odd p.
  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr uint32_t least_non_square(Method method) const noexcept {
    uint32_t x = 2;
    while (detail::jacobi(x, this->modulus(), method) != -1) ++x;
    return x;
  }
};

template <class T, detail::when<detail::is_integer<T>> = 0>
prime_field(T) -> prime_field<detail::word_t<T>>;

}  // namespace warpmod
