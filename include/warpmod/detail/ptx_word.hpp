// Carry chains that C++ cannot express. The carry flag does not survive between asm blocks, so each
// chain is one block. word.hpp has the meaning of each function.
#pragma once

#include <warpmod/detail/config.hpp>
#include <warpmod/uint128.hpp>

#ifdef WARPMOD_PTX_WORDS
namespace warpmod::detail::ptx {

WARPMOD_DEVICE uint64_t join(uint32_t high, uint32_t low) noexcept {
  uint64_t joined;
  asm("mov.b64 %0, {%1, %2};" : "=l"(joined) : "r"(low), "r"(high));
  return joined;
}

WARPMOD_DEVICE uint32_t mad_high(uint32_t a, uint32_t b, uint32_t c) noexcept {
  uint32_t high;
  asm("{ .reg .u32 low;"
      "mad.lo.cc.u32 low, %1, %2, %3; madc.hi.u32 %0, %1, %2, 0; }"
      : "=r"(high)
      : "r"(a), "r"(b), "r"(c));
  return high;
}

WARPMOD_DEVICE uint128 mad_wide(uint64_t a, uint64_t b, uint64_t c) noexcept {
  uint128 sum;
  asm("{ .reg .u32 a0, a1, b0, b1, c0, c1, t0, t1, t2, t3;"
      "mov.b64 {a0, a1}, %2; mov.b64 {b0, b1}, %3; mov.b64 {c0, c1}, %4;"
      "mad.lo.cc.u32 t0, a0, b0, c0; madc.hi.cc.u32 t1, a0, b0, c1;"
      "madc.lo.cc.u32 t2, a1, b1, 0; madc.hi.u32 t3, a1, b1, 0;"
      "mad.lo.cc.u32 t1, a0, b1, t1; madc.hi.cc.u32 t2, a0, b1, t2; addc.u32 t3, t3, 0;"
      "mad.lo.cc.u32 t1, a1, b0, t1; madc.hi.cc.u32 t2, a1, b0, t2; addc.u32 t3, t3, 0;"
      "mov.b64 %0, {t0, t1}; mov.b64 %1, {t2, t3}; }"
      : "=l"(sum.low), "=l"(sum.high)
      : "l"(a), "l"(b), "l"(c));
  return sum;
}

}  // namespace warpmod::detail::ptx
#endif
