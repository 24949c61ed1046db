// The types and the signs of a division, around its unsigned core.
#pragma once

#include <warpmod/division/detail/wide_division.hpp>

namespace warpmod::detail {

template <class N, class T>
struct division_types {
  static_assert(is_any_integer<N>,
                "warpmod: a dividend must be an 8 to 128-bit integer or an index");
  using common = common_t<N, T>;
  static_assert(!has_sign<T> || has_sign<common>,
                "warpmod: no common type holds this unsigned dividend over a negative divisor; "
                "make both signed or both unsigned");
  /// A negative dividend keeps its sign even over an unsigned divisor.
  using quotient = choose_t<has_sign<N> && !has_sign<common>, signed_t<common>, common>;
};

/// A signed divisor could make the quotient negative, which no index can hold.
template <int Bits, class T>
struct division_types<bounded_index<Bits>, T> {
  using index = bounded_index<Bits>;
  using common = choose_t<has_sign<T>, common_t<signed_word_t<index>, T>, index>;
  using quotient = common;
};

template <class N, class T>
using quotient_t = typename division_types<N, T>::quotient;

/// The low bits of `word`, as an integer or an index.
template <class T, class Word>
WARPMOD_HD constexpr T from_word(Word word) noexcept {
  if constexpr (is_index<T>) {
    return T::unchecked(resize<word_t<T>>(word));
  } else {
    return resize<T>(kept_wide<T>(resize<word_t<T>>(word)));
  }
}

/// The same for a quotient or a remainder. An unsigned one always fits, and a device compiler that
/// knows so leaves out the mask.
template <class T, class Word>
WARPMOD_HD constexpr T from_part(Word word) noexcept {
  if constexpr (is_subword<T> && !has_sign<T>) {
    return known_narrow<T>(kept_wide<T>(word));
  } else {
    return from_word<T>(word);
  }
}

/// The state for dividing by `d`, which is not 0, in any width.
template <class T>
WARPMOD_HD constexpr divisor_state_t<T> make_any_divisor(T d) noexcept {
  if constexpr (is_128<T>) {
    return make_wide_divisor(magnitude(d), is_negative(d));
  } else {
    return make_divisor(d);
  }
}

/// |n| over |d|, by the fastest way for their types.
template <class N, class T, class Method>
WARPMOD_HD constexpr auto divide_magnitudes(N n, const divisor_state_t<T>& d,
                                            Method method) noexcept {
  constexpr int bits = greater(bits_of<N>, bits_of<T>);
  if constexpr (bits == 128) {
    return divide_wide(resize<uint128>(magnitude(n)), d, method);
  } else if constexpr (is_index<N>) {
    return divide_unsigned(n, d, method);
  } else if constexpr (bits < 32 && is_for_cpu<Method>) {
    return divide_small<bits>(magnitude(n), d);
  } else if constexpr (is_subword<N>) {
    return divide_unsigned(index23::unchecked(magnitude(n)), d, method);
  } else {
    return divide_unsigned(magnitude(n), d, method);
  }
}

/// The quotient plus 2^16, for n and |d| of 8 or 16 bits, where `sign` is the divisor's.
///
/// This is index23's product with signs. A float is a sign and a magnitude, so it rounds toward
/// zero as the quotient does.
WARPMOD_HD constexpr uint32_t small_signed_quotient(int32_t n, int32_t sign,
                                                    const warpmod_divisor32& d) noexcept {
  // A subnormal cannot be negative, so n goes in with this added.
  constexpr uint32_t centre = 1U << 15;
  const uint32_t sign_bit = static_cast<uint32_t>(sign) & 0x80000000U;
  const f32 reciprocal{float_above(f64{d.reciprocal}).bits | sign_bit};
  return centred_product(static_cast<uint32_t>(n) + centre, centre, reciprocal);
}

/// n / |d|, by theorem 5.1 of Granlund and Montgomery (1994): with l = ceil(log2 |d|), the
/// multiplier is floor(2^(31 + l) / |d|) + 1.
///
/// The product takes n as unsigned, and then corrects for that. A signed product needs no
/// correction, but this one is faster where a compiler knows that n is not negative.
WARPMOD_HD constexpr uint32_t signed_multiply(int32_t n, const warpmod_divisor32& d) noexcept {
  // No constant comes from a comparison, which would move it out of a device's uniform registers.
  const uint32_t is_power_of_two = to_word(d.kind) & 1;
  const uint32_t is_one = to_word(d.kind) >> 1;
  // 1. In general l is the shift plus 1, and the wide multiplier's high word is the floor.
  // 2. For a power of two, l is the shift, and the multiplier 2^31 + 1. That word is all ones.
  // 3. For 1 the multiplier is 2^32 + 1, which gives n, less 1 if n is negative. So do a multiplier
  //    and an addend of all ones. The last step undoes any wrap.
  const uint32_t multiplier =
      high_half(d.wide_multiplier) + 1 + is_power_of_two * ((1U << 31) + 1) - is_one;
  const auto sign_mask = static_cast<uint32_t>(n >> 31);
  const uint32_t high = mad_high(static_cast<uint32_t>(n), multiplier, 0 - is_one) +
                        sign_mask * (multiplier + 2 * is_one);
  const int32_t rounded_down = static_cast<int32_t>(high) >> (to_word(d.shift) - is_power_of_two);
  return static_cast<uint32_t>(rounded_down) - sign_mask;
}

/// The quotient modulo 2^32, where `sign` is the divisor's.
template <class State, class Method>
WARPMOD_HD constexpr uint32_t signed_quotient(int32_t n, int32_t sign, const State& d,
                                              Method /*method*/) noexcept {
  if constexpr (Method::uses_fp64) {
    // 1. A double is a sign and a magnitude, so the subnormal |n| can carry the quotient's sign.
    // 2. The product rounds toward zero, as the quotient does.
    // 3. Adding 2^32 leaves the quotient in the low word, in two's complement.
    const uint32_t sign_bit = static_cast<uint32_t>(n ^ sign) & 0x80000000U;
    const f64 quotient = subnormal_quotient(f64{join(sign_bit, magnitude(n))}, d);
    return low_half(add(quotient, subnormal(uint64_t{1} << 32)).bits);
  } else if constexpr (is_for_cpu<Method>) {  // Its vectors are better at unsigned products.
    return divide_by_multiply(magnitude(n), d).first * static_cast<uint32_t>(n < 0 ? -sign : sign);
  } else {
    return signed_multiply(n, d) * static_cast<uint32_t>(sign);
  }
}

/// The truncated quotient and its remainder, in two's complement. Bits above the result's type
/// may hold anything.
template <class N, class T, class Method>
WARPMOD_HD constexpr div_result<word_t<quotient_t<N, T>>> divide_in_words(
    N n, const divisor_state_t<T>& d, Method method) noexcept {
  using word = word_t<quotient_t<N, T>>;
  constexpr int bits = greater(bits_of<N>, bits_of<T>);
  const int32_t sign = has_sign<T> ? d.sign : 1;
  // A CPU does better with the magnitudes of 8 and 16-bit types, which it divides in 16-bit steps.
  if constexpr (is_signed<N> && bits <= 32 && !(bits < 32 && is_for_cpu<Method>)) {
    const int32_t x = +n;
    constexpr word excess =
        is_subword<quotient_t<N, T>> ? 0 : 1U << 16;  // Narrowing would drop it.
    const word q = bits < 32 ? small_signed_quotient(x, sign, d) - excess
                             : signed_quotient(x, sign, d, method);
    return {q, q * (d.negated * static_cast<word>(sign)) + static_cast<word>(x)};
  } else {
    const auto [q, r] = cast<word>(divide_magnitudes<N, T>(n, d, method));
    return {with_sign(is_negative(n) != (sign < 0), q), with_sign(is_negative(n), r)};
  }
}

}  // namespace warpmod::detail
