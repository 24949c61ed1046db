// The hardware's approximate reciprocals, and a model of them whose error a test can choose.
#pragma once

#include <warpmod/detail/f64.hpp>
#include <warpmod/detail/reciprocal.hpp>

namespace warpmod::detail {

/// The relative errors that the proofs allow are 2^-bits. The FP64 bound is our own measurement on
/// an H100, and not a promise of NVIDIA's. A GPU test checks both.
inline constexpr int f32_reciprocal_bits = 23;
inline constexpr int f64_reciprocal_bits = 19;

/// A method that the host runs on the model, with this error in 127ths of the bound.
template <class Method>
struct skewed : Method {
  int reciprocal_error;
};

template <class Method>
inline constexpr bool is_skewed = false;
template <class Method>
inline constexpr bool is_skewed<skewed<Method>> = true;

/// Whether this code runs on a CPU for its own sake, and not to model a GPU.
template <class Method>
inline constexpr bool is_for_cpu = on_host && !Method::uses_fp64 && !is_skewed<Method>;

#ifdef __CUDA_ARCH__
namespace ptx {

template <class Word>
WARPMOD_DEVICE Word scaled_reciprocal(Word d, int lowered_by) noexcept {
  // Adding W to a float's exponent field multiplies it by 2^W.
  const uint32_t bits = __float_as_uint(reciprocal(to_float(d)));
  Word scaled;
  truncate(__uint_as_float(bits + (bits_of<Word> << 23) - lowered_by), scaled);
  return scaled;
}

}  // namespace ptx
#endif

namespace model {

template <class Method>
WARPMOD_HD constexpr int error_of([[maybe_unused]] Method method) noexcept {
  if constexpr (is_skewed<Method>) {
    return method.reciprocal_error;
  } else {
    return 0;
  }
}

/// (1 + error/127 * 2^-bits) / x, to 53 bits, for a normal x > 0.
WARPMOD_HD constexpr f64 reciprocal(f64 x, int bits, int error) noexcept {
  const real parts = unpack(x.bits);
  const fixed_reciprocal of_significand(parts.significand.low | uint64_t{x.bits == 0});
  const f64 exact = scale(of_significand.rounded_up(), -parts.exponent);
  const f64 skew = convert(magnitude(error) * (uint64_t{1} << (52 - bits)) / 127);
  return fma(scale(exact, -52), error < 0 ? negate(skew) : skew, exact);
}

/// `x` rounded to the 24 bits of a float, and then lowered by some of its last places.
WARPMOD_HD constexpr f64 to_float(f64 x, rounding mode, uint64_t lowered_by) noexcept {
  return {(round_to_unit({false, {x.bits, 0}, 0}, 29, mode) - lowered_by) << 29};
}

}  // namespace model

/// 1/x within a factor of 1 +/- 2^-19, for x in [1, 2^128].
template <class Method>
WARPMOD_HD constexpr f64 estimate_reciprocal(f64 x, Method method) noexcept {
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME) return ptx::bits(ptx::reciprocal(ptx::value(x)));
#endif
  return model::reciprocal(x, f64_reciprocal_bits, model::error_of(method));
}

/// floor(2^W (1 - e) / d) for some e in (0, 2^-20), through FP32. Unspecified for d = 0.
///
/// Rounding d errs by 2^-24 and the reciprocal by 2^-23. Four last places, each between 2^-24 and
/// 2^-23, more than make up for both.
template <class Word, class Method>
WARPMOD_HD constexpr Word estimate_scaled_reciprocal(Word d, Method method) noexcept {
  constexpr int lowered_by = 4;
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME) return ptx::scaled_reciprocal(d, lowered_by);
#endif
  const int error = model::error_of(method);
  const f64 rounded = model::to_float(convert(d), rounding::nearest, 0);
  const f64 estimate = model::to_float(model::reciprocal(rounded, f32_reciprocal_bits, error),
                                       error < 0 ? rounding::up : rounding::down, lowered_by);
  return static_cast<Word>(
      model::round_to_unit(model::unpack(estimate.bits), -bits_of<Word>, rounding::down));
}

}  // namespace warpmod::detail
