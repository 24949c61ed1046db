// Residues that are stored as doubles.
#pragma once

#include <warpmod/detail/estimate.hpp>
#include <warpmod/detail/host_double.hpp>
#include <warpmod/modular/detail/addition.hpp>
#include <warpmod/modular/detail/reduction.hpp>

namespace warpmod::detail {

/// a * b - q * m, where q is the integer nearest to an estimate of a * b / m. For whole a and b,
/// and m < 2^50. If IsSubnormal, then a and the result are subnormals.
///
/// 1. a * b is exactly high + low.
/// 2. If |a * b / m| < 2^50, rounding `high`, the reciprocal and their product moves it by less
///    than 1/8 + 1/4 + 1/8. So q is within 1 of it, and the result is in [-m, m].
/// 3. high - q * m, and its sum with `low`, are whole and below 2^53, so neither is rounded.
template <bool IsSubnormal = false>
WARPMOD_HD constexpr f64 double_product(f64 a, f64 b, f64 reciprocal, f64 negated) noexcept {
  const f64 high = mul(a, b);
  const f64 low = fma(a, b, negate(high));
  const f64 estimate = mul(high, reciprocal);  // A subnormal result is an integer already.
  return add(fma(IsSubnormal ? estimate : round(estimate), negated, high), low);
}

/// For m < 2^50. A word is the bits of a double with a whole value in [-m, m], so this multiplies
/// in FP64 whichever method is passed.
template <class Modulus>
struct double_form {
  using modulus_type = Modulus;
  using word = uint64_t;

  const Modulus& m;

  template <class X, class Method>
  [[nodiscard]] WARPMOD_HD constexpr word from(X x, Method method) const noexcept {
    return exact_sum(biased(reduce(x, m.state(), method)), negate(power_of_two(52))).bits;
  }

  [[nodiscard]] WARPMOD_HD constexpr word to(word a) const noexcept {
    return lower_once(raise_once(to_whole(f64{a}), m.modulus()), m.modulus());
  }

  [[nodiscard]] WARPMOD_HD constexpr word add(word a, word b) const noexcept {
    return toward_zero(exact_sum(f64{a}, f64{b}));
  }

  [[nodiscard]] WARPMOD_HD constexpr word sub(word a, word b) const noexcept {
    return toward_zero(exact_sum(f64{a}, negate(f64{b})));
  }

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr word mul(word a, word b, Method /*method*/) const noexcept {
    if (is_for_cpu<Method> && WARPMOD_AT_RUN_TIME) return product_on_cpu(f64{a}, f64{b});
    return double_product(f64{a}, f64{b}, f64{m.state().divisor.reciprocal}, negated()).bits;
  }

  /// Knowing b / m in advance would save no instruction.
  [[nodiscard]] WARPMOD_HD static constexpr word prepare(word b) noexcept { return b; }

 private:
  /// `mul` for a CPU, which may have no FMA: the same q, and then the remainder in integers.
  [[nodiscard]] WARPMOD_HD word product_on_cpu(f64 a, f64 b) const noexcept {
    const word n = m.modulus();
    const word q = host_round_product(a, b, f64{m.state().divisor.reciprocal});
    word r = to_whole(a) * to_whole(b) - q * n;
    // In another rounding mode q may be off by up to 2.
    if (r + n > 2 * n) r = top_bit(r) ? r + n : r - n;
    return from_whole(r).bits;
  }

  [[nodiscard]] WARPMOD_HD constexpr f64 negated() const noexcept {
    return f64{m.state().divisor.negated_f64};
  }

  /// From [-2m, 2m] to [-m, m], for a whole x. It steps by m toward zero, but leaves 0 and +/-1.
  ///
  /// A double's top two bits are its sign, and whether it is at least 2. By themselves, they are
  /// the double +/-2 or +/-0, which is twice the direction of the step.
  [[nodiscard]] WARPMOD_HD constexpr word toward_zero(f64 x) const noexcept {
    const f64 twice_sign{x.bits & uint64_t{3} << 62};
    return exact_fma(twice_sign, scale(negated(), -1), x).bits;
  }
};

}  // namespace warpmod::detail
