// Carry chains for an x86-64 host. From C++, GCC moves their words through the stack and rebuilds
// each carry from a comparison, which doubles their time. word.hpp has the meaning of each
// function.
#pragma once

#include <warpmod/detail/config.hpp>
#include <warpmod/uint128.hpp>

#ifdef WARPMOD_X86_WORDS
namespace warpmod::detail::x86 {

// Each instruction is in both dialects, {AT&T|Intel}, so that -masm=intel compiles.

inline uint128 mul_wide(uint64_t a, uint64_t b) noexcept {
  uint128 product;
  asm("mul %3" : "=a"(product.low), "=d"(product.high) : "%0"(a), "r"(b) : "cc");
  return product;
}

/// Adds to `sum`, and returns the carry out of it.
inline uint32_t add_to(uint128& sum, uint128 x) noexcept {
  bool carry = false;  // NOLINT(misc-const-correctness): the assembly writes it.
  asm("add {%3, %0|%0, %3}; adc {%4, %1|%1, %4}"
      : "+&r"(sum.low), "+r"(sum.high), "=@ccc"(carry)
      : "re"(x.low), "re"(x.high));
  return uint32_t{carry};
}

inline uint128 add(uint128 a, uint128 b) noexcept {
  add_to(a, b);
  return a;
}

inline uint128 mad_low(uint128 a, uint128 b, uint128 c) noexcept {
  const uint128 first = add(mul_wide(a.low, b.low), c);
  return {first.low, first.high + a.low * b.high + a.high * b.low};
}

/// With a mask, since signs are as hard to predict as the data.
inline uint128 with_sign(bool negative, uint128 x) noexcept {
  if (__builtin_constant_p(negative) && !negative) return x;  // Nothing folds assembly away.
  const uint64_t mask = 0 - uint64_t{negative};
  const uint128 lowered = add(x, {mask, mask});
  return {lowered.low ^ mask, lowered.high ^ mask};
}

inline uint128 mul_high(uint128 a, uint128 b) noexcept {
  const uint128 second = add(mul_wide(a.high, b.low), {mul_wide(a.low, b.low).high, 0});
  const uint128 third = add(mul_wide(a.low, b.high), {second.low, 0});
  return add(add(mul_wide(a.high, b.high), {second.high, 0}), {third.high, 0});
}

}  // namespace warpmod::detail::x86
#endif
