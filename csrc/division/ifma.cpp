// Division of 128-bit dividends in AVX-512 IFMA, which multiplies 52-bit digits, eight at a time.
// It is divide_wide's method: an estimate from the reciprocal, and one correction.
#include "division/intrinsics.hpp"

#ifdef WARPMOD_X86_VECTORS

#define WARPMOD_IFMA __attribute__((target("avx512f,avx512ifma")))

namespace warpmod::batch {
namespace {

using lanes __attribute__((vector_size(64))) = uint64_t;

/// Eight numbers of 128 bits.
struct words {
  lanes low, high;
};

/// The same in 52-bit digits. Products ignore the bits above those, so they may hold anything.
struct digits {
  lanes first, second, third;
};

constexpr uint64_t digit_mask = (uint64_t{1} << 52) - 1;

WARPMOD_IFMA words each(uint128 x) { return {lanes{} + x.low, lanes{} + x.high}; }

WARPMOD_IFMA digits to_digits(words x) { return {x.low, x.low >> 52 | x.high << 12, x.high >> 40}; }

WARPMOD_IFMA words to_words(digits x) {
  return {(x.first & digit_mask) | x.second << 52, (x.second & digit_mask) >> 12 | x.third << 40};
}

/// `sum` plus the low, or the high, digit of a * b.
WARPMOD_IFMA lanes add_low(lanes sum, lanes a, lanes b) {
  return lanes(_mm512_madd52lo_epu64(__m512i(sum), __m512i(a), __m512i(b)));
}
WARPMOD_IFMA lanes add_high(lanes sum, lanes a, lanes b) {
  return lanes(_mm512_madd52hi_epu64(__m512i(sum), __m512i(a), __m512i(b)));
}

// A comparison gives a lane of ones, which is -1, where it holds.

WARPMOD_IFMA words minus(words a, words b) {
  return {a.low - b.low, a.high - b.high + lanes(a.low < b.low)};
}

WARPMOD_IFMA words negated_where(lanes mask, words x) {
  return minus({x.low ^ mask, x.high ^ mask}, {mask, mask});
}

/// n * m / 2^156, or less than 2^-50 below it: the two lowest columns of products are left out.
/// Each carry is added last, so that the columns need not wait for each other.
WARPMOD_IFMA digits top_of_product(digits n, digits m) {
  lanes fraction = add_high(add_high(lanes{}, n.first, m.second), n.second, m.first);
  fraction = add_low(add_low(fraction, n.first, m.third), n.second, m.second);
  fraction = add_low(fraction, n.third, m.first);
  lanes first = add_high(add_high(lanes{}, n.first, m.third), n.second, m.second);
  first = add_high(first, n.third, m.first);
  first = add_low(add_low(first, n.second, m.third), n.third, m.second) + (fraction >> 52);
  lanes second = add_high(add_high(lanes{}, n.second, m.third), n.third, m.second);
  second = add_low(second, n.third, m.third) + (first >> 52);
  return {first, second, add_high(lanes{}, n.third, m.third) + (second >> 52)};
}

/// a * b, modulo 2^156.
WARPMOD_IFMA digits bottom_of_product(digits a, digits b) {
  lanes second = add_high(lanes{}, a.first, b.first);
  second = add_low(add_low(second, a.first, b.second), a.second, b.first);
  lanes third = add_high(add_high(lanes{}, a.first, b.second), a.second, b.first);
  third = add_low(add_low(third, a.first, b.third), a.second, b.second);
  return {add_low(lanes{}, a.first, b.first), second,
          add_low(third, a.third, b.first) + (second >> 52)};
}

/// The top 156 of the reciprocal's 160 bits, which over any n fall short by less than 2^-27.
WARPMOD_IFMA digits reciprocal_of(const warpmod_divisor128& d) {
  const uint32_t* m = d.reciprocal;
  const uint64_t top = detail::join(m[4], m[3]);
  const uint128 rest{detail::join(m[1], m[0]), detail::join(m[3], m[2])};
  return {lanes{} + (rest >> 4).low, lanes{} + (rest >> 56).low, lanes{} + (top >> 12)};
}

WARPMOD_IFMA lanes pick(lanes a, lanes indices, lanes b) {
  return lanes(_mm512_permutex2var_epi64(__m512i(a), __m512i(indices), __m512i(b)));
}

WARPMOD_IFMA words load(const uint128* from) {
  const auto first = lanes(_mm512_loadu_si512(from));
  const auto second = lanes(_mm512_loadu_si512(from + 4));
  const lanes even{0, 2, 4, 6, 8, 10, 12, 14};
  return {pick(first, even, second), pick(first, even + 1, second)};
}

WARPMOD_IFMA void store(uint128* to, words x) {
  const lanes pairs{0, 8, 1, 9, 2, 10, 3, 11};
  _mm512_storeu_si512(to, __m512i(pick(x.low, pairs, x.high)));
  _mm512_storeu_si512(to + 4, __m512i(pick(x.low, pairs + 4, x.high)));
}

WARPMOD_IFMA __attribute__((flatten)) void divide_eights(const warpmod_divisor128& state,
                                                         wide_request request, uint64_t count) {
  const words d = each(detail::magnitude_of(state));
  const digits reciprocal = reciprocal_of(state);
  const lanes d_is_negative = lanes{} - uint64_t{state.sign < 0};
  for (uint64_t i = 0; i < count; i += 8) {
    const words given = load(request.input + i);
    const lanes is_negative = request.is_signed ? 0 - (given.high >> 63) : lanes{};
    const words n = negated_where(is_negative, given);
    const digits estimate = top_of_product(to_digits(n), reciprocal);
    const words r = minus(n, to_words(bottom_of_product(estimate, to_digits(d))));
    const auto is_short = lanes((r.high > d.high) | ((r.high == d.high) & (r.low >= d.low)));
    if (request.wants_remainder) {
      const words remainder = minus(r, {d.low & is_short, d.high & is_short});
      store(request.output + i, negated_where(is_negative, remainder));
    } else {
      const words quotient = minus(to_words(estimate), {is_short, is_short});
      store(request.output + i, negated_where(is_negative ^ d_is_negative, quotient));
    }
  }
}

}  // namespace

uint64_t divide_by_ifma(const warpmod_divisor128& d, wide_request request, uint64_t count) {
  if (!has_avx512() || !__builtin_cpu_supports("avx512ifma")) return 0;
  divide_eights(d, request, count / 8 * 8);
  return count / 8 * 8;
}

}  // namespace warpmod::batch
#endif
