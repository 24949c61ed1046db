// Reduction modulo m = 2^K - C with no division: since 2^K = C, high * 2^K + low = high * C + low.
#pragma once

#include <warpmod/detail/require.hpp>
#include <warpmod/modular/detail/constant_modulus.hpp>
#include <warpmod/modular/detail/euclid.hpp>
#include <warpmod/modular/detail/folding.hpp>
#include <warpmod/modular/ring.hpp>

namespace warpmod {

/// An unsigned value of at most High * 2^64 + Low. A smaller bound needs fewer folds.
template <uint64_t Low, uint64_t High = 0>
class at_most {
 public:
  /// Stops unless `accepts(x)`.
  template <class X>
  WARPMOD_HD constexpr explicit at_most(X x) noexcept : value_(unchecked(x).value_) {
    detail::require(accepts(x), WARPMOD_CAUSE("the value is negative or past its stated bound"));
  }

  /// Whether x is from 0 to the bound.
  template <class X>
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(X x) noexcept {
    const auto [negative, size] = detail::split_sign(x);
    return !negative && !(bound() < detail::as<uint128>(size));
  }

  /// Skips the check. Past the bound, results are unspecified.
  template <class X>
  [[nodiscard]] WARPMOD_HD static constexpr at_most unchecked(X x) noexcept {
    at_most result;
    result.value_ = detail::as<uint128>(detail::split_sign(x).magnitude);
    return result;
  }

  /// The value 0.
  constexpr at_most() noexcept = default;
  /// High * 2^64 + Low.
  [[nodiscard]] WARPMOD_HD static constexpr uint128 bound() noexcept { return {Low, High}; }
  /// The value that this was made from.
  [[nodiscard]] WARPMOD_HD constexpr uint128 value() const noexcept { return value_; }

 private:
  uint128 value_{};
};

/// Arithmetic modulo 2^K - C, for K from 2 to 64 and C from 1 to 2^K / 3.
///
/// It reduces by folds, each of which replaces high * 2^K + low by high * C + low. Where C is so
/// large that folds would be slow, it reduces by a reciprocal instead.
///
/// The word has 32 bits for K <= 32, and otherwise 64. It is also a ring, whose elements are in [0,
/// m), so their products need fewer folds than those of any words.
template <int K, uint64_t C>
class fold {
  static_assert(K >= 2 && K <= 64, "warpmod: K must be from 2 to 64");
  static_assert(detail::check_fold<uint64_t>(K, C) != WARPMOD_BAD_FOLD_CONSTANT,
                "warpmod: C must be from 1 to 2^K / 3");

 public:
  /// uint32_t or uint64_t.
  using word = detail::choose_t<(K <= 32), uint32_t, uint64_t>;
  /// The unsigned type of twice the width.
  using double_word = detail::double_word_t<word>;
  /// A residue, stored as itself in [0, m).
  using element = residue<word, fold>;

  /// The modulus, m.
  [[nodiscard]] WARPMOD_HD static constexpr word modulus() noexcept { return form().modulus(); }

  /// The largest x up to which one fold and one conditional subtraction reduce every input.
  [[nodiscard]] WARPMOD_HD static constexpr double_word single_fold_bound() noexcept {
    return form().single_fold_bound();
  }

  /// How many folds bring every input of at most `bound` below 2m.
  template <class X = double_word>
  [[nodiscard]] WARPMOD_HD static constexpr int folds_for(X bound) noexcept {
    static_assert(sizeof(X) <= sizeof(double_word), "warpmod: fold takes at most a double word");
    const auto parts = detail::split_sign(bound);
    detail::require(!parts.negative, WARPMOD_CAUSE("the bound is negative"));
    return form().early_folds(detail::as<double_word>(parts.magnitude)) + 1;
  }

  /// low + high * C, where x = high * 2^K + low: congruent to x, and smaller unless x < 2^K.
  template <class X>
  [[nodiscard]] WARPMOD_HD static constexpr double_word fold_once(X x) noexcept {
    return form().once(detail::unsigned_operand<double_word>(x));
  }

  /// Any integer of up to two words, signed or not, to [0, m).
  template <class X>
  [[nodiscard]] WARPMOD_HD static constexpr word reduce(X x) noexcept {
    static_assert(sizeof(X) <= sizeof(double_word), "warpmod: fold takes at most a double word");
    const auto parts = detail::split_sign(x);
    constexpr int folds =
        form().early_folds(detail::all_ones<double_word, decltype(parts.magnitude)>());
    return detail::with_sign_mod(
        parts.negative, finish<folds>(detail::as<double_word>(parts.magnitude)), modulus());
  }

