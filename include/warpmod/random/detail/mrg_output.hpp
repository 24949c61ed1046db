// The ways to scale a value z of the recurrence, in [1, 4294967087]. Each is one product of
// doubles. A CPU works it out in integers, since its own result would follow its rounding mode.
#pragma once

#include <warpmod/detail/f32.hpp>
#include <warpmod/modular/fold.hpp>

namespace warpmod::detail {

/// z * 1.000000048662, rounded to a double, truncated and saturated.
template <class Method>
WARPMOD_HD constexpr uint32_t mrg_stretch(uint32_t z, Method /*method*/) noexcept {
  constexpr uint32_t excess = 219154165;  // The factor is 1 + excess / 2^52.
  if constexpr (Method::uses_fp64) {
    return scale_saturating(z, f64{power_of_two(0).bits + excess});
  } else {
    z = lesser(z, mrg_m1::modulus() - 1);  // The largest would reach 2^32.
    // Rounding changes the whole part only if it carries, as adding half a last place does.
    const uint32_t half_last_place = uint32_t{1} << (bit_width(z | 2U) - 2);
    return z + (mad_high(z, excess, half_last_place) >> 20);
  }
}

/// z * 2^-32 (1 + Excess / 2^52), rounded to nearest.
template <uint64_t Excess>
WARPMOD_HD constexpr f64 mrg_scale(uint32_t z) noexcept {
  static_assert(Excess >> 28 == 0 && Excess % 4 == 3, "step 2 knows where the tie is");
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME) return mul(ptx::convert_word(z), f64{power_of_two(-32).bits + Excess});
#endif
  // 1. Shift z up to n, in [2^31, 2^32).
  const int zeros = 32 - bit_width(z | 1U);
  const uint64_t n = uint64_t{z} << zeros;
  // 2. Round n (2^52 + Excess) / 2^31 to a whole number. The only tie is at n = 3 * 2^30, and its
  //    even neighbour is the lower one.
  const uint64_t extra = n * Excess;
  const uint64_t significand = (n << 21) + ((extra + (1U << 30) - 1) >> 31);
  // 3. Its leading bit lands in the exponent field, and adds 1 to it.
  if (significand >> 53 == 0) return {power_of_two(-2 - zeros).bits + significand};
  // 4. For the last few n it has 54 bits, so round at one place higher.
  return {power_of_two(-1 - zeros).bits + (n << 20) + ((extra + (1U << 31)) >> 32)};
}

/// z * 2.3283065498378288e-10, which is cuRAND's 1 / 4294967087: in (0, 1].
WARPMOD_HD constexpr f64 mrg_uniform(uint32_t z) noexcept { return mrg_scale<219152395>(z); }

/// z * 2.328306549295728e-10, which is L'Ecuyer's 1 / 4294967088: in (0, 1).
WARPMOD_HD constexpr f64 mrg_open(uint32_t z) noexcept { return mrg_scale<218103819>(z); }

WARPMOD_HD constexpr double mrg_double(uint32_t z) noexcept { return to_double(mrg_uniform(z)); }
WARPMOD_HD constexpr float mrg_float(uint32_t z) noexcept { return to_float(mrg_uniform(z)); }
WARPMOD_HD constexpr double mrg_open_double(uint32_t z) noexcept { return to_double(mrg_open(z)); }
WARPMOD_HD constexpr float mrg_open_float(uint32_t z) noexcept {
  return to_float_toward_zero(mrg_open(z));
}

}  // namespace warpmod::detail
