// The set-up of a modulus, and the reduction of one or two words by it.
#pragma once

#include <warpmod/division/detail/two_words.hpp>
#include <warpmod/division/detail/unsigned_division.hpp>
#include <warpmod/method.hpp>
#include <warpmod/modular/detail/operand.hpp>

namespace warpmod::detail {

/// x over m, for x.high < m.
WARPMOD_HD constexpr div_result<uint64_t> divide_two_words(uint128 x,
                                                           const warpmod_modulus64& m) noexcept {
  const int shift = static_cast<int>(63 - m.divisor.shift) & 63;
  return divide_two_words(x, normalized_divisor{m.modulus << shift, m.reciprocal, shift});
}

/// x * 2^W over m, for a word x < m.
WARPMOD_HD constexpr div_result<uint32_t> divide_shifted(uint32_t x,
                                                         const warpmod_modulus32& m) noexcept {
  const auto [q, r] = divide_unsigned(join(x, 0U), m.divisor, integer);
  return {low_half(q), low_half(r)};
}
WARPMOD_HD constexpr div_result<uint64_t> divide_shifted(uint64_t x,
                                                         const warpmod_modulus64& m) noexcept {
  return divide_two_words({0, x}, m);
}

/// (top * 2^128 + x) modulo m. With 4 digits, `top` is left out.
///
/// 1. Multiply each 32-bit digit by its place modulo m. The sum is congruent, and below 2^35 m.
/// 2. FP64 finds that sum over m, to 14 bits after the point and less than 2^-11 short.
/// 3. Taking off the whole part times m leaves less than m (1 + 2^-11), of which r is the low word.
/// 4. That may have passed 2^64. Only then is r below m/4 while the fraction is 1/2 or more.
template <int Digits>
WARPMOD_HD constexpr uint64_t reduce_digits(uint32_t top, uint128 x,
                                            const warpmod_modulus64& m) noexcept {
  const uint32_t digits[] = {low_half(x.low), high_half(x.low), low_half(x.high), high_half(x.high),
                             top};
  const uint64_t places[] = {1, m.places[0], m.radix, m.places[1], m.radix_squared};
  f64 ratio = subnormal(0);
  uint64_t sum = 0;
  WARPMOD_UNROLL
  for (int i = 0; i < Digits; ++i) {
    ratio = fma<rounding::toward_zero>(subnormal(digits[i]), f64{m.ratios[i]}, ratio);
    sum += digits[i] * places[i];
  }
  const uint64_t r = sum + (ratio.bits >> 14) * m.divisor.negated;
  const bool has_half = (low_half(ratio.bits) >> 13 & 1) != 0;
  const bool passed = has_half && r < m.modulus / 4;
  return add_if(r >= m.modulus || passed, r, m.divisor.negated);
}

/// An unsigned x of 32, 64 or 128 bits, modulo m.
template <class X, class State, class Method>
WARPMOD_HD constexpr auto reduce_unsigned(X x, const State& m, Method method) noexcept {
  using word = decltype(m.modulus);
  if constexpr (!is_same<X, uint128>) {
    return static_cast<word>(divide_unsigned(x, m.divisor, method).second);
  } else if constexpr (is_narrow<word>) {
    const uint64_t high = mul_wide(reduce_unsigned(x.high, m, method), m.radix_squared);
    return reduce_unsigned(high + reduce_unsigned(x.low, m, method), m, method);
  } else if constexpr (Method::uses_fp64) {
    return reduce_digits<4>(0, x, m);
  } else {
    // A product of reduced operands skips this.
    if (x.high >= m.modulus) x.high = reduce_unsigned(x.high, m, method);
    return divide_two_words(x, m).second;
  }
}

/// Any integer of up to 128 bits, modulo m.
template <class X, class State, class Method>
WARPMOD_HD constexpr auto reduce(X x, const State& m, Method method) noexcept {
  const auto [negative, size] = split_sign(x);
  return with_sign_mod(negative, reduce_unsigned(size, m, method), m.modulus);
}

/// A word congruent to x: x itself, at no cost, if its type fits.
template <class X, class State, class Method>
WARPMOD_HD constexpr auto congruent_word(X x, const State& m, Method method) noexcept {
  if constexpr (is_unsigned<X> && sizeof(X) <= sizeof(m.modulus)) {
    return static_cast<decltype(m.modulus)>(x);
  } else {
    return reduce(x, m, method);
  }
}

template <class Word, class State, class Method>
WARPMOD_HD constexpr Word reduce(product_sum<Word> sum, const State& m, Method method) noexcept {
  if constexpr (Method::uses_fp64 && is_wide<Word>) {
    return reduce_digits<5>(low_half(sum.carries), sum.low, m);
  } else {
    const Word high = reduce_unsigned(join(sum.carries, high_half(sum.low)), m, method);
    return reduce_unsigned(join(high, low_half(sum.low)), m, method);
  }
}

template <class Word>
struct odd_part {
  Word odd;
  int twos;
};

/// For x != 0.
template <class Word>
WARPMOD_HD constexpr odd_part<Word> split_twos(Word x) noexcept {
  const int twos = bit_width(x & (0 - x)) - 1;
  return {x >> twos, twos};
}

/// 1/m modulo 2^W, for odd m. The first guess has 5 bits right, and each step doubles them.
template <class Word>
WARPMOD_HD constexpr Word inverse_modulo_radix(Word m) noexcept {
  Word inverse = (3 * m) ^ 2;
  WARPMOD_UNROLL
  for (int bits = 5; bits < bits_of<Word>; bits *= 2) inverse *= 2 - m * inverse;
  return inverse;
}

/// The fields that only a 64-bit modulus has, for reduce_digits.
WARPMOD_HD constexpr void set_places(warpmod_modulus64& state) noexcept {
  state.places[0] = reduce_unsigned(uint64_t{1} << 32, state, integer);
  state.places[1] = reduce_unsigned(mul_wide(state.places[0], state.radix), state, integer);
  const uint64_t places[] = {1, state.places[0], state.radix, state.places[1], state.radix_squared};
  // The stored reciprocal is rounded up, so the double before it is under 1/m.
  const f64 under{scale(f64{state.divisor.reciprocal}, 14).bits - 1};
  WARPMOD_UNROLL
  for (int i = 0; i < 5; ++i) {
    state.ratios[i] = mul<rounding::down>(convert<rounding::down>(places[i]), under).bits;
  }
}

/// For m >= 1. Each reduction uses only the fields that are set before it.
template <class Word>
WARPMOD_HD constexpr modulus_state_t<Word> make_modulus(Word m) noexcept {
  modulus_state_t<Word> state{};
  state.divisor = make_divisor(m);
  state.modulus = m;
  state.inverse = inverse_modulo_radix(m % 2 == 1 ? m : split_twos(m).odd);
  state.radix = reduce_unsigned(Word{0 - m}, state, integer);
  if constexpr (is_wide<Word>) {
    state.reciprocal = normalized_reciprocal(m << (63 - state.divisor.shift));
  }
  state.radix_squared = reduce_unsigned(join(state.radix, Word{0}), state, integer);
  if constexpr (is_wide<Word>) set_places(state);
  return state;
}

}  // namespace warpmod::detail
