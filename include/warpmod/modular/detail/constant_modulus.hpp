// Plain residues modulo a constant of no special form.
#pragma once

#include <warpmod/modular/detail/addition.hpp>
#include <warpmod/modular/detail/normalized_modulus.hpp>
#include <warpmod/modular/detail/plain_ring.hpp>

namespace warpmod::detail {

/// Barrett's product: "Implementing the Rivest Shamir and Adleman public key encryption algorithm
/// on a standard digital signal processor" (1986).
///
/// 1. For x = a * b, let t = floor(x / 2^shift), and 2^(W + shift) = multiplier * m + rest.
/// 2. Then x / m - t * multiplier / 2^W is below (2^shift + t * rest / 2^W) / m.
/// 3. Where that is at most 1 for the largest t, one conditional subtraction finishes.
template <class Word>
struct barrett {
  Word m = 0;  ///< 0 if no shift will do.
  Word multiplier = 0;
  int shift = 0;

  /// For an m that is no power of two.
  WARPMOD_HD static constexpr barrett of(const modulus_state_t<Word>& state) noexcept {
    const Word m = state.modulus;
    const int width = bit_width(m);
    for (int shift = width - 1; width < bits_of<Word> && shift >= width - 2; --shift) {
      const auto largest = mul_wide(m - 1, m - 1) >> shift;
      const auto [multiplier, rest] = divide(join(Word{1} << shift, Word{0}), state);
      const Word room = m - (Word{1} << shift);
      if (high_half(largest) == 0 && mul_high(low_half(largest), Word(rest)) < room)
        return {m, Word(multiplier), shift};
    }
    return {};
  }

  [[nodiscard]] WARPMOD_HD constexpr Word product(Word a, Word b) const noexcept {
    const auto x = mul_wide(a, b);
    const Word q = mul_high(low_half(x >> shift), multiplier);
    return lower_once(low_half(x) + q * (0 - m), m);
  }

 private:
  WARPMOD_HD static constexpr div_result<uint64_t> divide(
      double_word_t<Word> x, const modulus_state_t<Word>& state) noexcept {
    if constexpr (is_narrow<Word>) {
      return {x / state.modulus, x % state.modulus};
    } else {
      return divide_two_words(x, state);
    }
  }
};

/// For any M >= 1.
template <uint64_t M>
struct constant_modulus {
  using word = choose_t<(M >> 32 == 0), uint32_t, uint64_t>;

  static constexpr bool has_spare_bit = (M - 1) >> (bits_of<word> - 1) == 0;
  /// Whether FP64 has a product that is several times as fast as any in integers.
  static constexpr bool suits_doubles = is_wide<word> && M >> 50 == 0;

  WARPMOD_HD static constexpr modulus_state_t<word> state() noexcept {
    constexpr modulus_state_t<word> made = make_modulus(word{M});
    return made;
  }

  /// Any integer of up to 128 bits. A compiler can work out its own `%` for a constant operand.
  template <class X, class Method>
  WARPMOD_HD static constexpr word reduce(X x, [[maybe_unused]] Method method) noexcept {
    const auto parts = split_sign(x);
    if constexpr (is_unsigned<decltype(parts.magnitude)>) {
      return with_sign_mod(parts.negative, static_cast<word>(parts.magnitude % word{M}), word{M});
    } else {
      return detail::reduce(x, state(), method);
    }
  }

  WARPMOD_HD static constexpr word add(word a, word b) noexcept {
    return has_spare_bit ? lower_once(a + b, word{M}) : add_mod(a, b, word{M});
  }
  WARPMOD_HD static constexpr word sub(word a, word b) noexcept {
    return has_spare_bit ? raise_once(a - b, word{M}) : sub_mod(a, b, word{M});
  }

  /// For a, b < M.
  template <class Method>
  WARPMOD_HD static constexpr word mul(word a, word b, [[maybe_unused]] Method method) noexcept {
    if constexpr ((M & (M - 1)) == 0) {
      return a * b & word{M - 1};
    } else if constexpr (Method::uses_fp64 && suits_doubles) {
      return product_of_counts(a, b);
    } else if constexpr (Method::uses_fp64 && M >> 31 == 0) {
      constexpr plain_ring<word, any_modulus> ring(M);
      return ring.mul(ring.assume_reduced(a), ring.assume_reduced(b), method).raw();
    } else if constexpr (Method::uses_fp64 && is_narrow<word>) {
      return detail::reduce(mul_wide(a, b), state(), method);
    } else if constexpr (barrett<word>::of(state()).m != 0) {
      constexpr barrett<word> reduction = barrett<word>::of(state());
      return reduction.product(a, b);
    } else {
      constexpr normalized_modulus<word> reduction(state());
      return reduction.product(a, b);
    }
  }

 private:
  /// The product of double_ring, with a as a count. So `high` and `low` are whole counts, and the
  /// quotient rounds itself to one. The remainder is in (-m, m), and a zero is never negative.
  WARPMOD_HD static constexpr word product_of_counts(word a, word b) noexcept {
    constexpr warpmod_divisor64 m = state().divisor;
    const f64 factor = exactly(b);
    const f64 high = detail::mul(subnormal(a), factor);
    const f64 low = fma(subnormal(a), factor, negate(high));
    const f64 q = detail::mul(high, f64{m.reciprocal});
    const f64 r = detail::add(fma(q, f64{m.negated_f64}, high), low);
    return detail::add(r, subnormal(top_bit(r.bits) ? M : 0)).bits;
  }
};

}  // namespace warpmod::detail