  /// The same, with only the folds that the stated bound needs.
  template <uint64_t Low, uint64_t High>
  [[nodiscard]] WARPMOD_HD static constexpr word reduce(at_most<Low, High> x) noexcept {
    static_assert(K > 32 || High == 0, "warpmod: fold takes at most a double word");
    constexpr int folds = form().early_folds(detail::as<double_word>(uint128{Low, High}));
    return finish<folds>(detail::as<double_word>(x.value()));
  }

  /// The product of any two integers.
  template <class A, class B>
  [[nodiscard]] WARPMOD_HD static constexpr word mul(A a, B b) noexcept {
    constexpr int folds = form().early_folds(form().largest_product(~word{0}));
    return finish<folds>(
        detail::mul_wide(detail::word_operand(fold{}, a), detail::word_operand(fold{}, b)));
  }

  /// The element for any integer.
  template <class X, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD static constexpr element from(X x, Method /*method*/ = {}) noexcept {
    return element::assume_reduced(reduce(x));
  }
  /// The element for a sum of products of `raw` words.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD static constexpr element from_products(const accumulator<word>& sum,
                                                                  Method /*method*/ = {}) noexcept {
    return element::assume_reduced(detail::fold_sum(fold{}, sum.total()));
  }
  /// The integer in [0, m) that an element stands for.
  [[nodiscard]] WARPMOD_HD static constexpr word to(element a) noexcept { return a.raw(); }

  /// Takes a word that is already below the modulus, at no cost.
  template <class Raw>
  [[nodiscard]] WARPMOD_HD static constexpr element assume_reduced(Raw raw) noexcept {
    return element::assume_reduced(raw);
  }
  /// An element as it is stored.
  [[nodiscard]] WARPMOD_HD static constexpr word raw(element a) noexcept { return a.raw(); }

  /// a + b.
  [[nodiscard]] WARPMOD_HD static constexpr element add(element a, element b) noexcept {
    return element::assume_reduced(form().add(a.raw(), b.raw()));
  }
  /// a - b.
  [[nodiscard]] WARPMOD_HD static constexpr element sub(element a, element b) noexcept {
    return element::assume_reduced(form().sub(a.raw(), b.raw()));
  }
  /// -a.
  [[nodiscard]] WARPMOD_HD static constexpr element neg(element a) noexcept {
    return sub(element{}, a);
  }
  /// Whether a and b are the same residue.
  [[nodiscard]] WARPMOD_HD static constexpr bool equal(element a, element b) noexcept {
    return a == b;
  }

  /// a * b.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD static constexpr element mul(
      element a, element b, [[maybe_unused]] Method method = {}) noexcept {
    constexpr int folds = form().early_folds(form().largest_product(modulus() - 1));
    if constexpr (folds > most_early_folds || (Method::uses_fp64 && general::suits_doubles)) {
      return element::assume_reduced(general::mul(a.raw(), b.raw(), method));
    } else if constexpr (folds == 0 && K < 32) {
      // Shifting an operand first puts the split at the word boundary.
      const uint64_t shifted = detail::mul_wide(a.raw(), b.raw() << (32 - K));
      return element::assume_reduced(
          form().last(detail::high_half(shifted), detail::low_half(shifted) >> (32 - K)));
    } else {
      return element::assume_reduced(finish<folds>(detail::mul_wide(a.raw(), b.raw())));
    }
  }

  /// The x with a * x = 1, if a and the modulus have no common factor.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD static constexpr inverse_result<element> inverse(
      element a, Method method = {}) noexcept {
    return detail::inverse_in(fold{}, a, method);
  }

 private:
  using general = detail::constant_modulus<(~uint64_t{0} >> (64 - K) % 64) - C + 1>;

  /// A product of elements that needs more folds than this before its last is faster by a
  /// reciprocal. Where K fills the word, a fold needs no shifts, and a reciprocal has no spare bit.
  static constexpr int most_early_folds = K == detail::bits_of<word> ? 1 : 0;

  WARPMOD_HD static constexpr detail::folding<word> form() noexcept {
    return {K, static_cast<word>(C)};
  }

  template <int Folds>
  WARPMOD_HD static constexpr word finish(double_word x) noexcept {
    if constexpr (K == 64 && C == 0xffffffff && Folds > 0) {
      return detail::reduce_goldilocks(x);
    } else if constexpr (Folds > most_early_folds + 1) {
      return general::reduce(x, automatic);
    } else {
      return form().reduce(x, Folds);
    }
  }
};

using mersenne31 = fold<31, 1>;           ///< 2^31 - 1.
using mersenne61 = fold<61, 1>;           ///< 2^61 - 1.
using goldilocks = fold<64, 0xffffffff>;  ///< 2^64 - 2^32 + 1.
using mrg_m1 = fold<32, 209>;             ///< The first modulus of MRG32k3a.
using mrg_m2 = fold<32, 22853>;           ///< The second modulus of MRG32k3a.

}  // namespace warpmod
