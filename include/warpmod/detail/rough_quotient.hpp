// Small quotients through FP32: a few instructions on a GPU, and a model of them everywhere else.
#pragma once

#include <warpmod/detail/estimate.hpp>
#include <warpmod/detail/f32.hpp>

namespace warpmod::detail {

/// `rough_quotient` takes quotients below 2^this.
inline constexpr int rough_quotient_bits = 17;

#ifdef __CUDA_ARCH__
namespace ptx {

WARPMOD_DEVICE float to_float(int32_t n) noexcept { return __int2float_rn(n); }
WARPMOD_DEVICE float to_float(int64_t n) noexcept { return __ll2float_rn(n); }

WARPMOD_DEVICE bool has_rough_quotient(float n, float d) noexcept {
  return fabsf(d) > __fmaf_rn(fabsf(n), 1.0F / (1 << rough_quotient_bits), 1.0F);
}

/// Near 1.5 * 2^23 a last place is 1, so the bits of a sum differ from its bits by the addend.
WARPMOD_DEVICE int32_t rough_quotient(float n, float d) noexcept {
  constexpr float offset = 3 << 22;
  return __float_as_int(__fmaf_rn(n, reciprocal(d), offset)) - __float_as_int(offset);
}

}  // namespace ptx
#endif

namespace model {

/// |x| as a double, for a float that is 0 or normal.
WARPMOD_HD constexpr f64 size_of(f32 x) noexcept {
  const uint32_t size = x.bits << 1 >> 1;
  return {size == 0 ? 0 : (size + change_of_bias) << 29};
}

}  // namespace model

/// The nearest float to a 32 or 64-bit integer, signed or not.
template <class T>
WARPMOD_HD constexpr f32 nearest_float(T n) noexcept {
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME) return {__float_as_uint(ptx::to_float(n))};
#endif
  const uint64_t size = model::round_to_unit({false, {magnitude(n), 0}, 0},
                                             bit_width(magnitude(n)) - 24, rounding::nearest);
  if (size == 0) return {0};
  const f64 rounded = scale(convert(size), bit_width(magnitude(n)) - 24);
  return {uint32_t{is_negative(n)} << 31 | low_half((rounded.bits >> 29) - change_of_bias)};
}

/// For whole n and d, whether |d| > 1 + |n| / 2^17, with that sum rounded.
WARPMOD_HD constexpr bool has_rough_quotient(f32 n, f32 d) noexcept {
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME)
    return ptx::has_rough_quotient(__uint_as_float(n.bits), __uint_as_float(d.bits));
#endif
  const f64 least = fma(model::size_of(n), power_of_two(-rough_quotient_bits), power_of_two(0));
  return model::size_of(d).bits > model::to_float(least, rounding::nearest, 0).bits;
}

/// An integer within 5/8 of the quotient of the two integers that n and d are nearest to. It needs
/// has_rough_quotient(n, d).
///
/// Rounding n and d errs by 2^-24 each, and the reciprocal by 2^-23. On a quotient of up to 2^17
/// that is about 1/32, and the rounding to an integer adds 1/2.
template <class Method>
WARPMOD_HD constexpr int32_t rough_quotient(f32 n, f32 d, Method method) noexcept {
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME)
    return ptx::rough_quotient(__uint_as_float(n.bits), __uint_as_float(d.bits));
#endif
  const int error = model::error_of(method);
  const f64 reciprocal =
      model::to_float(model::reciprocal(model::size_of(d), f32_reciprocal_bits, error),
                      error < 0 ? rounding::up : rounding::down, 0);
  const model::real product = model::unpack(mul(model::size_of(n), reciprocal).bits);
  const auto size = static_cast<int32_t>(model::round_to_unit(product, 0, rounding::nearest));
  return (n.bits ^ d.bits) >> 31 != 0 ? -size : size;
}

}  // namespace warpmod::detail
