// The steps of folding, for a K and a C that are constants or not.
#pragma once

#include <warpmod/status.h>
#include <warpmod/modular/detail/fold_reciprocal.hpp>
#include <warpmod/modular/detail/plain_form.hpp>

namespace warpmod::detail {

/// An unsigned value of 32, 64 or 128 bits as another of them, which must hold it.
template <class To, class From>
WARPMOD_HD constexpr To as(From x) noexcept {
  if constexpr (is_same<To, From>) {
    return x;
  } else if constexpr (is_same<To, uint128>) {
    return {x, 0};
  } else if constexpr (is_same<From, uint128>) {
    return static_cast<To>(x.low);
  } else {
    return static_cast<To>(x);
  }
}

/// The largest value of From, as a To.
template <class To, class From>
WARPMOD_HD constexpr To all_ones() noexcept {
  if constexpr (is_same<From, index52>) {
    return as<To>((uint64_t{1} << 52) - 1);
  } else {
    return as<To>(From{} - as<From>(1U));
  }
}

/// An unsigned integer of any type that Wide holds.
template <class Wide, class X>
WARPMOD_HD constexpr Wide unsigned_operand(X x) noexcept {
  if constexpr (!is_same<X, uint128>) {
    static_assert(X{0} < static_cast<X>(-1), "warpmod: fold_once takes an unsigned value");
  }
  static_assert(sizeof(X) <= sizeof(Wide), "warpmod: fold takes at most a double word");
  return as<Wide>(split_sign(x).magnitude);
}

/// With 3C <= 2^K, each fold divides a large value by about 3 or more, and any value below 2^(K+1)
/// folds to below 2m.
template <class Word>
WARPMOD_HD constexpr warpmod_status check_fold(int64_t k, uint64_t c) noexcept {
  if (k < 2 || k > bits_of<Word>) return WARPMOD_BAD_FOLD_BITS;
  return c >= 1 && c <= (~uint64_t{0} >> (64 - k)) / 3 ? WARPMOD_OK : WARPMOD_BAD_FOLD_CONSTANT;
}

/// Modulo m = 2^k - c.
template <class Word>
struct folding {
  using wide = double_word_t<Word>;

  int k;
  Word c;

  [[nodiscard]] WARPMOD_HD constexpr Word mask() const noexcept {
    return ~Word{0} >> (bits_of<Word> - k);
  }
  [[nodiscard]] WARPMOD_HD constexpr Word modulus() const noexcept { return mask() - c + 1; }
  [[nodiscard]] WARPMOD_HD constexpr bool fills_word() const noexcept { return k == bits_of<Word>; }

  [[nodiscard]] WARPMOD_HD constexpr wide once(wide x) const noexcept {
    const wide high = x >> k;
    const wide sum = mad_wide(low_half(high), c, low_half(x) & mask());
    return join(high_half(sum) + high_half(high) * c, low_half(sum));
  }

  /// low + high * c modulo m, where that sum is below 2m.
  [[nodiscard]] WARPMOD_HD constexpr Word last(Word high, Word low) const noexcept {
    if (!fills_word()) return lower_once(low + high * c, modulus());
    return finish_in_word(low + high * c, low);
  }

  /// A sum in [0, 2m) modulo m, for k = W, given its low word and the term `low` that it grew from.
  /// The sum is at least m just if one more c carries out of the word.
  [[nodiscard]] WARPMOD_HD constexpr Word finish_in_word(Word sum, Word low) const noexcept {
    return add_if(sum + c <= low, sum, c);
  }

  /// x modulo m, where `folds` is early_folds of a bound on x.
  [[nodiscard]] WARPMOD_HD constexpr Word reduce(wide x, int folds) const noexcept {
    if constexpr (is_narrow<Word>) {
      if (fills_word() && folds == 1) {
        // The first fold is high * c + low, and its own high word is h. Adding high * c to all of x
        // saves a move, and leaves high + h in the high word: the multiple of c that both folds
        // add.
        const wide both = mad_wrapping(high_half(x), c, x);
        return finish_in_word(low_half(x) + high_half(both) * c, low_half(both));
      }
    }
    for (int i = 0; i < folds; ++i) x = once(x);
    return last(low_half(x >> k), low_half(x) & mask());
  }

  /// The last x before the first that folds to 2m.
  [[nodiscard]] WARPMOD_HD constexpr wide single_fold_bound() const noexcept {
    // The first has the least `high` with high * c + mask >= 2m, and the `low` that makes it just
    // 2m.
    const Word gap = modulus() - c + 1;  // 2m - mask
    const Word high = (gap - 1) / c + 1;
    const Word low = mask() - (high * c - gap);
    return (as<wide>(high) << k) + as<wide>(low) - as<wide>(1U);
  }

