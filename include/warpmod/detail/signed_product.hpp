// Products of 32-bit words that are read as signed. Results are in two's complement.
#pragma once

#include <warpmod/detail/word.hpp>

namespace warpmod::detail {

#ifdef WARPMOD_PTX_WORDS
namespace ptx {

// From C++, the operands are widened first, and the products take 64 bits by 64.

WARPMOD_DEVICE uint64_t signed_mul_wide(uint32_t a, uint32_t b) noexcept {
  uint64_t product;
  asm("mul.wide.s32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
  return product;
}

WARPMOD_DEVICE uint32_t signed_mad_high(uint32_t a, uint32_t b, uint64_t c) noexcept {
  asm("{ .reg .s32 low, high; mov.b64 {low, high}, %2;"
      "mad.lo.cc.s32 low, %0, %1, low; madc.hi.s32 %0, %0, %1, high; }"
      : "+r"(a)
      : "r"(b), "l"(c));
  return a;
}

}  // namespace ptx
#endif

/// a * b, in full.
WARPMOD_HD constexpr uint64_t signed_mul_wide(uint32_t a, uint32_t b) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) return ptx::signed_mul_wide(a, b);
#endif
  return static_cast<uint64_t>(int64_t{static_cast<int32_t>(a)} * static_cast<int32_t>(b));
}

/// The high word of a * b + c.
WARPMOD_HD constexpr uint32_t signed_mad_high(uint32_t a, uint32_t b, uint64_t c) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) return ptx::signed_mad_high(a, b, c);
#endif
  return high_half(signed_mul_wide(a, b) + c);
}

}  // namespace warpmod::detail
