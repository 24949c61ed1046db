// Unsigned 128-bit division with no set-up. docs/exactness.md has the error bounds in full.
#pragma once

#include <warpmod/division/detail/newton.hpp>
#include <warpmod/division/detail/two_words.hpp>

namespace warpmod::detail {

/// From a quotient that may be 1 short, and its remainder. `negated` is -d, which is not 0.
WARPMOD_HD constexpr div_result<uint128> corrected(uint128 q, uint128 r, uint128 negated) noexcept {
  const auto [less_d, is_short] = add_with_carry(r, negated);
  return {add_with_carry(q, {is_short, 0}).sum, is_short != 0 ? less_d : r};
}

/// For d != 0, by one exact reciprocal of d's first 64 bits.
WARPMOD_HD constexpr div_result<uint128> wide_newton_in_integers(uint128 n, uint128 d) noexcept {
  const uint128 leading = d.high != 0 ? d : uint128{0, d.low};
  const int shift = (64 - bit_width(leading.high)) & 63;
  const uint64_t value = (leading << shift).high;
  const normalized_divisor top{value, normalized_reciprocal(value), shift};
  if (d.high == 0) {  // Long division of n, shifted into three words.
    const uint128 shifted = n << shift;
    const auto [high, rest] = divide_normalized({shifted.high, n.high >> 1 >> (63 - shift)}, top);
    const auto [low, r] = divide_normalized({shifted.low, rest}, top);
    return {{low, high}, {r >> shift, 0}};
  }
  // `under` is at most 3 below 2^127 / value, and below 2^127 / (value + 1) too, so it allows for
  // the rest of d. The product is less than 5 short, and for d >= 2^67 the shift makes that 1.
  const uint64_t under = (uint64_t{1} << 63 | top.reciprocal >> 1) - 2;
  const uint128 negated = uint128{} - d;
  uint64_t q = mul_high(n.high, under) >> (63 - shift);
  uint128 r = mad_low({q, 0}, negated, n);
  WARPMOD_NO_UNROLL
  for (; add_with_carry(r, negated).carry != 0; ++q) r = add_with_carry(r, negated).sum;
  return {{q, 0}, r};
}

/// The value of x, within a factor of 1 +/- 2^-52.
WARPMOD_HD constexpr f64 approximately(uint128 x) noexcept {
  return fma(convert(x.high), power_of_two(64), convert(x.low));
}

/// For d != 0, as long division in three digits of up to 45 bits.
///
/// 1. A second Newton step, with a bias of -2^-49, makes every estimate of r / d short by a factor
///    between 2^-50 and 2^-48, all roundings included. So r never goes below 0.
/// 2. The digit at 2^88 leaves a quotient below 2^88 + 2^80, and the one at 2^44 leaves less than
///    2^44 + 2^41. Adding 2^52 truncates each into a double's significand.
/// 3. The last digit is then at most 1 short.
template <class Method>
WARPMOD_HD constexpr div_result<uint128> wide_newton_in_fp64(uint128 n, uint128 d,
                                                             Method method) noexcept {
  constexpr f64 biased_one{power_of_two(0).bits - (uint64_t{1} << (53 - 49))};
  const f64 divisor = approximately(d);
  const f64 over = reciprocal_over(divisor, method);
  const f64 under = fma(over, fma(negate(divisor), over, biased_one), over);

  const uint128 negated = uint128{} - d;
  uint128 q{};
  uint128 r = n;
  f64 rest = approximately(r);
  WARPMOD_UNROLL
  for (int place = 88; place >= 0; place -= 44) {
    const f64 sum = fma<rounding::toward_zero>(rest, scale(under, -place), power_of_two(52));
    const uint64_t digit = sum.bits - power_of_two(52).bits;
    if (place != 0 && digit == 0) continue;
    const uint128 part = uint128{digit, 0} << place;
    q = add_with_carry(q, part).sum;
    r = mad_low(part, negated, r);
    rest = approximately(r);
  }
  return corrected(q, r, negated);
}

/// For d = 0 the remainder is n, and the quotient unspecified.
template <class Method>
WARPMOD_HD constexpr div_result<uint128> newton_unsigned(uint128 n, uint128 d,
                                                         [[maybe_unused]] Method method) noexcept {
  if ((d.low | d.high) == 0) return {{}, n};
#ifdef WARPMOD_GNU_WORDS
  if constexpr (is_for_cpu<Method>) {
    const auto q = resize<uint128>(resize<__uint128_t>(n) / resize<__uint128_t>(d));
    return {q, mad_low(q, uint128{} - d, n)};
  }
#endif
  if constexpr (Method::uses_fp64) {
    return wide_newton_in_fp64(n, d, method);
  } else {
    return wide_newton_in_integers(n, d);
  }
}

}  // namespace warpmod::detail
