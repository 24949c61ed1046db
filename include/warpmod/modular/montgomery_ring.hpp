#pragma once

#include <warpmod/modular/detail/addition.hpp>
#include <warpmod/modular/detail/elements.hpp>
#include <warpmod/modular/detail/over_modulus.hpp>
#include <warpmod/modular/ring.hpp>

namespace warpmod {

/// Any odd modulus, up to the full width of T. An element holds x * 2^W modulo m, in [0, m):
/// Montgomery, "Modular multiplication without trial division" (1985). It uses no FP64.
template <class T>
class montgomery_ring : public detail::over_modulus<T, detail::odd_modulus>,
                        public detail::with_elements<detail::word_t<T>, detail::odd_modulus> {
 public:
  using word = detail::word_t<T>;
  using element = residue<word, detail::odd_modulus>;

  constexpr montgomery_ring() noexcept = default;

  /// From a modulus, or from the state of any ring of this width. Stops unless `accepts(m)`.
  WARPMOD_HD constexpr explicit montgomery_ring(
      const detail::modulus_argument<T, detail::odd_modulus>& m) noexcept
      : detail::over_modulus<T, detail::odd_modulus>(m) {}

  template <class X, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element from(X x, Method method = {}) const noexcept {
    return product(detail::congruent_word(x, this->state(), method), this->state().radix_squared);
  }

  [[nodiscard]] WARPMOD_HD constexpr word to(element a) const noexcept {
    return over_radix(0, a.raw()).raw();
  }

  [[nodiscard]] WARPMOD_HD constexpr element add(element a, element b) const noexcept {
    return element::assume_reduced(detail::add_mod(a.raw(), b.raw(), this->modulus()));
  }

  [[nodiscard]] WARPMOD_HD constexpr element sub(element a, element b) const noexcept {
    return element::assume_reduced(detail::sub_mod(a.raw(), b.raw(), this->modulus()));
  }

  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element mul(element a, element b,
                                                 Method /*method*/ = {}) const noexcept {
    return product(a.raw(), b.raw());
  }

 private:
  /// For any a, and b < m.
  [[nodiscard]] WARPMOD_HD constexpr element product(word a, word b) const noexcept {
    const auto wide = detail::mul_wide(a, b);
    return over_radix(detail::high_half(wide), detail::low_half(wide));
  }

  /// (high * 2^W + low) / 2^W modulo m, for high < m. The multiple of m with the same low word is
  /// subtracted, not added, so nothing overflows even when m has its top bit set.
  [[nodiscard]] WARPMOD_HD constexpr element over_radix(word high, word low) const noexcept {
    const word m = this->modulus();
    const word multiple = detail::mul_high_given_low(low * this->state().inverse, m, low);
    return element::assume_reduced(detail::sub_mod(high, multiple, m));
  }
};

}  // namespace warpmod
