// IEEE 754 double arithmetic in integers, bit for bit, for finite operands and results. It lets the
// host run the FP64 methods without its own rounding mode or its handling of subnormals.
#pragma once

#include <warpmod/detail/word.hpp>

namespace warpmod::detail {

/// A double, as its bits. It has no operators, so every operation names its rounding.
struct f64 {
  uint64_t bits;
};

enum class rounding { nearest, toward_zero, down, up };

namespace model {

/// +/- significand * 2^exponent.
struct real {
  bool negative;
  uint128 significand;
  int exponent;
};

inline constexpr int least_exponent = -1074;

WARPMOD_HD constexpr real unpack(uint64_t bits) noexcept {
  const int field = greater(static_cast<int>(bits >> 52 & 0x7ff), 1);
  const uint64_t significand = (bits << 1 >> 1) - (static_cast<uint64_t>(field - 1) << 52);
  return {bits >> 63 != 0, {significand, 0}, least_exponent + field - 1};
}

/// x * 2^-by, with the lowest bit set if any were lost. A negative `by` must lose none.
WARPMOD_HD constexpr uint128 shift_sticky(uint128 x, int by) noexcept {
  if (by <= 0) return x << lesser(-by, 127);
  uint128 kept = by < 128 ? x >> by : uint128{0, 0};
  kept.low |= uint64_t{(kept << lesser(by, 127)) != x};
  return kept;
}

/// |x| as a whole number of units 2^unit, which must be below 2^126 of them.
WARPMOD_HD constexpr uint64_t round_to_unit(real x, int unit, rounding mode) noexcept {
  const uint128 quarters = shift_sticky(x.significand, unit - 2 - x.exponent);
  const uint64_t whole = (quarters >> 2).low;
  const uint64_t rest = quarters.low & 3;
  const bool away = mode == (x.negative ? rounding::down : rounding::up);
  return whole + uint64_t{mode == rounding::nearest ? rest + (whole & 1) > 2 : away && rest != 0};
}

WARPMOD_HD constexpr uint64_t pack(real x, rounding mode) noexcept {
  const int width = bit_width(x.significand);
  const int unit = width == 0 ? least_exponent : greater(x.exponent + width - 53, least_exponent);
  // The leading bit, and a carry from rounding, add themselves to the exponent field.
  return (uint64_t{x.negative} << 63) + (static_cast<uint64_t>(unit - least_exponent) << 52) +
         round_to_unit(x, unit, mode);
}

/// a + b for significands of up to 106 bits, close enough to round as the exact sum would.
WARPMOD_HD constexpr real add(real a, real b, rounding mode) noexcept {
  const auto top = [](real x) {
    const int width = bit_width(x.significand);
    return width == 0 ? 2 * least_exponent : x.exponent + width;
  };
  // Bits are lost only from a term 2^20 times smaller, which cannot cancel the other.
  const int exponent = greater(top(a), top(b)) - 126;
  const uint128 x = shift_sticky(a.significand, exponent - a.exponent);
  const uint128 y = shift_sticky(b.significand, exponent - b.exponent);
  if (a.negative == b.negative) return {a.negative, x + y, exponent};
  if (x == y) return {mode == rounding::down, {0, 0}, exponent};
  return y < x ? real{a.negative, x - y, exponent} : real{b.negative, y - x, exponent};
}

WARPMOD_HD constexpr real mul(real a, real b) noexcept {
  return {a.negative != b.negative, mul_wide(a.significand.low, b.significand.low),
          a.exponent + b.exponent};
}

}  // namespace model
}  // namespace warpmod::detail
