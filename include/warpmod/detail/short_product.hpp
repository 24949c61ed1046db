// 64-bit steps that leave out work which a butterfly does not need. See word.hpp for the full ones.
#pragma once

#include <warpmod/detail/word.hpp>

namespace warpmod::detail {

#ifdef WARPMOD_PTX_WORDS
namespace ptx {

// A `mad.lo.cc` and the `madc.hi` after it become one wide multiplication with its addend.

WARPMOD_DEVICE uint64_t mad_low(uint64_t a, uint64_t b, uint64_t c) noexcept {
  asm("{ .reg .u32 a0, a1, b0, b1, low, high;"
      "mov.b64 {a0, a1}, %1; mov.b64 {b0, b1}, %2; mov.b64 {low, high}, %0;"
      "mad.lo.cc.u32 low, a0, b0, low; madc.hi.u32 high, a0, b0, high;"
      "mad.lo.u32 high, a0, b1, high; mad.lo.u32 high, a1, b0, high; mov.b64 %0, {low, high}; }"
      : "+l"(c)
      : "l"(a), "l"(b));
  return c;
}

WARPMOD_DEVICE uint64_t mul_high_short(uint64_t a, uint64_t b) noexcept {
  uint64_t estimate;
  asm("{ .reg .u32 a0, a1, b0, b1, t1, t2, t3; .reg .u64 cross;"
      "mov.b64 {a0, a1}, %1; mov.b64 {b0, b1}, %2; mul.wide.u32 cross, a0, b1; mov.b64 {t1, t2}, "
      "cross;"
      "mad.lo.cc.u32 t1, a1, b0, t1; madc.hi.cc.u32 t2, a1, b0, t2; addc.u32 t3, 0, 0;"
      "mad.lo.cc.u32 t2, a1, b1, t2; madc.hi.u32 t3, a1, b1, t3; mov.b64 %0, {t2, t3}; }"
      : "=l"(estimate)
      : "l"(a), "l"(b));
  return estimate;
}

/// After a borrow, `wrapped` is 2^32 - 1. Taking that off is adding p, modulo 2^64.
WARPMOD_DEVICE uint64_t sub_goldilocks(uint64_t a, uint64_t b) noexcept {
  asm("{ .reg .u32 a0, a1, b0, b1, wrapped; mov.b64 {a0, a1}, %0; mov.b64 {b0, b1}, %1;"
      "sub.cc.u32 a0, a0, b0; subc.cc.u32 a1, a1, b1; subc.u32 wrapped, 0, 0;"
      "sub.cc.u32 a0, a0, wrapped; subc.u32 a1, a1, 0; mov.b64 %0, {a0, a1}; }"
      : "+l"(a)
      : "l"(b));
  return a;
}

}  // namespace ptx
#endif

/// a * b + c, modulo 2^W.
WARPMOD_HD constexpr uint32_t mad_low(uint32_t a, uint32_t b, uint32_t c) noexcept {
  return a * b + c;
}
WARPMOD_HD constexpr uint64_t mad_low(uint64_t a, uint64_t b, uint64_t c) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) return ptx::mad_low(a, b, c);
#endif
  return a * b + c;
}

/// The high word of a * b, or 1 less: it leaves out the product of the low halves.
WARPMOD_HD constexpr uint64_t mul_high_short(uint64_t a, uint64_t b) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) return ptx::mul_high_short(a, b);
#endif
  const uint64_t first = mul_wide(low_half(a), high_half(b));
  const uint64_t second = mul_wide(high_half(a), low_half(b)) + low_half(first);
  return mul_wide(high_half(a), high_half(b)) + high_half(first) + high_half(second);
}

/// a - b modulo p = 2^64 - 2^32 + 1, for a < p and b <= p.
WARPMOD_HD constexpr uint64_t sub_goldilocks(uint64_t a, uint64_t b) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) return ptx::sub_goldilocks(a, b);
#endif
  return add_if(a < b, a - b, uint64_t{0xffffffff00000001});
}

}  // namespace warpmod::detail
