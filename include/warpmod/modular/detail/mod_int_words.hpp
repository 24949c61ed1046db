// How a mod_int is stored, and the arithmetic on its words.
#pragma once

#include <warpmod/detail/short_product.hpp>
#include <warpmod/modular/detail/constant_modulus.hpp>
#include <warpmod/modular/detail/montgomery.hpp>
#include <warpmod/modular/fold.hpp>

namespace warpmod::detail {

/// Whether folding beats Montgomery's product. It does only where one fold will do, or shifts.
WARPMOD_HD constexpr bool folds_best(uint64_t m) noexcept {
  return m == mersenne31::modulus() || m == mersenne61::modulus() || m == goldilocks::modulus();
}

/// Whether mod_int<m> is in Montgomery's form. Users' data depends on this, so it must not change.
/// From 2^32 to 2^50, FP64 needs plain words, and integers do as well with them.
WARPMOD_HD constexpr bool stores_montgomery(uint64_t m) noexcept {
  return m % 2 == 1 && (m >> 32 == 0 || m >> 50 != 0) && !folds_best(m);
}

template <uint64_t M>
struct mod_int_words {
  using plain = constant_modulus<M>;
  using word = typename plain::word;

  static constexpr bool is_montgomery = stores_montgomery(M);

  template <class X, class Method>
  WARPMOD_HD static constexpr word from(X x, Method method) noexcept {
    if constexpr (!is_montgomery) {
      return plain::reduce(x, method);
    } else if constexpr (is_integer<X> && sizeof(X) <= sizeof(word)) {
      const word size = times_radix(magnitude(x));
      return is_negative(x) ? sub(0, size) : size;
    } else {
      return times_radix(plain::reduce(x, method));
    }
  }

  WARPMOD_HD static constexpr word to(word a) noexcept {
    return is_montgomery ? over_radix(join(word{0}, a), integer) : a;
  }

  /// A product of stored words has one factor of 2^W too many, which `to` removes.
  template <class Method>
  WARPMOD_HD static constexpr word from_products(const accumulator<word>& sum,
                                                 Method method) noexcept {
    return to(reduce(sum.total(), plain::state(), method));
  }

  WARPMOD_HD static constexpr word add(word a, word b) noexcept {
    return M == goldilocks::modulus() ? sub(a, word{M} - b) : plain::add(a, b);
  }

  WARPMOD_HD static constexpr word sub(word a, word b) noexcept {
    if constexpr (M == goldilocks::modulus()) {
      return sub_goldilocks(a, b);
    } else {
      return plain::sub(a, b);
    }
  }

  /// For a, b < M.
  template <class Method>
  WARPMOD_HD static constexpr word mul(word a, word b, Method method) noexcept {
    if constexpr (is_montgomery && M >> 31 == 0 && !Method::uses_fp64) {
      // a * b / 2^32 is below M/2, so this is in (-M/2, M).
      return raise_once(signed_over_radix(mul_wide(a, b), word{M}, inverse), word{M});
    } else if constexpr (is_montgomery) {
      return over_radix(mul_wide(a, b), method);
    } else if constexpr (folds_best(M)) {
      using ring = fold<bit_width(M), M == goldilocks::modulus() ? 0 - M : 1>;
      return ring::mul(ring::assume_reduced(a), ring::assume_reduced(b), method).raw();
    } else {
      return plain::mul(a, b, method);
    }
  }

 private:
  static constexpr word inverse = inverse_modulo_radix(word{M});

  /// x / 2^W modulo M, for an x whose high word is below M.
  template <class Method>
  WARPMOD_HD static constexpr word over_radix(double_word_t<word> x, Method method) noexcept {
    return sub(high_half(x), matching_multiple(low_half(x), word{M}, inverse, method));
  }

  /// For any word.
  WARPMOD_HD static constexpr word times_radix(word x) noexcept {
    return over_radix(mul_wide(x, plain::state().radix_squared), integer);
  }
};

}  // namespace warpmod::detail
