// The ring behind fp64_ring<uint32_t> and shoup_ring.
#pragma once

#include <warpmod/modular/accumulator.hpp>
#include <warpmod/modular/detail/addition.hpp>
#include <warpmod/modular/detail/elements.hpp>
#include <warpmod/modular/detail/over_modulus.hpp>

namespace warpmod::detail {

/// The ring behind fp64_ring<uint32_t> and shoup_ring. It stores residues as themselves, and needs
/// m <= 2^(W-1) for words of W bits.
template <class T, class Rule>
class plain_ring : public over_modulus<T, Rule>,
                   public with_elements<plain_ring<T, Rule>, word_t<T>, plain_form> {
 public:
  /// uint32_t or uint64_t.
  using word = word_t<T>;
  /// A residue, stored as itself in [0, m).
  using element = residue<word, plain_form>;
  // The state has a field of this name.
  using with_elements<plain_ring, word, plain_form>::inverse;

  /// Modulo 1.
  constexpr plain_ring() noexcept = default;

  /// From a modulus, or from the state of any ring of this width. Stops unless `accepts(m)`.
  WARPMOD_HD constexpr explicit plain_ring(const modulus_argument<T, Rule>& m) noexcept
      : over_modulus<T, Rule>(m) {}

  /// The element for any integer.
  template <class X, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element from(X x, Method method = {}) const noexcept {
    return element::assume_reduced(reduce(x, this->state(), method));
  }

  /// The element for a sum of products of `raw` words.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element from_products(const accumulator<word>& sum,
                                                           Method method = {}) const noexcept {
    return element::assume_reduced(reduce(sum.total(), this->state(), method));
  }

  /// The integer in [0, m) that an element stands for.
  [[nodiscard]] WARPMOD_HD static constexpr word to(element a) noexcept { return a.raw(); }

  /// a + b.
  [[nodiscard]] WARPMOD_HD constexpr element add(element a, element b) const noexcept {
    return element::assume_reduced(lower_once(a.raw() + b.raw(), this->modulus()));
  }

  /// a - b.
  [[nodiscard]] WARPMOD_HD constexpr element sub(element a, element b) const noexcept {
    return element::assume_reduced(raise_once(a.raw() - b.raw(), this->modulus()));
  }

  /// a * b.
  ///
  /// With FP64 and 32 bits:
  /// 1. b/m is (2^52 + b)/m - 2^52/m, in one FMA and with no conversion.
  /// 2. a * (b/m) errs by less than 2^-20, so it rounds to the quotient or to the next integer.
  /// 3. The remainder is then in (-m, m), which its low word tells.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element mul(element a, element b,
                                                 Method method = {}) const noexcept {
    if constexpr (Method::uses_fp64 && is_narrow<word>) {
      const warpmod_divisor32& m = this->state().divisor;
      const f64 ratio =
          fma(biased(b.raw()), f64{m.reciprocal}, negate(scale(f64{m.reciprocal}, 52)));
      const uint32_t q = low_half(detail::mul(subnormal(a.raw()), ratio).bits);
      return element::assume_reduced(
          raise_once(a.raw() * b.raw() + q * m.negated, this->modulus()));
    } else {
      return from(mul_wide(a.raw(), b.raw()), method);
    }
  }
};

}  // namespace warpmod::detail
