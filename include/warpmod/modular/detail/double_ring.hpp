// The ring behind fp64_ring<uint64_t>.
#pragma once

#include <warpmod/detail/host_double.hpp>
#include <warpmod/modular/detail/addition.hpp>
#include <warpmod/modular/detail/elements.hpp>
#include <warpmod/modular/detail/over_modulus.hpp>

namespace warpmod::detail {

/// The ring behind fp64_ring<uint64_t>, for m < 2^50. It stores doubles, so it multiplies in FP64
/// whichever method is passed.
template <class T>
class double_ring : public over_modulus<T, modulus_of_bits<50>>,
                    public with_elements<double_ring<T>, uint64_t, double_form> {
 public:
  /// The type of the modulus, and of what `to` returns.
  using word = uint64_t;
  /// A residue, stored as a double with a whole value in [-m, m].
  using element = residue<word, double_form>;
  // The state has a field of this name.
  using with_elements<double_ring, word, double_form>::inverse;

  /// Modulo 1.
  constexpr double_ring() noexcept = default;

  /// From a modulus, or from the state of any ring of this width. Stops unless `accepts(m)`.
  WARPMOD_HD constexpr explicit double_ring(
      const modulus_argument<T, modulus_of_bits<50>>& m) noexcept
      : over_modulus<T, modulus_of_bits<50>>(m) {}

  /// The element for any integer.
  template <class X, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element from(X x, Method method = {}) const noexcept {
    return wrap(exact_sum(biased(reduce(x, this->state(), method)), negate(power_of_two(52))));
  }

  /// The integer in [0, m) that an element stands for.
  [[nodiscard]] WARPMOD_HD constexpr word to(element a) const noexcept {
    return lower_once(raise_once(to_whole(f64{a.raw()}), this->modulus()), this->modulus());
  }

  /// a + b.
  [[nodiscard]] WARPMOD_HD constexpr element add(element a, element b) const noexcept {
    return toward_zero(exact_sum(f64{a.raw()}, f64{b.raw()}));
  }

  /// a - b.
  [[nodiscard]] WARPMOD_HD constexpr element sub(element a, element b) const noexcept {
    return toward_zero(exact_sum(f64{a.raw()}, negate(f64{b.raw()})));
  }

  /// a * b, from [-m, m] to [-m, m].
  ///
  /// 1. a * b is exactly high + low.
  /// 2. |a * b / m| < 2^50, so rounding `high`, the reciprocal and their product moves it by less
  ///    than 1/8 + 1/4 + 1/8. The nearest whole number q is then within 1 of a * b / m.
  /// 3. high - q * m, and its sum with `low`, are whole and below 2^53, so neither is rounded.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element mul(element a, element b,
                                                 Method /*method*/ = {}) const noexcept {
    if (is_for_cpu<Method> && at_run_time()) return product_on_cpu(f64{a.raw()}, f64{b.raw()});
    const f64 high = detail::mul(f64{a.raw()}, f64{b.raw()});
    const f64 low = fma(f64{a.raw()}, f64{b.raw()}, negate(high));
    const f64 q = detail::round(detail::mul(high, f64{this->state().divisor.reciprocal}));
    return wrap(detail::add(fma(q, negated(), high), low));
  }

 private:
  /// `mul` for a CPU, which may have no FMA: the same q, and then the remainder in integers.
  [[nodiscard]] WARPMOD_HD element product_on_cpu(f64 a, f64 b) const noexcept {
    const word m = this->modulus();
    const word q = host_round_product(a, b, f64{this->state().divisor.reciprocal});
    word r = to_whole(a) * to_whole(b) - q * m;
    // In another rounding mode q may be off by up to 2.
    if (r + m > 2 * m) r = top_bit(r) ? r + m : r - m;
    return wrap(from_whole(r));
  }

  WARPMOD_HD static constexpr element wrap(f64 x) noexcept {
    return element::assume_reduced(double_bits(x.bits));
  }

  [[nodiscard]] WARPMOD_HD constexpr f64 negated() const noexcept {
    return {this->state().divisor.negated_f64};
  }

  /// From [-2m, 2m] to [-m, m], for a whole x. It steps by m toward zero, but leaves 0 and +/-1.
  ///
  /// A double's top two bits are its sign, and whether it is at least 2. By themselves, they are
  /// the double +/-2 or +/-0, which is twice the direction of the step.
  [[nodiscard]] WARPMOD_HD constexpr element toward_zero(f64 x) const noexcept {
    const f64 twice_sign{x.bits & uint64_t{3} << 62};
    return wrap(exact_fma(twice_sign, scale(negated(), -1), x));
  }
};

}  // namespace warpmod::detail
