// FP64 steps that a CPU does with its own doubles, since the model is far slower. A caller may have
// changed the rounding mode, so each says what it promises in any mode.
#pragma once

#include <warpmod/detail/f64.hpp>

namespace warpmod::detail {

/// a + b, for a sum that needs no rounding. The sign of a zero is unspecified.
WARPMOD_HD constexpr f64 exact_sum(f64 a, f64 b) noexcept {
  if (on_host && WARPMOD_AT_RUN_TIME)
    return bit_copy<f64>(bit_copy<double>(a) + bit_copy<double>(b));
  return add(a, b);
}

/// a * b + c, where neither step needs rounding. The sign of a zero is unspecified.
WARPMOD_HD constexpr f64 exact_fma(f64 a, f64 b, f64 c) noexcept {
  if (on_host && WARPMOD_AT_RUN_TIME)
    return exact_sum(bit_copy<f64>(bit_copy<double>(a) * bit_copy<double>(b)), c);
  return fma(a, b, c);
}

/// Near 1.5 * 2^52 a last place is 1, so the bits of a sum differ from its bits by the addend.
WARPMOD_HD constexpr f64 whole_offset() noexcept { return biased(uint64_t{1} << 51); }

/// A whole x with |x| < 2^51, in two's complement.
WARPMOD_HD constexpr uint64_t to_whole(f64 x) noexcept {
  return exact_sum(x, whole_offset()).bits - whole_offset().bits;
}

/// The reverse of `to_whole`.
WARPMOD_HD constexpr f64 from_whole(uint64_t n) noexcept {
  return exact_sum({whole_offset().bits + n}, negate(whole_offset()));
}

/// A 0 that a compiler must read, since another file could write it. Unlike `volatile`, it can be
/// read once before a loop, which can then be vectorized.
WARPMOD_HD uint64_t unforeseen_zero() noexcept {
#if defined(__GNUC__) && !defined(__CUDA_ARCH__)
  __attribute__((used)) static uint16_t zero = 0;  // NOLINT(misc-const-correctness)
  return zero;
#else
  return 0;
#endif
}

/// round(mul(mul(a, b), c)) in two's complement, for a result below 2^51 in size. Each of the three
/// roundings is in the CPU's present mode.
WARPMOD_HD uint64_t host_round_product(f64 a, f64 b, f64 c) noexcept {
  const double product = bit_copy<double>(a) * bit_copy<double>(b) * bit_copy<double>(c);
  // This keeps the last product from being fused with the sum.
  const auto kept_apart = bit_copy<double>(bit_copy<uint64_t>(product) ^ unforeseen_zero());
  return bit_copy<uint64_t>(kept_apart + bit_copy<double>(whole_offset())) - whole_offset().bits;
}

}  // namespace warpmod::detail
