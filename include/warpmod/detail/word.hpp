// Integer primitives: an instruction or a builtin where there is one, and portable C++ otherwise.
#pragma once

#include <warpmod/detail/ptx_word.hpp>
#include <warpmod/detail/traits.hpp>
#include <warpmod/uint128.hpp>

namespace warpmod::detail {

#ifdef WARPMOD_GNU_WORDS
__extension__ using native_uint128 = unsigned __int128;
#endif

template <class T>
WARPMOD_HD constexpr T min(T a, T b) noexcept {
  return b < a ? b : a;
}
template <class T>
WARPMOD_HD constexpr T max(T a, T b) noexcept {
  return a < b ? b : a;
}

WARPMOD_HD constexpr uint32_t low_half(uint64_t x) noexcept { return static_cast<uint32_t>(x); }
WARPMOD_HD constexpr uint32_t high_half(uint64_t x) noexcept { return low_half(x >> 32); }

/// high * 2^32 + low.
WARPMOD_HD constexpr uint64_t join(uint32_t high, uint32_t low) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (at_run_time()) return ptx::join(high, low);
#endif
  return uint64_t{high} << 32 | low;
}

/// The number of bits that `x` needs: 0 for 0, and floor(log2 x) + 1 otherwise.
WARPMOD_HD constexpr int bit_width(uint64_t x) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (at_run_time()) return 64 - __clzll(static_cast<long long>(x));
#endif
#ifdef WARPMOD_GNU_WORDS
  return x == 0 ? 0 : 64 - __builtin_clzll(x);
#else
  int width = 0;
  for (int step = 32; step > 0; step /= 2) {
    if (x >> step != 0) x >>= step, width += step;
  }
  return width + static_cast<int>(x);
#endif
}
WARPMOD_HD constexpr int bit_width(uint128 x) noexcept {
  return x.high != 0 ? 64 + bit_width(x.high) : bit_width(x.low);
}

/// a * b, in full.
WARPMOD_HD constexpr uint64_t mul_wide(uint32_t a, uint32_t b) noexcept { return uint64_t{a} * b; }

/// a * b + c, in full.
WARPMOD_HD constexpr uint128 mad_wide(uint64_t a, uint64_t b, uint64_t c) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (at_run_time()) return ptx::mad_wide(a, b, c);
#endif
#ifdef WARPMOD_GNU_WORDS
  const native_uint128 sum = native_uint128{a} * b + c;
  return {static_cast<uint64_t>(sum), static_cast<uint64_t>(sum >> 64)};
#else
  // A 32-bit product plus two 32-bit words never overflows.
  const uint64_t first = mul_wide(low_half(a), low_half(b)) + low_half(c);
  const uint64_t second = mul_wide(high_half(a), low_half(b)) + high_half(c) + high_half(first);
  const uint64_t third = mul_wide(low_half(a), high_half(b)) + low_half(second);
  return {join(low_half(third), low_half(first)),
          mul_wide(high_half(a), high_half(b)) + high_half(second) + high_half(third)};
#endif
}

WARPMOD_HD constexpr uint128 mul_wide(uint64_t a, uint64_t b) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (at_run_time()) return {a * b, __umul64hi(a, b)};
#endif
  return mad_wide(a, b, 0);
}

/// The high word of a * b + c.
WARPMOD_HD constexpr uint32_t mad_high(uint32_t a, uint32_t b, uint32_t c) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (at_run_time()) return ptx::mad_high(a, b, c);
#endif
  return high_half(mul_wide(a, b) + c);
}
WARPMOD_HD constexpr uint64_t mad_high(uint64_t a, uint64_t b, uint64_t c) noexcept {
  return mad_wide(a, b, c).high;
}

}  // namespace warpmod::detail
