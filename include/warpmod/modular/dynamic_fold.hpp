#pragma once

#include <warpmod/detail/require.hpp>
#include <warpmod/modular/detail/elements.hpp>
#include <warpmod/modular/detail/folding.hpp>
#include <warpmod/modular/ring.hpp>

namespace warpmod {

/// `fold`, with K and C chosen at run time. T is uint32_t or uint64_t, and K at most its width. The
/// default is modulo 3.
///
/// It is small, but not fast: it always folds, and a large C takes many folds. For products, use
/// the ring that fast_modulus::with_best_ring gives.
template <class T>
class dynamic_fold
    : warpmod_fold,
      public detail::with_elements<dynamic_fold<T>, detail::word_t<T>, warpmod_fold> {
  static_assert(detail::is_unsigned<T> && detail::is_full_word<T>,
                "warpmod: a modulus is a uint32_t or a uint64_t");

 public:
  /// uint32_t or uint64_t.
  using word = detail::word_t<T>;
  /// The unsigned type of twice the width.
  using double_word = detail::double_word_t<word>;
  /// A residue, stored as itself in [0, m).
  using element = residue<word, warpmod_fold>;
  /// The plain struct that C and Rust share.
  using state_type = warpmod_fold;

  /// Modulo 3.
  WARPMOD_HD constexpr dynamic_fold() noexcept
      : dynamic_fold(detail::constant_of<dynamic_fold, 2, 1>()) {}

  /// Modulo 2^k - c. Stops unless `accepts(k, c)`.
  template <class K, class C>
  WARPMOD_HD constexpr dynamic_fold(K k, C c) noexcept : warpmod_fold{} {
    detail::require(check(k, c));
    excess = static_cast<uint64_t>(c);
    bits = static_cast<uint32_t>(k);
    word_bytes = sizeof(word);
    word_folds =
        static_cast<uint8_t>(form().early_folds(detail::all_ones<double_word, double_word>()));
    product_folds = static_cast<uint8_t>(form().early_folds(form().largest_product(modulus() - 1)));
  }

  /// From the C ABI's state. Stops unless `accepts(state)`.
  WARPMOD_HD constexpr explicit dynamic_fold(const warpmod_fold& state) noexcept
      : warpmod_fold(state) {
    detail::require(word_bytes == sizeof(word), WARPMOD_CAUSE("the state is for the other width"));
    detail::require(check(bits, excess));
  }
  // From a state that its caller has checked.
  WARPMOD_HD constexpr explicit dynamic_fold(detail::trusted_state<warpmod_fold> other) noexcept
      : warpmod_fold(other.state) {}

  /// Whether this state is a valid one for this width.
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(const warpmod_fold& state) noexcept {
    return state.word_bytes == sizeof(word) && accepts(state.bits, state.excess);
  }
  /// Whether k is from 2 to the width of T, and c from 1 to 2^k / 3.
  template <class K, class C>
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(K k, C c) noexcept {
    return check(k, c) == WARPMOD_OK;
  }

  /// The plain struct that C and Rust share.
  [[nodiscard]] WARPMOD_HD constexpr const warpmod_fold& state() const noexcept { return *this; }
  /// The modulus, m.
  [[nodiscard]] WARPMOD_HD constexpr word modulus() const noexcept { return form().modulus(); }
  /// The largest x up to which one fold and one conditional subtraction reduce every input.
  [[nodiscard]] WARPMOD_HD constexpr double_word single_fold_bound() const noexcept {
    return form().single_fold_bound();
  }

  /// low + high * c, where x = high * 2^k + low.
  template <class X>
  [[nodiscard]] WARPMOD_HD constexpr double_word fold_once(X x) const noexcept {
    return form().once(detail::unsigned_operand<double_word>(x));
  }

  /// Any integer of up to two words, signed or not, to [0, m).
  template <class X>
  [[nodiscard]] WARPMOD_HD constexpr word reduce(X x) const noexcept {
    static_assert(sizeof(X) <= sizeof(double_word), "warpmod: fold takes at most a double word");
    const auto [negative, size] = detail::split_sign(x);
    return detail::with_sign_mod(negative, form().reduce(detail::as<double_word>(size), word_folds),
                                 modulus());
  }

  /// The product of any two integers.
  template <class A, class B>
  [[nodiscard]] WARPMOD_HD constexpr word mul(A a, B b) const noexcept {
    return reduce(detail::mul_wide(detail::word_operand(*this, a), detail::word_operand(*this, b)));
  }

  /// The element for any integer.
  template <class X, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element from(X x, Method /*method*/ = {}) const noexcept {
    return element::assume_reduced(reduce(x));
  }
  /// The element for a sum of products of `raw` words.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element from_products(const accumulator<word>& sum,
                                                           Method /*method*/ = {}) const noexcept {
    return element::assume_reduced(detail::fold_sum(*this, sum.total()));
  }
  /// The integer in [0, m) that an element stands for.
  [[nodiscard]] WARPMOD_HD static constexpr word to(element a) noexcept { return a.raw(); }

  /// a + b.
  [[nodiscard]] WARPMOD_HD constexpr element add(element a, element b) const noexcept {
    return element::assume_reduced(form().add(a.raw(), b.raw()));
  }
  /// a - b.
  [[nodiscard]] WARPMOD_HD constexpr element sub(element a, element b) const noexcept {
    return element::assume_reduced(form().sub(a.raw(), b.raw()));
  }

  /// a * b.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element mul(element a, element b,
                                                 Method /*method*/ = {}) const noexcept {
    return element::assume_reduced(
        form().reduce(detail::mul_wide(a.raw(), b.raw()), product_folds));
  }

 private:
  /// A value that either cast changes is out of range before it and after it.
  template <class K, class C>
  WARPMOD_HD static constexpr warpmod_status check(K k, C c) noexcept {
    return detail::check_fold<word>(detail::wrapping_cast<int64_t>(k),
                                    detail::wrapping_cast<uint64_t>(c));
  }

  [[nodiscard]] WARPMOD_HD constexpr detail::folding<word> form() const noexcept {
    return {static_cast<int>(bits), static_cast<word>(excess)};
  }
};

}  // namespace warpmod
