// Reduction modulo 2^k - c where folds would be slow.
//
// It is Moeller and Granlund's division, of normalized_modulus.hpp. Since c <= 2^k / 3, the
// estimate is close enough to need one correction and not two.
#pragma once

#include <warpmod/detail/reciprocal.hpp>
#include <warpmod/detail/short_product.hpp>

namespace warpmod::detail {

/// It works modulo d = 2^W - excess, which is m shifted up to fill the word.
template <class Word>
struct fold_reciprocal {
  int shift;
  Word excess;
  Word ratio;     ///< 2^W excess / d, to the nearest integer. It is at most 2^(W-1).
  uint32_t bias;  ///< If that was rounded up, a little over 2^31 d / 2^W. Otherwise 0.

  WARPMOD_HD static constexpr fold_reciprocal of(int k, Word c) noexcept {
    const int shift = bits_of<Word> - k;
    const Word d = 0 - (c << shift);
    const uint64_t filled = uint64_t{d} << (64 - bits_of<Word>);
    const auto under = static_cast<Word>(normalized_reciprocal(filled) >> (64 - bits_of<Word>));
    const bool rounds_up = 0 - under * d > d / 2;
    return {shift, 0 - d, under + Word{rounds_up}, rounds_up ? high_half(filled) / 2 + 1 : 0};
  }

  /// a * b modulo m, for a < m.
  [[nodiscard]] WARPMOD_HD constexpr Word product(Word a, Word b) const noexcept {
    return remainder(mul_wide(a << shift, b)) >> shift;
  }

  /// Any x modulo m.
  [[nodiscard]] WARPMOD_HD constexpr Word reduce(double_word_t<Word> x) const noexcept {
    const Word high = remainder(join(Word{0}, high_half(x)) << shift);
    return remainder(join(high, Word{0}) + (join(Word{0}, low_half(x)) << shift)) >> shift;
  }

 private:
  /// x modulo d, for a high word below d.
  ///
  /// 1. Let e = excess / d, at most 1/2. Then x / d is (x + high * 2^W e + low * e) / 2^W.
  /// 2. The estimate leaves out the last term, which is below e. Its rounded ratio errs by less
  ///    than 1 / (2 + 2e), and the bias keeps that below. So it is less than 0.84 short.
  /// 3. With q and f its whole part and its fraction, x - (q + 1) d is at least (f - 1) d and less
  ///    than (f - 0.16) d. Modulo 2^W, that is below f * 2^W unless it is negative.
  [[nodiscard]] WARPMOD_HD constexpr Word remainder(double_word_t<Word> x) const noexcept {
    const uint64_t one_less_bias = (uint64_t{1} << 32) - bias;
    Word next = 0;          // q + 1.
    uint32_t fraction = 0;  // 2^32 f.
    if constexpr (is_narrow<Word>) {
      const uint64_t estimate = mad_wrapping(high_half(x), ratio, x) + one_less_bias;
      next = high_half(estimate), fraction = low_half(estimate);
    } else {
      // The product of the low halves is wanted only roughly. This is less than 2^-14 short.
      const uint32_t rough = (low_half(x.high) >> 16) * (low_half(ratio) >> 16);
      product_sum<uint32_t> middle{mad_wrapping(low_half(x.high), high_half(ratio),
                                                one_less_bias + high_half(x.low) + rough)};
      middle.add(high_half(x.high), low_half(ratio));
      next = mad_wrapping(high_half(x.high), high_half(ratio), x.high) +
             join(middle.carries, high_half(middle.low));
      fraction = low_half(middle.low);
    }
    const Word r = mad_low(next, excess, low_half(x));
    return add_if(static_cast<uint32_t>(r >> (bits_of<Word> - 32)) >= fraction, r, 0 - excess);
  }
};

}  // namespace warpmod::detail
