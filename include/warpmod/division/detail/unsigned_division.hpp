// An unsigned dividend over the magnitude of a divisor, by both methods. Callers take the part of
// the result that they need, and the compiler drops the other.
#pragma once

#include <warpmod/detail/estimate.hpp>
#include <warpmod/detail/f32.hpp>
#include <warpmod/division/detail/divisor_setup.hpp>
#include <warpmod/division/div_result.hpp>
#include <warpmod/division/index23.hpp>
#include <warpmod/division/index52.hpp>

namespace warpmod::detail {

template <class State>
inline constexpr bool is_narrow_divisor = is_narrow<decltype(State::negated)>;

/// |d|.
template <class State>
WARPMOD_HD constexpr auto magnitude_of(const State& d) noexcept {
  return 0 - d.negated;
}

/// n - q * |d|, in the narrower of the two types, for the true quotient q.
template <class Word, class State>
WARPMOD_HD constexpr Word remainder_from(Word n, Word q, const State& d) noexcept {
  using narrower = choose_t<is_narrow_divisor<State>, uint32_t, Word>;
  return static_cast<narrower>(q) * static_cast<narrower>(d.negated) + static_cast<narrower>(n);
}

template <class Word, class State>
WARPMOD_HD constexpr div_result<Word> divide_by_multiply(Word n, const State& d) noexcept {
  Word q = 0;
  if constexpr (!is_narrow_divisor<State>) {
    q = static_cast<Word>(mad_high(uint64_t{n}, d.multiplier, d.addend) >> d.shift);
  } else if constexpr (is_narrow<Word>) {
    q = mad_high(n, d.multiplier, d.addend) >> d.shift;
  } else {
    q = mad_high(n, d.wide_multiplier, d.wide_adds != 0 ? d.wide_multiplier : 0) >> d.shift;
  }
  return {q, remainder_from(n, q, d)};
}

/// The largest integer under 2^(32 + shift) / |d|.
WARPMOD_HD constexpr uint32_t below_reciprocal(const warpmod_divisor32& d) noexcept {
  return d.multiplier - uint32_t{d.addend == 0};
}

/// The largest integer under 2^(64 + shift) / |d|.
WARPMOD_HD constexpr uint64_t below_reciprocal(const warpmod_divisor64& d) noexcept {
  return d.multiplier - uint64_t{d.addend == 0};
}

WARPMOD_HD constexpr uint16_t mul_high_16(uint16_t a, uint16_t b) noexcept {
  return static_cast<uint16_t>(uint32_t{a} * b >> 16);
}

/// For n and |d| of 8 or 16 bits. Every step is 16 bits wide, so a CPU's vectors hold more.
template <int Bits>
WARPMOD_HD constexpr div_result<uint32_t> divide_small(uint32_t n,
                                                       const warpmod_divisor32& d) noexcept {
  static_assert(Bits == 8 || Bits == 16);
  const int shift = d.shift % Bits;  // The % only tells the compiler its range.
  if constexpr (Bits == 8) {
    // The multiplier is 2^16 / d rounded up, so n / d is missed by less than 2^-8, and one step of
    // 1/d. The product's fraction then gives the remainder: Lemire, Kaser and Kurz, "Faster
    // remainder by direct computation" (2019). For d = 1 the multiplier wraps to 0.
    const auto multiplier = static_cast<uint16_t>((below_reciprocal(d) >> 16 >> shift) + 1);
    const uint16_t byte = static_cast<uint8_t>(n);
    const auto fraction = static_cast<uint16_t>(byte * multiplier);
    // Narrowed before it is negated, or GCC multiplies by it in 32-bit lanes.
    const auto divisor = static_cast<uint16_t>(0 - static_cast<uint16_t>(d.negated));
    const uint16_t all_if_one = multiplier == 0 ? 0xffff : 0;
    return {static_cast<uint16_t>(mul_high_16(byte, multiplier) | (byte & all_if_one)),
            mul_high_16(fraction, divisor)};
  } else {
    // Granlund and Montgomery, "Division by invariant integers using multiplication" (1994). The
    // multiplier is 2^(17 + shift) / d rounded up, less the 2^16 that adding n puts back. For a
    // power of two that leaves 2^16, which wraps to 0, and n is then only shifted.
    const auto multiplier = static_cast<uint16_t>((below_reciprocal(d) >> 15) + 1);
    const uint16_t high = mul_high_16(static_cast<uint16_t>(n), multiplier);
    const auto halved =
        static_cast<uint16_t>(static_cast<uint16_t>(n - high) >> int{multiplier != 0});
    const uint32_t q = static_cast<uint16_t>(static_cast<uint16_t>(high + halved) >> shift);
    return {q, remainder_from(n, q, d)};
  }
}

/// The top 56 bits of the multiplier for 64-bit dividends, for index_quotient.
template <class State>
WARPMOD_HD constexpr uint64_t index_multiplier(const State& d) noexcept {
  if constexpr (is_narrow_divisor<State>) {
    return d.wide_multiplier >> 8;
  } else {
    return d.multiplier >> 8;
  }
}

/// The shift for index_quotient, from floor(log2 |d|). Where the sum is past 63 the quotient is 0.
WARPMOD_HD constexpr uint32_t index_shift(uint32_t log2) noexcept { return lesser(log2 + 3, 63U); }

/// floor(n / |d|) for n < 2^52, in two 32-bit products and a float's, where any n would take four.
///
/// 1. n * multiplier / 2^53 is n / |d| in units of 2^-shift. One step of 1/|d| is more than 4
///    of those.
/// 2. n's top 31 bits meet both words of the multiplier. That falls short by less than 3/2: 1 for
///    the dropped low word, and 1/2 for the multiplier's own rounding.
/// 3. Its low 21 bits are a subnormal, and the multiplier's high word is a float's significand.
/// Their
///    product falls short by less than 2: 1 for its own rounding, and 1 for the float's.
/// 4. The sum is a whole number, so a bias of 3 makes up for all that, and stays inside the step.
WARPMOD_HD constexpr uint64_t index_quotient(uint64_t n, uint64_t multiplier,
                                             uint32_t shift) noexcept {
  constexpr uint32_t bias = 3;
  constexpr uint32_t exponent_of_two = 128U << 23;  // The significand's leading bit doubles it.
  const uint32_t top = low_half(n >> 21);
  // A product, since a mask would fall on the busier pipe.
  const uint32_t rest = low_half(n) + top * (0 - (1U << 21));
  const uint32_t tail = floor_product_plus(rest, {high_half(multiplier) + exponent_of_two}, bias);
  const uint32_t middle = high_half(mad_wrapping(top, low_half(multiplier), join(tail, 0U)));
  return mad_wide(top, high_half(multiplier), middle) >> shift;
}

/// floor(n / |d|), from and to a subnormal, for n < 2^52.
///
/// The reciprocal is 1/d rounded up, so n/d <= n * reciprocal < (n/d)(1 + 2^-52) < (n + 1)/d.
template <class State>
WARPMOD_HD constexpr f64 subnormal_quotient(f64 n, const State& d) noexcept {
  return floor_product(n, f64{d.reciprocal});
}

/// For a subnormal n < 2^52.
template <class State>
WARPMOD_HD constexpr div_result<uint64_t> divide_subnormal(f64 n, const State& d) noexcept {
  const f64 q = subnormal_quotient(n, d);
  if constexpr (is_narrow_divisor<State>) {
    return {q.bits, remainder_from(n.bits, q.bits, d)};
  } else {
    return {q.bits, fma(q, f64{d.negated_f64}, n).bits};  // q is 0 where -d is inexact.
  }
}

/// For any n, and |d| < 2^33.
///
/// Write n = top * 2^48 + rest and 2^48 = whole * d + excess. Then n/d is top * whole plus
/// (top * excess + rest)/d, and that dividend is below 2^50.
template <class State>
WARPMOD_HD constexpr div_result<uint64_t> divide_by_folding(uint64_t n, const State& d) noexcept {
  constexpr uint64_t split = uint64_t{1} << 48;
  const auto [whole, excess] = divide_subnormal(subnormal(split), d);
  const uint32_t top = high_half(n) >> 16;
  const auto [q, r] =
      divide_subnormal(fma(subnormal(top), exactly(excess), subnormal(n & (split - 1))), d);
  const uint64_t sum = fma(subnormal(top), exactly(low_half(whole)), subnormal(q)).bits;
  return {join(high_half(sum) + top * high_half(whole), low_half(sum)), r};
}

/// For any n, and |d| >= 2^33.
///
/// 1. The quotient is below 2^31, so a reciprocal just under 1/d costs less than 2^-20.
/// 2. Dropping n's low word costs less than 2^32 / d <= 1/2.
/// 3. So the estimate is the quotient or one less.
WARPMOD_HD constexpr div_result<uint64_t> divide_by_estimate(uint64_t n,
                                                             const warpmod_divisor64& d) noexcept {
  const f64 under = scale(f64{d.reciprocal - 1}, 32);
  const uint32_t q = low_half(floor_product(subnormal(high_half(n)), under).bits);
  const uint64_t r = n + q * d.negated;
  const bool short_by_one = r >= magnitude_of(d);
  return {q + uint32_t{short_by_one}, add_if(short_by_one, r, d.negated)};
}

template <class State, class Method>
WARPMOD_HD constexpr div_result<uint32_t> divide_unsigned(uint32_t n, const State& d,
                                                          Method /*method*/) noexcept {
  if constexpr (Method::uses_fp64) {
    const uint32_t q = low_half(subnormal_quotient(subnormal(n), d).bits);
    return {q, remainder_from(n, q, d)};
  } else {
    return divide_by_multiply(n, d);
  }
}

/// The float is over 1/d by a factor of at most 1 + 2^-23 + 2^-51. For n < 2^23 that adds less than
/// one step of 1/d, as in subnormal_quotient.
template <class State, class Method>
WARPMOD_HD constexpr div_result<uint32_t> divide_unsigned(index23 n, const State& d,
                                                          Method /*method*/) noexcept {
  if constexpr (is_for_cpu<Method>) {
    return divide_by_multiply(uint32_t{n}, d);
  } else {
    const uint32_t q = floor_product(n, float_above(f64{d.reciprocal}));
    return {q, remainder_from(uint32_t{n}, q, d)};
  }
}

template <class State, class Method>
WARPMOD_HD constexpr div_result<uint64_t> divide_unsigned(index52 n, const State& d,
                                                          Method /*method*/) noexcept {
  if constexpr (Method::uses_fp64) {
    return divide_subnormal(subnormal(n), d);
  } else if constexpr (is_for_cpu<Method>) {
    return divide_by_multiply(uint64_t{n}, d);
  } else {
    const uint64_t q = index_quotient(n, index_multiplier(d), index_shift(d.shift));
    return {q, remainder_from(uint64_t{n}, q, d)};
  }
}

template <class State, class Method>
WARPMOD_HD constexpr div_result<uint64_t> divide_unsigned(uint64_t n, const State& d,
                                                          Method /*method*/) noexcept {
  if constexpr (!Method::uses_fp64) {
    return divide_by_multiply(n, d);
  } else if constexpr (is_narrow_divisor<State>) {
    return divide_by_folding(n, d);
  } else {
    return d.shift < 33 ? divide_by_folding(n, d) : divide_by_estimate(n, d);
  }
}

}  // namespace warpmod::detail
