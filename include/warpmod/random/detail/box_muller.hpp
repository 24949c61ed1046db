// Box and Muller's transform, "A note on the generation of random normal deviates" (1958): for u
// and v uniform in (0, 1], sqrt(-2 log u) times the sine and the cosine of 2 pi v are two normal
// draws.
//
// A device calls the CUDA functions that cuRAND calls, and so gets its draws. There the last
// products name their rounding, so that no compiler fuses them with a caller's sum.
#pragma once

#ifndef __CUDACC_RTC__
#include <cmath>
#endif

#include <warpmod/array.hpp>
#include <warpmod/random/detail/mrg_output.hpp>

namespace warpmod::detail {

inline constexpr double two_pi = 6.283185307179586;

WARPMOD_HD array<float, 2> box_muller(float u, float v) noexcept {
  const float radius = ::sqrtf(-2 * ::logf(u));
  const float angle = v * static_cast<float>(two_pi);
#ifdef __CUDA_ARCH__
  return {__fmul_rn(radius, __sinf(angle)), __fmul_rn(radius, __cosf(angle))};
#else
  return {radius * std::sin(angle), radius * std::cos(angle)};
#endif
}

WARPMOD_HD array<double, 2> box_muller(double u, double v) noexcept {
  const double radius = ::sqrt(-2 * ::log(u));
#ifdef __CUDA_ARCH__
  double sine = 0;
  double cosine = 0;
  ::sincospi(2 * v, &sine, &cosine);
  return {__dmul_rn(radius, sine), __dmul_rn(radius, cosine)};
#else
  return {radius * std::sin(two_pi * v), radius * std::cos(two_pi * v)};
#endif
}

/// The two normal draws that come from two of the generator's integers.
template <class T>
WARPMOD_HD array<T, 2> normal_pair(array<uint32_t, 2> z) noexcept {
  if constexpr (is_same<T, float>) {
    return box_muller(mrg_float(z[0]), mrg_float(z[1]));
  } else {
    return box_muller(mrg_double(z[0]), mrg_double(z[1]));
  }
}

}  // namespace warpmod::detail
