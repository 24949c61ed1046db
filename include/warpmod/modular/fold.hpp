// Reduction modulo m = 2^K - C with no division: since 2^K = C, high * 2^K + low = high * C + low.
#pragma once

#include <warpmod/modular/detail/constant_ring.hpp>
#include <warpmod/modular/detail/folding.hpp>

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
class fold : public detail::constant_ring<
                 detail::checked_fold_form<K, C>,
                 residue<detail::choose_t<(K <= 32), uint32_t, uint64_t>, fold<K, C>>> {
  static_assert(K >= 2 && K <= 64, "warpmod: K must be from 2 to 64");
  static_assert(detail::check_fold<uint64_t>(K, C) != WARPMOD_BAD_FOLD_CONSTANT,
                "warpmod: C must be from 1 to 2^K / 3");
  using form = detail::checked_fold_form<K, C>;

 public:
  /// uint32_t or uint64_t.
  using word = typename form::word;
  /// The unsigned type of twice the width.
  using double_word = detail::double_word_t<word>;
  /// A residue, stored as itself in [0, m).
  using element = residue<word, fold>;
  using detail::constant_ring<form, element>::modulus;
  using detail::constant_ring<form, element>::mul;

  /// The largest x up to which one fold and one conditional subtraction reduce every input.
  [[nodiscard]] WARPMOD_HD static constexpr double_word single_fold_bound() noexcept {
    return form::steps().single_fold_bound();
  }

  /// How many folds bring every input of at most `bound` below 2m.
  template <class X = double_word>
  [[nodiscard]] WARPMOD_HD static constexpr int folds_for(X bound) noexcept {
    static_assert(sizeof(X) <= sizeof(double_word), "warpmod: fold takes at most a double word");
    const auto parts = detail::split_sign(bound);
    detail::require(!parts.negative, WARPMOD_CAUSE("the bound is negative"));
    return form::steps().early_folds(detail::as<double_word>(parts.magnitude)) + 1;
  }

  /// low + high * C, where x = high * 2^K + low: congruent to x, and smaller unless x < 2^K.
  template <class X>
  [[nodiscard]] WARPMOD_HD static constexpr double_word fold_once(X x) noexcept {
    return form::steps().once(detail::unsigned_operand<double_word>(x));
  }

  /// Any integer of up to two words, signed or not, to [0, m).
  template <class X>
  [[nodiscard]] WARPMOD_HD static constexpr word reduce(X x) noexcept {
    static_assert(sizeof(X) <= sizeof(double_word), "warpmod: fold takes at most a double word");
    const auto parts = detail::split_sign(x);
    constexpr int folds =
        form::steps().early_folds(detail::all_ones<double_word, decltype(parts.magnitude)>());
    return detail::with_sign_mod(
        parts.negative, form::template finish<folds>(detail::as<double_word>(parts.magnitude)),
        modulus());
  }

  /// The same, with only the folds that the stated bound needs.
  template <uint64_t Low, uint64_t High>
  [[nodiscard]] WARPMOD_HD static constexpr word reduce(at_most<Low, High> x) noexcept {
    static_assert(K > 32 || High == 0, "warpmod: fold takes at most a double word");
    constexpr int folds = form::steps().early_folds(detail::as<double_word>(uint128{Low, High}));
    return form::template finish<folds>(detail::as<double_word>(x.value()));
  }

  /// The product of any two integers.
  template <class A, class B, detail::when<detail::is_number<A> && detail::is_number<B>> = 0>
  [[nodiscard]] WARPMOD_HD static constexpr word mul(A a, B b) noexcept {
    constexpr int folds = form::steps().early_folds(detail::mul_wide(~word{0}, ~word{0}));
    return form::template finish<folds>(
        detail::mul_wide(detail::word_operand(fold{}, a), detail::word_operand(fold{}, b)));
  }

  /// The element for any integer of up to two words.
  template <class X, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD static constexpr element from(X x, Method /*method*/ = {}) noexcept {
    return element::assume_reduced(reduce(x));
  }
};

using mersenne31 = fold<31, 1>;           ///< 2^31 - 1.
using mersenne61 = fold<61, 1>;           ///< 2^61 - 1.
using goldilocks = fold<64, 0xffffffff>;  ///< 2^64 - 2^32 + 1.
using mrg_m1 = fold<32, 209>;             ///< The first modulus of MRG32k3a.
using mrg_m2 = fold<32, 22853>;           ///< The second modulus of MRG32k3a.

}  // namespace warpmod
