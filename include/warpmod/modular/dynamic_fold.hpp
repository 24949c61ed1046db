#pragma once

#include <warpmod/modular/detail/folding.hpp>
#include <warpmod/modular/detail/word_ring.hpp>

namespace warpmod {
namespace detail {  // Its members are public through dynamic_fold.

/// A run-time modulus 2^k - c.
template <class T>
class fold_modulus : warpmod_fold {
  static_assert(is_unsigned<T> && is_full_word<T>,
                "warpmod: a modulus is a uint32_t or a uint64_t");

 public:
  using word = word_t<T>;                   ///< uint32_t or uint64_t.
  using double_word = double_word_t<word>;  ///< The unsigned type of twice the width.
  using state_type = warpmod_fold;          ///< The plain struct that C and Rust share.

  /// From a valid state.
  WARPMOD_HD constexpr explicit fold_modulus(const warpmod_fold& state) noexcept
      : warpmod_fold(state) {}

  /// The plain struct that C and Rust share.
  [[nodiscard]] WARPMOD_HD constexpr const warpmod_fold& state() const noexcept { return *this; }
  /// The modulus, m.
  [[nodiscard]] WARPMOD_HD constexpr word modulus() const noexcept {
    return steps_of<word>(*this).modulus();
  }
  /// The largest x up to which one fold and one conditional subtraction reduce every input.
  [[nodiscard]] WARPMOD_HD constexpr double_word single_fold_bound() const noexcept {
    return steps_of<word>(*this).single_fold_bound();
  }

  /// low + high * c, where x = high * 2^k + low.
  template <class X>
  [[nodiscard]] WARPMOD_HD constexpr double_word fold_once(X x) const noexcept {
    return steps_of<word>(*this).once(unsigned_operand<double_word>(x));
  }

  /// Any integer of up to two words, signed or not, to [0, m).
  template <class X>
  [[nodiscard]] WARPMOD_HD constexpr word reduce(X x) const noexcept {
    static_assert(sizeof(X) <= sizeof(double_word), "warpmod: fold takes at most a double word");
    const auto [negative, size] = split_sign(x);
    const auto whole = as<double_word>(size);
    // Two folds cost less than a reciprocal's two steps, and more folds do not.
    const word r = word_folds <= 1 ? steps_of<word>(*this).reduce(whole, 1)
                                   : reciprocal_of<word>(*this).reduce(whole);
    return with_sign_mod(negative, r, modulus());
  }
};

/// @cond
template <class T>
struct dynamic_fold_form : reduced_form<fold_modulus<T>> {
  using word = word_t<T>;
  using reduced_form<fold_modulus<T>>::m;

  template <class X, class Method>
  [[nodiscard]] WARPMOD_HD constexpr word from(X x, Method /*method*/) const noexcept {
    return m.reduce(x);
  }

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr word from_products(product_sum<word> sum,
                                                        Method /*method*/) const noexcept {
    return m.reduce(join(m.reduce(join(sum.carries, high_half(sum.low))), low_half(sum.low)));
  }

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr word mul(word a, word b, Method /*method*/) const noexcept {
    return reciprocal_of<word>(m.state()).product(a, b);
  }

  [[nodiscard]] WARPMOD_HD constexpr auto prepare(word b) const noexcept {
    return with_ratio(b, make_modulus(m.modulus()));
  }

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr word times(word a, shoup_factor<word> w,
                                                Method /*method*/) const noexcept {
    return exact_product(a, w, word{0 - m.modulus()});
  }
};
/// @endcond

}  // namespace detail

/// `fold`, with K and C chosen at run time. T is uint32_t or uint64_t, and K at most its width.
///
/// It folds where two folds reduce any double word. Elsewhere, and for products of its elements, it
/// takes a reciprocal, whose cost does not depend on C.
template <class T>
class dynamic_fold : public detail::word_ring<detail::dynamic_fold_form<T>,
                                              residue<detail::word_t<T>, warpmod_fold>> {
  using base =
      detail::word_ring<detail::dynamic_fold_form<T>, residue<detail::word_t<T>, warpmod_fold>>;

 public:
  using base::mul;
  using typename base::word;

  /// Modulo 3.
  WARPMOD_HD constexpr dynamic_fold() noexcept
      : dynamic_fold(detail::constant_of<dynamic_fold, 2, 1>()) {}

  /// Modulo 2^k - c. Stops unless `accepts(k, c)`.
  template <class K, class C>
  WARPMOD_HD constexpr dynamic_fold(K k, C c) noexcept
      : base((detail::require(check(k, c)),
              detail::make_fold(static_cast<int>(k), static_cast<word>(c)))) {}

  /// From the C ABI's state. Stops unless `accepts(state)`.
  WARPMOD_HD constexpr explicit dynamic_fold(const warpmod_fold& state) noexcept : base(state) {
    detail::require(state.word_bytes == sizeof(word),
                    WARPMOD_CAUSE("the state is for the other width"));
    detail::require(check(state.bits, state.excess));
  }

  /// Whether this state is a valid one for this width.
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(const warpmod_fold& state) noexcept {
    return state.word_bytes == sizeof(word) && accepts(state.bits, state.excess);
  }
  /// Whether k is from 2 to the width of T, and c from 1 to 2^k / 3.
  template <class K, class C>
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(K k, C c) noexcept {
    return check(k, c) == WARPMOD_OK;
  }

  /// The product of any two integers.
  template <class A, class B, detail::when<detail::is_number<A> && detail::is_number<B>> = 0>
  [[nodiscard]] WARPMOD_HD constexpr word mul(A a, B b) const noexcept {
    return this->reduce(
        detail::mul_wide(detail::word_operand(*this, a), detail::word_operand(*this, b)));
  }

 private:
  /// A value that either cast changes is out of range before it and after it.
  template <class K, class C>
  WARPMOD_HD static constexpr warpmod_status check(K k, C c) noexcept {
    return detail::check_fold<word>(detail::wrapping_cast<int64_t>(k),
                                    detail::wrapping_cast<uint64_t>(c));
  }
};

}  // namespace warpmod
