// What the forms whose words are in [0, m) share. word_ring.hpp says what a form is.
#pragma once

#include <warpmod/modular/detail/fixed_product.hpp>
#include <warpmod/modular/detail/over_modulus.hpp>

namespace warpmod::detail {

inline constexpr uint64_t goldilocks_prime = 0xffffffff00000001;

template <class Modulus>
struct reduced_form {
  using modulus_type = Modulus;
  using word = typename Modulus::word;

  static constexpr uint64_t known = known_modulus<Modulus>;
  static constexpr uint64_t largest = largest_modulus<Modulus>;
  static constexpr bool has_spare_bit = (largest - 1) >> (bits_of<word> - 1) == 0;
  static constexpr bool splits_operand = is_wide<word> && (largest - 1) >> 61 == 0;

  const Modulus& m;

  [[nodiscard]] WARPMOD_HD static constexpr word to(word a) noexcept { return a; }

  [[nodiscard]] WARPMOD_HD constexpr word add(word a, word b) const noexcept {
    return has_spare_bit ? lower_once(a + b, m.modulus()) : sub(a, m.modulus() - b);
  }

  /// For b <= m.
  [[nodiscard]] WARPMOD_HD constexpr word sub(word a, word b) const noexcept {
    if constexpr (known == goldilocks_prime) {
      return sub_goldilocks(a, b);
    } else {
      return has_spare_bit ? raise_once(a - b, m.modulus()) : sub_mod(a, b, m.modulus());
    }
  }

  /// A form stores x times a constant, so any of them can multiply by the plain value `b`.
  [[nodiscard]] WARPMOD_HD constexpr auto prepare(word b) const noexcept {
    if constexpr (splits_operand) {
      return factor_for_halves(b, m.state());
    } else {
      return with_ratio(b, m.state());
    }
  }

  template <class Factor, class Method>
  [[nodiscard]] WARPMOD_HD constexpr word times(word a, const Factor& w,
                                                [[maybe_unused]] Method method) const noexcept {
    const word negated = m.state().divisor.negated;
    if constexpr (splits_operand) {
      return raise_once(product_by_halves<true>(a, w, negated, method), m.modulus());
    } else if constexpr (has_spare_bit) {
      return lower_once(lazy_product(a, w, negated, method), m.modulus());
    } else {
      return exact_product(a, w, negated);
    }
  }
};

}  // namespace warpmod::detail
