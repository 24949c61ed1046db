// Rings for one long chain of products, such as a power. They have only `from`, `mul` and `to`,
// which lets a product leave out work that a sum or a comparison would need.
#pragma once

#include <warpmod/modular/detail/normalized_modulus.hpp>
#include <warpmod/modular/montgomery_ring.hpp>

namespace warpmod::detail {

/// Montgomery's form with no correction after a product. With 32 bits, values have signs and stay
/// in (-m, m). With 64 they stay in [0, 2m).
template <class Word>
class lazy_montgomery {
 public:
  /// With these bounds a product over 2^W is below m/2 in size, or below m with 64 bits.
  WARPMOD_HD static constexpr bool accepts(Word m) noexcept {
    return m % 2 == 1 && m >> (is_narrow<Word> ? 31 : 62) == 0;
  }

  WARPMOD_HD constexpr explicit lazy_montgomery(const modulus_state_t<Word>& m) noexcept
      : ring_(trusted(m)) {}

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr Word from(Word x, Method method) const noexcept {
    return ring_.from(x, method).raw();
  }

  [[nodiscard]] WARPMOD_HD constexpr Word to(Word a) const noexcept {
    // `to` takes any unsigned word.
    return ring_.to(ring_.assume_reduced(is_narrow<Word> ? a + ring_.modulus() : a));
  }

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr Word mul(Word a, Word b,
                                              [[maybe_unused]] Method method) const noexcept {
    const Word m = ring_.modulus();
    if constexpr (is_narrow<Word>) {
      return signed_over_radix(signed_mul_wide(a, b), m, ring_.state().inverse);
    } else {
      const uint128 x = mul_wide(a, b);
      return x.high + m - matching_multiple(x.low, m, ring_.state().inverse, method);
    }
  }

 private:
  montgomery_ring<Word> ring_;
};

/// Plain words in [0, m), for any m.
template <class Word>
class reduced_words {
 public:
  WARPMOD_HD constexpr explicit reduced_words(const modulus_state_t<Word>& m) noexcept
      : state_(m), modulus_(m) {}

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr Word from(Word x, Method method) const noexcept {
    return reduce(x, state_, method);
  }

  [[nodiscard]] WARPMOD_HD static constexpr Word to(Word a) noexcept { return a; }

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr Word mul(Word a, Word b,
                                              [[maybe_unused]] Method method) const noexcept {
    if constexpr (Method::uses_fp64) {
      return reduce(mul_wide(a, b), state_, method);
    } else {
      return modulus_.product(a, b);
    }
  }

 private:
  const modulus_state_t<Word>& state_;
  normalized_modulus<Word> modulus_;
};

}  // namespace warpmod::detail