  /// How many folds bring every x <= bound within single_fold_bound.
  [[nodiscard]] WARPMOD_HD constexpr int early_folds(wide bound) const noexcept {
    int folds = 0;
    for (const wide goal = single_fold_bound(); goal < bound; ++folds) {
      // The largest fold comes from the bound itself, or from the last x with a smaller `high`.
      bound = greater(once(bound), once((bound >> k << k) - as<wide>(1U)));
    }
    return folds;
  }
};

/// For constants that pass check_fold.
template <class Word>
WARPMOD_HD constexpr warpmod_fold make_fold(int k, Word c) noexcept {
  const auto folds = folding<Word>{k, c}.early_folds(join(~Word{0}, ~Word{0}));
  const auto other = fold_reciprocal<Word>::of(k, c);
  return {c,
          other.ratio,
          other.bias,
          static_cast<uint8_t>(k),
          static_cast<uint8_t>(folds),
          sizeof(Word),
          0};
}

template <class Word>
WARPMOD_HD constexpr fold_reciprocal<Word> reciprocal_of(const warpmod_fold& state) noexcept {
  const int shift = (bits_of<Word> - state.bits) & (bits_of<Word> - 1);
  return {shift, static_cast<Word>(state.excess) << shift, static_cast<Word>(state.reciprocal),
          state.bias};
}

template <class Word>
WARPMOD_HD constexpr folding<Word> steps_of(const warpmod_fold& state) noexcept {
  return {state.bits, static_cast<Word>(state.excess)};
}

/// Any x modulo p = 2^64 - 2^32 + 1, with no multiplication.
///
/// In base B = 2^32, B^2 = B - 1 and B^3 = -1, so x = (x1 + x2) B + x0 - (x2 + x3). Where x1 + x2
/// reaches B - 1, taking p off leaves one conditional addition to finish.
WARPMOD_HD constexpr uint64_t reduce_goldilocks(uint128 x) noexcept {
#ifdef WARPMOD_PTX_WORDS
  if (WARPMOD_AT_RUN_TIME) return ptx::reduce_goldilocks(x);
#endif
  const uint32_t x2 = low_half(x.high);
  const uint32_t wraps = high_half(x.low) >= ~x2 ? 1 : 0;
  return sub_mod(join(high_half(x.low) + x2 + wraps, low_half(x.low)),
                 uint64_t{x2} + high_half(x.high) + wraps, goldilocks_prime);
}

/// A word that is congruent to x: x itself, at no cost, if its type fits.
template <class Fold, class X>
WARPMOD_HD constexpr typename Fold::word word_operand(const Fold& fold, X x) noexcept {
  if constexpr (is_unsigned<X> && sizeof(X) <= sizeof(typename Fold::word)) {
    return x;
  } else {
    return fold.reduce(x);
  }
}

/// Plain words modulo the constant 2^K - C. Where folds would be slow, it takes a reciprocal.
template <int K, uint64_t C, class Modulus = constant_modulus<(~uint64_t{0} >> (-K & 63)) - C + 1>>
struct fold_form : plain_form<Modulus> {
  using base = plain_form<Modulus>;
  using typename base::word;

  WARPMOD_HD static constexpr folding<word> steps() noexcept { return {K, static_cast<word>(C)}; }

  /// A product that needs more folds than this before its last is faster by a reciprocal. Where K
  /// fills the word, a fold needs no shifts, and a reciprocal has no spare bit.
  static constexpr int most_early_folds = K == bits_of<word> ? 1 : 0;
  static constexpr int product_folds = folding<word>{K, static_cast<word>(C)}.early_folds(
      mul_wide(word{base::known - 1}, word{base::known - 1}));

  /// x modulo m, where Folds is early_folds of a bound on x.
  template <int Folds>
  WARPMOD_HD static constexpr word finish(double_word_t<word> x) noexcept {
    if constexpr (base::known == goldilocks_prime && Folds > 0) {
      return reduce_goldilocks(x);
    } else if constexpr (Folds > most_early_folds + 1) {
      return base{{Modulus{}}}.from(x, automatic);
    } else {
      return steps().reduce(x, Folds);
    }
  }

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr word mul(word a, word b,
                                              [[maybe_unused]] Method method) const noexcept {
    constexpr bool folds_pay = product_folds <= most_early_folds;
    constexpr bool has_better = barrett<word>::of(Modulus::state()).m != 0 ||
                                (Method::uses_fp64 && is_narrow<word> && base::has_spare_bit);
    if constexpr ((Method::uses_fp64 && base::suits_doubles) || (!folds_pay && has_better)) {
      return base::mul(a, b, method);
    } else if constexpr (!folds_pay) {
      constexpr auto reduction = fold_reciprocal<word>::of(K, static_cast<word>(C));
      return reduction.product(a, b);
    } else if constexpr (product_folds == 0 && K < 32) {
      // Shifting an operand first puts the split at the word boundary.
      const uint64_t shifted = mul_wide(a, b << (32 - K));
      return steps().last(high_half(shifted), low_half(shifted) >> (32 - K));
    } else {
      return finish<product_folds>(mul_wide(a, b));
    }
  }

  /// Where folds multiply by no C, they beat Shoup's product.
  [[nodiscard]] WARPMOD_HD constexpr auto prepare(word b) const noexcept {
    if constexpr ((C == 1 && is_narrow<word>) || base::known == goldilocks_prime) {
      return b;
    } else {
      return base::prepare(b);
    }
  }
};

/// Bad constants get a stand-in, so that a static_assert is their only error.
template <int K, uint64_t C>
using checked_fold_form =
    choose_t<check_fold<uint64_t>(K, C) == WARPMOD_OK, fold_form<K, C>, fold_form<31, 1>>;

}  // namespace warpmod::detail
