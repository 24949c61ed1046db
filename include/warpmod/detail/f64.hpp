// FP64 primitives: one instruction each on a GPU, and an exact model everywhere else.
//
// The double whose bits are an integer n <= 2^53 is n * 2^-1074. We call it "the subnormal n",
// although from 2^52 it is a normal double. A GPU multiplies subnormals at full speed, and rounds
// each result to a multiple of 2^-1074. So integers pass through its FP64 pipe with no conversion.
// Fast-math flags do not flush FP64 subnormals.
#pragma once

#include <warpmod/detail/f64_model.hpp>
#include <warpmod/detail/ptx_float.hpp>

namespace warpmod::detail {

/// n * 2^-1074, for n <= 2^53.
WARPMOD_HD constexpr f64 subnormal(uint64_t n) noexcept { return {n}; }

/// 2^exponent, for a normal result.
WARPMOD_HD constexpr f64 power_of_two(int exponent) noexcept {
  return {static_cast<uint64_t>(1023 + exponent) << 52};
}

/// x * 2^exponent, for a normal operand and result.
WARPMOD_HD constexpr f64 scale(f64 x, int exponent) noexcept {
  return {x.bits + (static_cast<uint64_t>(exponent) << 52)};
}

WARPMOD_HD constexpr f64 negate(f64 x) noexcept {
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME) return ptx::negate(x);
#endif
  return {x.bits ^ uint64_t{1} << 63};
}

WARPMOD_HD constexpr f64 add(f64 a, f64 b) noexcept {
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME) return ptx::add(a, b);
#endif
  constexpr rounding mode = rounding::nearest;
  return {model::pack(model::add(model::unpack(a.bits), model::unpack(b.bits), mode), mode)};
}

WARPMOD_HD constexpr f64 sub(f64 a, f64 b) noexcept { return add(a, negate(b)); }

template <rounding Mode = rounding::nearest>
WARPMOD_HD constexpr f64 mul(f64 a, f64 b) noexcept {
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME) return ptx::mul<Mode>(a, b);
#endif
  return {model::pack(model::mul(model::unpack(a.bits), model::unpack(b.bits)), Mode)};
}

/// a * b + c, rounded once.
template <rounding Mode = rounding::nearest>
WARPMOD_HD constexpr f64 fma(f64 a, f64 b, f64 c) noexcept {
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME) return ptx::fma<Mode>(a, b, c);
#endif
  const model::real product = model::mul(model::unpack(a.bits), model::unpack(b.bits));
  return {model::pack(model::add(product, model::unpack(c.bits), Mode), Mode)};
}

/// The value of `n`, rounded. Conversions run at a quarter of the rate of `fma`.
template <rounding Mode = rounding::nearest>
WARPMOD_HD constexpr f64 convert(uint64_t n) noexcept {
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME) return ptx::convert<Mode>(n);
#endif
  return {model::pack({false, {n, 0}, 0}, Mode)};
}

/// The nearest whole number, for |x| < 2^51. It is a conversion, and leaves the FP64 pipe free.
WARPMOD_HD constexpr f64 round(f64 x) noexcept {
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME) return ptx::round(x);
#endif
  const model::real parts = model::unpack(x.bits);
  const uint64_t whole = model::round_to_unit(parts, 0, rounding::nearest);
  return {model::pack({parts.negative, {whole, 0}, 0}, rounding::nearest)};
}

/// The whole part of a * factor, rounded first as a double, or 2^32 - 1 if that is less. The
/// product must be below 2^64.
WARPMOD_HD constexpr uint32_t scale_saturating(uint32_t a, f64 factor) noexcept {
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME) return ptx::truncate_saturating(mul(ptx::convert_word(a), factor));
#endif
  const model::real product = model::unpack(mul(convert(a), factor).bits);
  return low_half(lesser(model::round_to_unit(product, 0, rounding::down), max_of<uint32_t>));
}

/// 2^52 + n, for n < 2^52.
WARPMOD_HD constexpr f64 biased(uint64_t n) noexcept { return {power_of_two(52).bits | n}; }
WARPMOD_HD constexpr f64 biased(uint32_t n) noexcept {
  return {join(high_half(power_of_two(52).bits), n)};
}

/// The value of `n` < 2^52, without a conversion.
WARPMOD_HD constexpr f64 exactly(uint64_t n) noexcept { return sub(biased(n), power_of_two(52)); }

/// A subnormal times `factor`, truncated to an integer. The product must be at most 2^53.
WARPMOD_HD constexpr f64 floor_product(f64 n, f64 factor) noexcept {
  return mul<rounding::toward_zero>(n, factor);
}

/// For a caller who asked for a double, and a positive normal `x`. No step here rounds.
WARPMOD_HD constexpr double to_double(f64 x) noexcept {
  if (WARPMOD_AT_RUN_TIME) return bit_copy<double>(x);
  // C++17 cannot copy bits in a constant expression.
  const model::real parts = model::unpack(x.bits);
  auto value = static_cast<double>(parts.significand.low);
  for (int i = 0; i < parts.exponent; ++i) value *= 2;
  for (int i = 0; i > parts.exponent; --i) value /= 2;
  return value;
}

/// The nearest float, for a positive `x` in the normal range of floats.
WARPMOD_HD constexpr float to_float(f64 x) noexcept {
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME) return ptx::to_float(x);
#endif
  // Round to 24 bits first, with ties to even, so that the conversion has nothing to round.
  constexpr uint64_t last_place = uint64_t{1} << (53 - 24);
  const uint64_t is_odd = x.bits / last_place % 2;
  const uint64_t rounded = (x.bits + last_place / 2 - 1 + is_odd) / last_place * last_place;
  return static_cast<float>(to_double({rounded}));
}

}  // namespace warpmod::detail
