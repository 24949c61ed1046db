// Residues that are stored as themselves.
#pragma once

#include <warpmod/modular/detail/barrett.hpp>
#include <warpmod/modular/detail/double_form.hpp>
#include <warpmod/modular/detail/normalized_modulus.hpp>
#include <warpmod/modular/detail/reduced_form.hpp>

namespace warpmod::detail {

/// For any modulus.
template <class Modulus>
struct plain_form : reduced_form<Modulus> {
  using base = reduced_form<Modulus>;
  using base::known;
  using base::m;
  using typename base::word;

  /// Whether FP64 has a product that is several times as fast as any in integers.
  static constexpr bool suits_doubles = is_wide<word> && base::largest >> 50 == 0;

  /// A compiler can work out its own `%` for a constant operand.
  template <class X, class Method>
  [[nodiscard]] WARPMOD_HD constexpr word from(X x, [[maybe_unused]] Method method) const noexcept {
    const auto parts = split_sign(x);
    if constexpr (known != 0 && is_unsigned<decltype(parts.magnitude)>) {
      return with_sign_mod(parts.negative, static_cast<word>(parts.magnitude % word{known}),
                           word{known});
    } else {
      return reduce(x, m.state(), method);
    }
  }

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr word from_products(product_sum<word> sum,
                                                        Method method) const noexcept {
    return reduce(sum, m.state(), method);
  }

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr word mul(word a, word b,
                                              [[maybe_unused]] Method method) const noexcept {
    if constexpr (known != 0 && (known & (known - 1)) == 0) {
      return a * b & word{known - 1};
    } else if constexpr (Method::uses_fp64 && suits_doubles) {
      return product_in_doubles(a, b);
    } else if constexpr (Method::uses_fp64 && is_narrow<word> && base::has_spare_bit) {
      return product_by_ratio(a, b);
    } else if constexpr (known == 0 || (Method::uses_fp64 && is_narrow<word>)) {
      return reduce(mul_wide(a, b), m.state(), method);
    } else if constexpr (barrett<word>::of(Modulus::state()).m != 0) {
      constexpr barrett<word> reduction = barrett<word>::of(Modulus::state());
      return reduction.product(a, b);
    } else {
      constexpr normalized_modulus<word> reduction(Modulus::state());
      return reduction.product(a, b);
    }
  }

  template <class Factor, class Method>
  [[nodiscard]] WARPMOD_HD constexpr word times(word a, const Factor& w,
                                                [[maybe_unused]] Method method) const noexcept {
    if constexpr (Method::uses_fp64 && suits_doubles) {
      return product_in_doubles(a, w.values[0]);
    } else {
      return base::times(a, w, method);
    }
  }

 private:
  /// With `a` as a subnormal, the result is a subnormal in (-m, m). A zero is never negative.
  [[nodiscard]] WARPMOD_HD constexpr word product_in_doubles(word a, word b) const noexcept {
    const warpmod_divisor64 d = m.state().divisor;
    const f64 r =
        double_product<true>(subnormal(a), exactly(b), f64{d.reciprocal}, f64{d.negated_f64});
    return detail::add(r, subnormal(top_bit(r.bits) ? m.modulus() : 0)).bits;
  }

  /// 1. b/m is (2^52 + b)/m - 2^52/m, in one FMA and with no conversion.
  /// 2. a * (b/m) errs by less than 2^-20, so it rounds to the quotient or to the next integer.
  /// 3. The remainder is then in (-m, m), which its low word tells.
  [[nodiscard]] WARPMOD_HD constexpr word product_by_ratio(word a, word b) const noexcept {
    const warpmod_divisor32 d = m.state().divisor;
    const f64 ratio = fma(biased(b), f64{d.reciprocal}, negate(scale(f64{d.reciprocal}, 52)));
    const uint32_t q = low_half(detail::mul(subnormal(a), ratio).bits);
    return raise_once(a * b + q * d.negated, m.modulus());
  }
};

}  // namespace warpmod::detail
