// Integer primitives: an instruction or a builtin where there is one, and portable C++ otherwise.
#pragma once

#include <warpmod/detail/ptx_word.hpp>
#include <warpmod/detail/traits.hpp>
#include <warpmod/detail/x86_word.hpp>
#include <warpmod/uint128.hpp>

namespace warpmod::detail {

// Windows has macros named min and max.
template <class T>
WARPMOD_HD constexpr T lesser(T a, T b) noexcept {
  return b < a ? b : a;
}
template <class T>
WARPMOD_HD constexpr T greater(T a, T b) noexcept {
  return a < b ? b : a;
}

WARPMOD_HD constexpr uint32_t low_half(uint64_t x) noexcept { return static_cast<uint32_t>(x); }
WARPMOD_HD constexpr uint32_t high_half(uint64_t x) noexcept { return low_half(x >> 32); }
WARPMOD_HD constexpr uint64_t low_half(uint128 x) noexcept { return x.low; }
WARPMOD_HD constexpr uint64_t high_half(uint128 x) noexcept { return x.high; }

WARPMOD_HD constexpr uint128 join(uint64_t high, uint64_t low) noexcept { return {low, high}; }

/// high * 2^32 + low.
WARPMOD_HD constexpr uint64_t join(uint32_t high, uint32_t low) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) return ptx::join(high, low);
#endif
  return uint64_t{high} << 32 | low;
}

WARPMOD_HD constexpr bool top_bit(uint64_t x) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) return ptx::top_bit(x);
#endif
  return x >> 63 != 0;
}

/// x >> (count * bits % 32).
WARPMOD_HD constexpr uint32_t shift_by_fields(uint32_t x, uint32_t count, uint32_t bits) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) return ptx::shift_by_fields(x, count, bits);
#endif
  return x >> count * bits % 32;
}

/// The number of bits that `x` needs: 0 for 0, and floor(log2 x) + 1 otherwise.
WARPMOD_HD constexpr int bit_width(uint64_t x) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) return 64 - __clzll(static_cast<long long>(x));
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
WARPMOD_HD constexpr uint64_t mul_wide(uint32_t a, uint32_t b) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) return ptx::mul_wide(a, b);
#endif
  return uint64_t{a} * b;
}

/// a * b + c, modulo 2^64.
WARPMOD_HD constexpr uint64_t mad_wrapping(uint32_t a, uint32_t b, uint64_t c) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) return ptx::mad_wrapping(a, b, c);
#endif
  return mul_wide(a, b) + c;
}

/// a * b + c, in full.
WARPMOD_HD constexpr uint64_t mad_wide(uint32_t a, uint32_t b, uint32_t c) noexcept {
  return mad_wrapping(a, b, uint64_t{c});
}

/// a * b + c, in full.
WARPMOD_HD constexpr uint128 mad_wide(uint64_t a, uint64_t b, uint64_t c) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) return ptx::mad_wide(a, b, c);
#endif
#ifdef WARPMOD_GNU_WORDS
  const __uint128_t sum = __uint128_t{a} * b + c;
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
  if (WARPMOD_AT_RUN_TIME) return ptx::mul_wide(a, b);
#endif
  return mad_wide(a, b, 0);
}

/// a * a, in full.
template <class Word>
WARPMOD_HD constexpr auto square_wide(Word a) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if constexpr (sizeof(Word) == 8) {
    if (WARPMOD_AT_RUN_TIME) return ptx::square_wide(a);
  }
#endif
  return mul_wide(a, a);
}

/// The high word of a * b.
WARPMOD_HD constexpr uint32_t mul_high(uint32_t a, uint32_t b) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) return __umulhi(a, b);
#endif
  return high_half(mul_wide(a, b));
}
WARPMOD_HD constexpr uint64_t mul_high(uint64_t a, uint64_t b) noexcept {
  return mul_wide(a, b).high;
}

/// The high word of a * b + c.
WARPMOD_HD constexpr uint32_t mad_high(uint32_t a, uint32_t b, uint32_t c) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) return ptx::mad_high(a, b, c);
#endif
  return high_half(mul_wide(a, b) + c);
}
WARPMOD_HD constexpr uint64_t mad_high(uint64_t a, uint64_t b, uint64_t c) noexcept {
  return mad_wide(a, b, c).high;
}

