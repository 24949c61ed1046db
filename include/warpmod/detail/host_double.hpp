// FP64 steps that a CPU does with its own doubles, since the model is far slower. A caller may have
// changed the rounding mode, so each says what it promises in any mode.
#pragma once

#include <warpmod/detail/f64.hpp>

namespace warpmod::detail {

/// a + b, for a sum that needs no rounding. The sign of a zero is unspecified.
WARPMOD_HD constexpr f64 exact_sum(f64 a, f64 b) noexcept {
  if (on_host && at_run_time()) return bit_copy<f64>(bit_copy<double>(a) + bit_copy<double>(b));
  return add(a, b);
}

/// a * b + c, where neither step needs rounding. The sign of a zero is unspecified.
WARPMOD_HD constexpr f64 exact_fma(f64 a, f64 b, f64 c) noexcept {
  if (on_host && at_run_time())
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

/// round(mul(mul(a, b), c)) in two's complement, for a result below 2^51 in size. Each of the three
/// roundings is in the CPU's present mode.
WARPMOD_HD uint64_t host_round_product(f64 a, f64 b, f64 c) noexcept {
  const auto product =
      bit_copy<uint64_t>(bit_copy<double>(a) * bit_copy<double>(b) * bit_copy<double>(c));
  // The top two bits of the exponent are both set only from 2^513, but a compiler cannot know that.
  // This keeps it from fusing the product with the sum, and unlike `volatile` it vectorizes.
  const uint64_t zero = product >> 62 & product >> 61 & 1;
  const auto kept_apart = bit_copy<double>(product ^ zero);
  return bit_copy<uint64_t>(kept_apart + bit_copy<double>(whole_offset())) - whole_offset().bits;
}

}  // namespace warpmod::detail
