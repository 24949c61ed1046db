// The FP32 primitives: instructions on a GPU, and an exact model everywhere else.
//
// As for doubles, the float whose bits are an integer n <= 2^24 is "the subnormal n": n * 2^-149.
#pragma once

#include <warpmod/detail/f64.hpp>

namespace warpmod::detail {

/// A float, as its bits.
struct f32 {
  uint32_t bits;
};

/// The difference between the exponent fields of a double and a float of the same value.
inline constexpr uint64_t change_of_bias = uint64_t{1023 - 127} << 23;

/// The least float above `x`, for a positive `x` in the normal range of floats.
WARPMOD_HD constexpr f32 float_above(f64 x) noexcept {
  // Drop 29 bits of the significand, and move the exponent from one bias to the other.
  return {low_half((x.bits >> 29) - change_of_bias) + 1};
}

/// The greatest float that is at most `x`, for a positive `x` in the normal range of floats.
WARPMOD_HD constexpr float to_float_toward_zero(f64 x) noexcept {
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME) return ptx::to_float_toward_zero(x);
#endif
  return to_float(f64{x.bits >> 29 << 29});
}

/// floor(n * factor), for a subnormal n < 2^23 and a product below 2^24. The factor is 0, or normal
/// and below 2^23.
WARPMOD_HD constexpr uint32_t floor_product(uint32_t n, f32 factor) noexcept {
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME) return ptx::floor_product(n, factor.bits);
#endif
  constexpr uint32_t leading_bit = 1U << 23;
  // A larger n is no subnormal, and may be a NaN even beside a factor of 0. Let tests notice one.
  if (n >= leading_bit) return 0x7fffffff;
  const uint32_t significand = leading_bit | factor.bits % leading_bit;
  const uint32_t places_after_point = 127 + 23 - (factor.bits >> 23);
  return low_half(mul_wide(n, significand) >> lesser(places_after_point, 63U));
}

/// floor_product(n, factor) + addend in one instruction, for a sum of at most 2^24.
WARPMOD_HD constexpr uint32_t floor_product_plus(uint32_t n, f32 factor, uint32_t addend) noexcept {
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME) return ptx::floor_product_plus(n, factor.bits, addend);
#endif
  return floor_product(n, factor) + addend;
}

/// 2^16 + (n - centre) * factor, with the product rounded toward zero. The factor may be negative,
/// and the product must be within 2^16 of zero.
WARPMOD_HD constexpr uint32_t centred_product(uint32_t n, uint32_t centre, f32 factor) noexcept {
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME) return ptx::centred_product(n, centre, factor.bits);
#endif
  const uint32_t size = floor_product(with_sign(n < centre, n - centre), {factor.bits << 1 >> 1});
  return (1U << 16) + with_sign((n < centre) != (factor.bits >> 31 != 0), size);
}

}  // namespace warpmod::detail
