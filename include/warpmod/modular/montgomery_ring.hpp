#pragma once

#include <warpmod/modular/detail/elements.hpp>
#include <warpmod/modular/detail/montgomery.hpp>
#include <warpmod/modular/detail/over_modulus.hpp>
#include <warpmod/modular/ring.hpp>

namespace warpmod {

/// A ring for any odd modulus m, up to the full width of T, which is uint32_t or uint64_t.
///
/// An element holds x * 2^W modulo m, in [0, m), where W is that width. A product then needs no
/// division: Montgomery, "Modular multiplication without trial division" (1985).
template <class T>
class montgomery_ring
    : public detail::over_modulus<T, detail::odd_modulus>,
      public detail::with_elements<montgomery_ring<T>, detail::word_t<T>, detail::odd_modulus> {
 public:
  /// uint32_t or uint64_t.
  using word = detail::word_t<T>;
  /// A residue x, stored as x * 2^W modulo m. `from` makes one, and `to` reads it.
  using element = residue<word, detail::odd_modulus>;
  // The state has a field of this name.
  using detail::with_elements<montgomery_ring, word, detail::odd_modulus>::inverse;

  /// Modulo 1.
  constexpr montgomery_ring() noexcept = default;

  /// From a modulus, or from the state of any ring of this width. Stops unless `accepts(m)`.
  WARPMOD_HD constexpr explicit montgomery_ring(
      const detail::modulus_argument<T, detail::odd_modulus>& m) noexcept
      : detail::over_modulus<T, detail::odd_modulus>(m) {}

  /// The element for any integer.
  template <class X, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element from(X x, Method method = {}) const noexcept {
    const word congruent = detail::congruent_word(x, this->state(), method);
    return over_radix(detail::mul_wide(congruent, this->state().radix_squared), integer);
  }

  /// The element for a sum of products of `raw` words.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element from_products(const accumulator<word>& sum,
                                                           Method method = {}) const noexcept {
    return over_radix(detail::join(word{0}, detail::reduce(sum.total(), this->state(), method)),
                      integer);
  }

  /// The integer in [0, m) that an element stands for.
  [[nodiscard]] WARPMOD_HD constexpr word to(element a) const noexcept {
    return over_radix(detail::join(word{0}, a.raw()), integer).raw();
  }

  /// a + b.
  [[nodiscard]] WARPMOD_HD constexpr element add(element a, element b) const noexcept {
    return element::assume_reduced(detail::add_mod(a.raw(), b.raw(), this->modulus()));
  }

  /// a - b.
  [[nodiscard]] WARPMOD_HD constexpr element sub(element a, element b) const noexcept {
    return element::assume_reduced(detail::sub_mod(a.raw(), b.raw(), this->modulus()));
  }

  /// a * b.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element mul(element a, element b,
                                                 Method method = {}) const noexcept {
    return over_radix(detail::mul_wide(a.raw(), b.raw()), method);
  }

 private:
  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr element over_radix(detail::double_word_t<T> x,
                                                        Method method) const noexcept {
    return element::assume_reduced(
        detail::over_radix(x, this->modulus(), this->state().inverse, method));
  }
};

}  // namespace warpmod
