// Unsigned division with no set-up. docs/exactness.md has the error bounds in full.
#pragma once

#include <warpmod/detail/estimate.hpp>
#include <warpmod/division/div_result.hpp>

namespace warpmod::detail {

/// For d != 0. With z = 2^W / d, a Newton step takes a shortfall a = z - y to less than a^2/z + 1.
/// One step for 32 bits and two for 64 leave it at most 2, so the quotient is at most 2 short.
template <class Word, class Method>
WARPMOD_HD constexpr div_result<Word> newton_in_integers(Word n, Word d, Method method) noexcept {
  const Word negated = 0 - d;
  Word y = estimate_scaled_reciprocal(d, method);
  if constexpr (is_wide<Word>) {
    // The first of two steps matters only for z > 2^38, and there y's high word is enough.
    const Word error = y * negated;
    y += mad_wide(high_half(y), high_half(error), mul_high(high_half(y), low_half(error)));
  }
  y += mul_high(y, y * negated);
  Word q = mul_high(n, y);
  Word r = n + q * negated;
  WARPMOD_UNROLL
  for (int step = 0; step < 2; ++step) {
    const bool is_short = r >= d;
    q = add_if(is_short, q, Word{1});
    r = add_if(is_short, r, negated);
  }
  return {q, r};
}

/// (1 + e)/d for some e in (0, 2^-35).
///
/// Newton's step squares the estimate's error to below 2^-38, and always lands short. A bias of
/// 2^-36 turns that into a small excess.
template <class Method>
WARPMOD_HD constexpr f64 reciprocal_over(f64 d, Method method) noexcept {
  const f64 estimate = estimate_reciprocal(d, method);
  constexpr f64 biased_one{power_of_two(0).bits + (uint64_t{1} << (52 - 36))};
  return fma(estimate, fma(negate(d), estimate, biased_one), estimate);
}

/// For d != 0. The excess n * e / d is less than one step of 1/d, so no correction is needed.
template <class Method>
WARPMOD_HD constexpr div_result<uint32_t> newton_in_fp64(uint32_t n, uint32_t d,
                                                         Method method) noexcept {
  const uint32_t q =
      low_half(floor_product(subnormal(n), reciprocal_over(exactly(d), method)).bits);
  return {q, n - q * d};
}

/// For d != 0, as long division in two 32-bit digits.
///
/// 1. The high digit is exact, as above. It is 0 if d needs more than 32 bits.
/// 2. The low digit uses the reciprocal lowered by 2^-34, which costs less than 1/4, so it is at
/// most
///    1 short. Adding 2^52 truncates it into the double's low word.
/// 3. One comparison corrects it.
template <class Method>
WARPMOD_HD constexpr div_result<uint64_t> newton_in_fp64(uint64_t n, uint64_t d,
                                                         Method method) noexcept {
  const f64 over = reciprocal_over(convert(d), method);
  const f64 under = fma(over, negate(power_of_two(-34)), over);
  const uint32_t high = low_half(floor_product(subnormal(high_half(n)), over).bits);
  const uint64_t rest = join(high_half(n) - high * low_half(d), low_half(n));
  const uint32_t low =
      low_half(fma<rounding::toward_zero>(convert(rest), under, power_of_two(52)).bits);
  const uint64_t r = rest + low * (0 - d);
  return {join(high, low + uint32_t{r >= d}), add_if(r >= d, r, 0 - d)};
}

/// For d = 0 the remainder is n, and the quotient unspecified.
template <class Word, class Method>
WARPMOD_HD constexpr div_result<Word> newton_unsigned(Word n, Word d, Method method) noexcept {
  if constexpr (is_for_cpu<Method>) {
    return d == 0 ? div_result<Word>{0, n} : div_result<Word>{n / d, n % d};
  } else {
    if constexpr (is_wide<Word>) {
      if (high_half(n | d) == 0)
        return cast<Word>(newton_unsigned(low_half(n), low_half(d), method));
    }
    if constexpr (Method::uses_fp64) {
      return newton_in_fp64(n, d, method);
    } else {
      return newton_in_integers(n, d, method);
    }
  }
}

}  // namespace warpmod::detail
