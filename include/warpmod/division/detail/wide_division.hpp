// An unsigned 128-bit dividend over the magnitude of a divisor of any width.
#pragma once

#include <warpmod/division/detail/unsigned_division.hpp>
#include <warpmod/division/detail/wide_newton.hpp>

namespace warpmod::detail {

/// Long division: the high word, and then each half of the low one.
template <class Method>
WARPMOD_HD constexpr div_result<uint128> divide_wide(uint128 n, const warpmod_divisor32& d,
                                                     Method method) noexcept {
  const auto [high, first] = divide_unsigned(n.high, d, method);
  const auto [middle, second] = divide_unsigned(join(low_half(first), high_half(n.low)), d, method);
  const auto [low, r] = divide_unsigned(join(low_half(second), low_half(n.low)), d, method);
  return {{join(low_half(middle), low_half(low)), high}, {r, 0}};
}

/// The state's multiplier has all but the last bit of the reciprocal.
WARPMOD_HD constexpr normalized_divisor normalized(const warpmod_divisor64& d) noexcept {
  const int shift = static_cast<int>(63 - d.shift) & 63;
  const uint64_t value = magnitude_of(d) << shift;
  return {value, finish_reciprocal(below_reciprocal(d) << 1, value), shift};
}

/// Long division in two words.
template <class Method>
WARPMOD_HD constexpr div_result<uint128> divide_wide(uint128 n, const warpmod_divisor64& d,
                                                     Method method) noexcept {
  const auto [high, rest] = divide_unsigned(n.high, d, method);
  const auto [low, r] = divide_two_words({n.low, rest}, normalized(d));
  return {{low, high}, {r, 0}};
}

WARPMOD_HD constexpr uint128 negated_of(const warpmod_divisor128& d) noexcept {
  return {d.negated[0], d.negated[1]};
}

WARPMOD_HD constexpr uint128 magnitude_of(const warpmod_divisor128& d) noexcept {
  return uint128{} - negated_of(d);
}

/// The reciprocal M of a 128-bit divisor, the largest integer under 2^160 / |d|, has five 32-bit
/// digits. In n * M / 2^160, the product of n's digit i and M's digit j is in column i + j, and
/// column 5 has the units.
inline constexpr int units_column = 5;

/// Adds one column of products, for an M whose digits from `Digits` on are 0.
template <int Digits>
WARPMOD_HD constexpr void add_column(product_sum<uint32_t>& sum, int column, const uint32_t (&n)[4],
                                     const warpmod_divisor128& d) noexcept {
  WARPMOD_UNROLL
  for (int i = 0; i < 4; ++i) {
    if (column - i >= 0 && column - i < Digits) sum.add(n[i], d.reciprocal[column - i]);
  }
}

/// Takes the lowest digit off a sum, which leaves the carry into the next column.
WARPMOD_HD constexpr uint32_t take_digit(product_sum<uint32_t>& sum) noexcept {
  const uint32_t digit = low_half(sum.low);
  sum = {join(sum.carries, high_half(sum.low)), 0};
  return digit;
}

/// What the columns after the point carry into the units: the floor of their sum, after losing less
/// than 2^-11 of a unit.
template <int Digits, class Method>
WARPMOD_HD constexpr uint64_t carry_into_units(const uint32_t (&n)[4], const warpmod_divisor128& d,
                                               Method /*method*/) noexcept {
  if constexpr (Method::uses_fp64) {
    // The sum is below 2^34, and is kept with 14 bits after the point.
    f64 sum = subnormal(0);
    WARPMOD_UNROLL
    for (int i = greater(4 - Digits, 0); i < 4; ++i) {
      sum = fma<rounding::toward_zero>(subnormal(n[i]), f64{d.fractions[i]}, sum);
    }
    return floor_product(sum, power_of_two(-14)).bits;
  } else {
    // Lower columns total less than 2^-29.
    product_sum<uint32_t> sum;
    WARPMOD_UNROLL
    for (int column = units_column - 2; column < units_column; ++column) {
      add_column<Digits>(sum, column, n, d);
      take_digit(sum);
    }
    return sum.low;
  }
}

/// The quotient or one less, for an M of `Digits` digits. The quotient has one digit fewer.
template <int Digits, class Method>
WARPMOD_HD constexpr uint128 estimate_quotient(uint128 x, const warpmod_divisor128& d,
                                               Method method) noexcept {
  const uint32_t n[] = {low_half(x.low), high_half(x.low), low_half(x.high), high_half(x.high)};
  product_sum<uint32_t> sum{carry_into_units<Digits>(n, d, method)};
  uint32_t q[4]{};
  WARPMOD_UNROLL
  for (int k = 0; k < Digits - 1; ++k) {
    add_column<Digits>(sum, units_column + k, n, d);
    q[k] = take_digit(sum);
  }
  return {join(q[1], q[0]), join(q[3], q[2])};
}

/// For |d| <= 2^63, where even the remainder of an estimate fits a word.
WARPMOD_HD constexpr div_result<uint128> corrected_in_a_word(uint128 n, uint128 q,
                                                             uint64_t negated) noexcept {
  const uint64_t r = n.low + q.low * negated;
  const bool is_short = !top_bit(r + negated);
  return {add_with_carry(q, {is_short, 0}).sum, {add_if(is_short, r, negated), 0}};
}

/// Barrett's method (1986). A larger divisor has a shorter reciprocal, and a smaller one a shorter
/// remainder, so each size has its own code.
template <class Method>
WARPMOD_HD constexpr div_result<uint128> divide_wide(uint128 n, const warpmod_divisor128& d,
                                                     Method method) noexcept {
  const uint128 negated = negated_of(d);
  if constexpr (is_for_cpu<Method>) {
    // A CPU multiplies whole words. If M fits one, n's low word adds less than 2^-32.
    const uint32_t* m = d.reciprocal;
    if (d.width > 96) {
      const uint128 q{mul_high(n.high, join(m[1], m[0])) >> 32, 0};
      return corrected(q, mad_low(q, negated, n), negated);
    }
    // M's first four digits fall short by less than 1 over any n.
    const uint128 q = mul_high(n, uint128{join(m[2], m[1]), join(m[4], m[3])});
    if (d.width <= 63) return corrected_in_a_word(n, q, negated.low);
    return corrected(q, mad_low(q, negated, n), negated);
  } else if (d.width <= 63) {
    const uint128 q =
        d.width <= 32 ? estimate_quotient<5>(n, d, method) : estimate_quotient<4>(n, d, method);
    return corrected_in_a_word(n, q, negated.low);
  } else if (d.width <= 96) {
    const uint128 q = estimate_quotient<4>(n, d, method);
    return corrected(q, mad_low(q, negated, n), negated);
  } else {
    const uint128 q = estimate_quotient<2>(n, d, method);
    return corrected(q, mad_low(q, negated, n), negated);
  }
}

/// The state for dividing by the nonzero magnitude `d`.
WARPMOD_HD constexpr warpmod_divisor128 make_wide_divisor(uint128 d, bool is_negative) noexcept {
  warpmod_divisor128 state{};
  const uint128 negated = uint128{} - d;
  state.negated[0] = negated.low;
  state.negated[1] = negated.high;
  state.width = static_cast<uint8_t>(bit_width(d - uint128{1, 0}));
  state.sign = is_negative ? -1 : 1;

  // M is (2^160 - 1) / d: one division, and then a bit at a time for the last digit.
  auto [q, r] = wide_newton_in_integers({~uint64_t{0}, ~uint64_t{0}}, d);
  uint32_t last = 0;
  WARPMOD_NO_UNROLL
  for (int i = 0; i < 32; ++i) {
    const uint128 room = d - r - uint128{1, 0};  // 2r + 1 - d is r - room, which cannot overflow.
    const bool goes = !(r < room);
    r = goes ? r - room : r + r + uint128{1, 0};
    last = 2 * last + uint32_t{goes};
  }
  const uint32_t m[] = {last, low_half(q.low), high_half(q.low), low_half(q.high),
                        high_half(q.high)};
  WARPMOD_UNROLL
  for (int j = 0; j < 5; ++j) state.reciprocal[j] = m[j];
  // n's digit i meets M's digits 4 - i and 3 - i in the first two columns after the point.
  WARPMOD_UNROLL
  for (int i = 0; i < 4; ++i) {
    const f64 fraction = convert<rounding::down>(join(m[4 - i], m[3 - i]));
    state.fractions[i] = fraction.bits == 0 ? 0 : scale(fraction, 14 - 64).bits;
  }
  return state;
}

}  // namespace warpmod::detail
