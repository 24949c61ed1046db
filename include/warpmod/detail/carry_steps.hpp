// Corrections that depend on a carry. On a GPU the carry is their predicate, which saves the
// comparison and the selection that C++ would need.
#pragma once

#include <warpmod/detail/word.hpp>

namespace warpmod::detail {

#ifdef WARPMOD_PTX_WORDS
namespace ptx {

WARPMOD_DEVICE uint32_t mad_high_or_more(uint32_t a, uint32_t b, uint64_t c,
                                         uint32_t more) noexcept {
  uint32_t sum;
  asm("{ .reg .u32 low, high, carry; .reg .pred carried; mov.b64 {low, high}, %3;"
      "mad.lo.cc.u32 low, %1, %2, low; madc.hi.cc.u32 high, %1, %2, high; addc.u32 carry, 0, 0;"
      "setp.ne.u32 carried, carry, 0; @carried add.u32 high, high, %4; mov.u32 %0, high; }"
      : "=r"(sum)
      : "r"(a), "r"(b), "l"(c), "r"(more));
  return sum;
}

WARPMOD_DEVICE uint64_t sub_or_more(uint64_t a, uint64_t b, uint64_t more) noexcept {
  uint64_t difference;
  asm("{ .reg .u32 a0, a1, b0, b1, m0, m1, carry; .reg .pred borrowed;"
      "mov.b64 {a0, a1}, %1; mov.b64 {b0, b1}, %2; mov.b64 {m0, m1}, %3;"
      "not.b32 b0, b0; not.b32 b1, b1; add.cc.u32 carry, 0xffffffff, 1;"
      "addc.cc.u32 a0, a0, b0; addc.cc.u32 a1, a1, b1; addc.u32 carry, 0, 0;"
      "setp.eq.u32 borrowed, carry, 0;"
      "@borrowed add.cc.u32 a0, a0, m0; @borrowed addc.u32 a1, a1, m1; mov.b64 %0, {a0, a1}; }"
      : "=l"(difference)
      : "l"(a), "l"(b), "l"(more));
  return difference;
}

}  // namespace ptx
#endif

/// The high word of a * b + c modulo 2^64, plus `more` if that sum overflows.
WARPMOD_HD constexpr uint32_t mad_high_or_more(uint32_t a, uint32_t b, uint64_t c,
                                               uint32_t more) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) return ptx::mad_high_or_more(a, b, c, more);
#endif
  const uint64_t sum = mul_wide(a, b) + c;
  return add_if(sum < c, high_half(sum), more);
}

/// a - b, plus `more` if b is the larger.
WARPMOD_HD constexpr uint64_t sub_or_more(uint64_t a, uint64_t b, uint64_t more) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) return ptx::sub_or_more(a, b, more);
#endif
  return add_if(a < b, a - b, more);
}

}  // namespace warpmod::detail
