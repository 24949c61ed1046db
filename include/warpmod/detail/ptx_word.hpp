// Carry chains that C++ cannot express. The carry flag does not survive between asm blocks, so each
// chain is one block. word.hpp has the meaning of each function.
//
// An output may share a register with an input, and CUDA 12.0 has no `&` to forbid that. So a block
// writes no output until it has read every input.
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

/// From C++, the count gets a mask that the instruction does not need.
WARPMOD_DEVICE uint32_t shift_by_fields(uint32_t x, uint32_t count, uint32_t bits) noexcept {
  asm("{ .reg .u32 by; mul.lo.u32 by, %1, %2; shf.r.wrap.b32 %0, %0, 0, by; }"
      : "+r"(x)
      : "r"(count), "r"(bits));
  return x;
}

/// From C++, a test of the sign compares both halves.
WARPMOD_DEVICE bool top_bit(uint64_t x) noexcept {
  int32_t high;
  asm("{ .reg .u32 low; mov.b64 {low, %0}, %1; }" : "=r"(high) : "l"(x));
  return high < 0;
}

/// From C++, a half of a 64-bit word as an operand leaves a stray addition of zero.
WARPMOD_DEVICE uint64_t mul_wide(uint32_t a, uint32_t b) noexcept {
  uint64_t product;
  asm("mul.wide.u32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
  return product;
}

/// One block keeps both on the same operands, so that ptxas shares their partial products.
WARPMOD_DEVICE uint128 mul_wide(uint64_t a, uint64_t b) noexcept {
  uint128 product;
  asm("{ .reg .u64 high; mul.hi.u64 high, %2, %3; mul.lo.u64 %0, %2, %3; mov.b64 %1, high; }"
      : "=l"(product.low), "=l"(product.high)
      : "l"(a), "l"(b));
  return product;
}

/// The halves' two cross products are equal, so it makes one and doubles it. Each shift becomes
/// part of its addition.
WARPMOD_DEVICE uint128 square_wide(uint64_t a) noexcept {
  uint128 square;
  asm("{ .reg .u32 a0, a1, c0, c1, c2, t0, t1, t2, t3; .reg .u64 w; mov.b64 {a0, a1}, %2;"
      "mul.wide.u32 w, a0, a1; mov.b64 {c0, c1}, w; mul.wide.u32 w, a0, a0; mov.b64 {t0, t1}, w;"
      "mul.wide.u32 w, a1, a1; mov.b64 {t2, t3}, w;"
      "shr.u32 c2, c1, 31; shf.l.wrap.b32 c1, c0, c1, 1; shl.b32 c0, c0, 1;"
      "add.cc.u32 t1, t1, c0; addc.cc.u32 t2, t2, c1; addc.u32 t3, t3, c2;"
      "mov.b64 %0, {t0, t1}; mov.b64 %1, {t2, t3}; }"
      : "=l"(square.low), "=l"(square.high)
      : "l"(a));
  return square;
}

WARPMOD_DEVICE uint64_t mad_wrapping(uint32_t a, uint32_t b, uint64_t c) noexcept {
  asm("{ .reg .u32 low, high; mov.b64 {low, high}, %0;"
      "mad.lo.cc.u32 low, %1, %2, low; madc.hi.u32 high, %1, %2, high; mov.b64 %0, {low, high}; }"
      : "+l"(c)
      : "r"(a), "r"(b));
  return c;
}

WARPMOD_DEVICE void accumulate(uint64_t& sum, uint32_t& carries, uint32_t a, uint32_t b) noexcept {
  asm("{ .reg .u32 low, high; mov.b64 {low, high}, %0;"
      "mad.lo.cc.u32 low, %2, %3, low; madc.hi.cc.u32 high, %2, %3, high; addc.u32 %1, %1, 0;"
      "mov.b64 %0, {low, high}; }"
      : "+l"(sum), "+r"(carries)
      : "r"(a), "r"(b));
}

WARPMOD_DEVICE void accumulate(uint128& sum, uint64_t& carries, uint64_t a, uint64_t b) noexcept {
  asm("{ .reg .u64 low, high;"
      "mad.lo.cc.u64 low, %3, %4, %0; madc.hi.cc.u64 high, %3, %4, %1; addc.u64 %2, %2, 0;"
      "mov.b64 %0, low; mov.b64 %1, high; }"
      : "+l"(sum.low), "+l"(sum.high), "+l"(carries)
      : "l"(a), "l"(b));
}

/// Adds to `sum`, and returns the carry out of it.
WARPMOD_DEVICE uint32_t add_to(uint128& sum, uint128 x) noexcept {
  uint32_t carry;
  asm("{ .reg .u64 low; add.cc.u64 low, %0, %3; addc.cc.u64 %1, %1, %4; addc.u32 %2, 0, 0;"
      "mov.b64 %0, low; }"
      : "+l"(sum.low), "+l"(sum.high), "=r"(carry)
      : "l"(x.low), "l"(x.high));
  return carry;
}

/// The low halves' product matters only for its carry, which bits 32 to 63 of the result reveal.
WARPMOD_DEVICE uint64_t mul_high_given_low(uint64_t a, uint64_t b, uint64_t low) noexcept {
  uint64_t high;
  asm("{ .reg .u32 a0, a1, b0, b1, t1, t2, t3;"
      "mov.b64 {a0, a1}, %1; mov.b64 {b0, b1}, %2;"
      "mul.lo.u32 t1, a0, b1; mul.hi.u32 t2, a0, b1;"
      "mad.lo.cc.u32 t1, a1, b0, t1; madc.hi.cc.u32 t2, a1, b0, t2; addc.u32 t3, 0, 0;"
      "add.cc.u32 t1, t1, %3; madc.lo.cc.u32 t2, a1, b1, t2; madc.hi.u32 t3, a1, b1, t3;"
      "mov.b64 %0, {t2, t3}; }"
      : "=l"(high)
      : "l"(a), "l"(b), "r"(~static_cast<uint32_t>(low >> 32)));
  return high;
}

/// Subtracting ~x2 is adding x2 + 1, and its borrow stays in the flag for two more instructions.
WARPMOD_DEVICE uint64_t reduce_goldilocks(uint128 x) noexcept {
  asm("{ .reg .u32 x0, x1, x2, x3, top; mov.b64 {x0, x1}, %0; mov.b64 {x2, x3}, %1; not.b32 x2, x2;"
      "sub.cc.u32 x1, x1, x2; subc.u32 x1, x1, 0; subc.cc.u32 x3, x3, x2; subc.u32 top, 1, 0;"
      "sub.cc.u32 x0, x0, x3; subc.cc.u32 x1, x1, top; subc.u32 top, 0, 0;"
      "sub.cc.u32 x0, x0, top; subc.u32 x1, x1, 0; mov.b64 %0, {x0, x1}; }"
      : "+l"(x.low)
      : "l"(x.high));
  return x.low;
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
