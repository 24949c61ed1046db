// Products modulo any m, by algorithm 4 of Moeller and Granlund, "Improved division by invariant
// integers" (2011). This form needs a reduced operand, and leaves out the quotient.
#pragma once

#include <warpmod/modular/detail/reduction.hpp>

namespace warpmod::detail {

template <class Word>
class normalized_modulus {
 public:
  WARPMOD_HD constexpr explicit normalized_modulus(const modulus_state_t<Word>& m) noexcept
      : shift_(static_cast<int>(bits_of<Word> - 1 - m.divisor.shift) & (bits_of<Word> - 1)),
        d_(m.modulus << shift_),
        v_(reciprocal_of(m, shift_)) {}

  /// a * b modulo m, for a < m.
  [[nodiscard]] WARPMOD_HD constexpr Word product(Word a, Word b) const noexcept {
    return shifted_product(a << shift_, b) >> shift_;
  }

 private:
  /// The estimate is within one of the quotient, and its low word tells on which side.
  [[nodiscard]] WARPMOD_HD constexpr Word shifted_product(Word a, Word b) const noexcept {
    const auto u = mul_wide(a, b);
    const auto estimate = mul_wide(v_, high_half(u)) + u;
    const Word first = low_half(u) + (high_half(estimate) + 1) * (0 - d_);
    const Word second = add_if(first > low_half(estimate), first, d_);
    return lesser(second, second - d_);
  }

  WARPMOD_HD static constexpr Word reciprocal_of(const modulus_state_t<Word>& m,
                                                 [[maybe_unused]] int shift) noexcept {
    if constexpr (is_wide<Word>) {
      return m.reciprocal;
    } else {
      return low_half(divide_unsigned(~uint64_t{0} >> shift, m.divisor, integer).first);
    }
  }

  int shift_;
  Word d_;  ///< m, shifted up until its top bit is set.
  Word v_;  ///< floor((2^2W - 1) / d) - 2^W.
};

}  // namespace warpmod::detail