/// A sum modulo 2^128, and the carry out of it: 0 or 1.
struct carried_sum {
  uint128 sum;
  uint32_t carry;
};

WARPMOD_HD constexpr carried_sum add_with_carry(uint128 a, uint128 b) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) {
    const uint32_t carry = ptx::add_to(a, b);
    return {a, carry};
  }
#endif
#ifdef WARPMOD_X86_WORDS
  if (WARPMOD_AT_RUN_TIME) {
    const uint32_t carry = x86::add_to(a, b);
    return {a, carry};
  }
#endif
  // In words, since GCC keeps sums of its 128-bit type on the stack.
  const uint128 sum = a + b;
  const uint64_t high = a.high + b.high;
  return {sum, uint32_t{high < a.high} | uint32_t{sum.high < high}};
}

/// a * b + c, modulo 2^128.
WARPMOD_HD constexpr uint128 mad_low(uint128 a, uint128 b, uint128 c) noexcept {
#ifdef WARPMOD_X86_WORDS
  if (WARPMOD_AT_RUN_TIME) return x86::mad_low(a, b, c);
#endif
  const uint128 first =
      on_host ? mul_wide(a.low, b.low) + uint128{c.low, 0} : mad_wide(a.low, b.low, c.low);
  return {first.low, first.high + c.high + a.low * b.high + a.high * b.low};
}

/// The high half of a * b.
WARPMOD_HD constexpr uint128 mul_high(uint128 a, uint128 b) noexcept {
#ifdef WARPMOD_X86_WORDS
  if (WARPMOD_AT_RUN_TIME) return x86::mul_high(a, b);
#endif
  const uint128 second = mul_wide(a.high, b.low) + uint128{mul_high(a.low, b.low), 0};
  const uint128 third = mul_wide(a.low, b.high) + uint128{second.low, 0};
  return mul_wide(a.high, b.high) + uint128{second.high, 0} + uint128{third.high, 0};
}

/// The high word of a * b, whose low word is known to be `low`.
WARPMOD_HD constexpr uint32_t mul_high_given_low(uint32_t a, uint32_t b,
                                                 uint32_t /*low*/) noexcept {
  return mul_high(a, b);
}
WARPMOD_HD constexpr uint64_t mul_high_given_low(uint64_t a, uint64_t b,
                                                 [[maybe_unused]] uint64_t low) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) return ptx::mul_high_given_low(a, b, low);
#endif
  return mul_high(a, b);
}

/// a + b if `condition` holds, and otherwise a.
template <class Word>
WARPMOD_HD constexpr Word add_if(bool condition, Word a, Word b) noexcept {
  // A CPU would mispredict the branch.
  return a + (on_host ? b & (0 - Word{condition}) : condition ? b : 0);
}

/// An `x` that fits the unsigned type T. A device compiler may then reuse the zeros above it.
template <class T = uint32_t, class Word>
WARPMOD_HD constexpr T known_narrow(Word x) noexcept {
#ifdef __CUDA_ARCH__
  if (WARPMOD_AT_RUN_TIME) __builtin_assume(x >> bits_of<T> == 0);
#endif
  return static_cast<T>(x);
}

/// A sum of fewer than 2^32 products of W-bit words, in three words.
template <class Word>
struct product_sum {
  double_word_t<Word> low{};
  Word carries = 0;

  WARPMOD_HD constexpr void add(Word a, Word b) noexcept {
#ifdef WARPMOD_PTX_WORDS
    if (WARPMOD_AT_RUN_TIME) return ptx::accumulate(low, carries, a, b);
#endif
    const auto product = mul_wide(a, b);
#ifdef WARPMOD_GNU_WORDS
    if constexpr (is_wide<Word>) {  // Compilers find the carry flag only in their own type.
      const __uint128_t term = __uint128_t{a} * b;
      const __uint128_t sum = (__uint128_t{low.high} << 64 | low.low) + term;
      low = {static_cast<uint64_t>(sum), static_cast<uint64_t>(sum >> 64)};
      carries += Word{sum < term};
      return;
    }
#endif
    low = low + product;
    carries += Word{low < product};
  }
};

}  // namespace warpmod::detail
