// Products by a fixed multiplier, and the lazy additions that go with them in an NTT.
#pragma once

#include <warpmod/modular/detail/plain_form.hpp>
#include <warpmod/modular/detail/word_ring.hpp>

namespace warpmod {
namespace detail {
template <class T, int Slack>
using modulus_with_slack =
    modulus_up_to<(uint64_t{1} << (is_narrow<T> ? 32 : 62)) / greater(Slack, 2),
                  WARPMOD_MODULUS_TOO_LARGE_FOR_SHOUP>;
}  // namespace detail

/// A residue that is not fully reduced, which saves corrections: a word in [0, Multiple * m). Which
/// such word may depend on the method.
template <class T, int Multiple>
using lazy =
    residue<detail::word_t<T>,
            detail::choose_t<Multiple == 1, detail::reduced, detail::below_multiple<Multiple>>>;

/// A factor prepared by shoup_ring::multiplier: 8 bytes for uint32_t, and 32 for uint64_t. It is
/// meant for tables of factors, such as a transform's. The default is 0.
template <class T>
class fixed_multiplier : detail::multiplier_state_t<T> {
 public:
  /// The plain struct that C and Rust share.
  using state_type = detail::multiplier_state_t<T>;

  /// The factor 0.
  WARPMOD_HD constexpr fixed_multiplier() noexcept : state_type{} {}
  /// From the state that C or Rust has prepared.
  WARPMOD_HD constexpr explicit fixed_multiplier(const state_type& state) noexcept
      : state_type(state) {}

  /// The plain struct that C and Rust share.
  [[nodiscard]] WARPMOD_HD constexpr const state_type& state() const noexcept { return *this; }
};

/// Plain residues that are multiplied by fixed factors, and may grow to `Slack` times the modulus
/// between reductions. It needs Slack * m <= 2^32, or 2^62 with uint64_t. Each value's bound is in
/// its type. For the butterflies of a transform, lazy_butterflies has these steps ready made.
template <class T, int Slack = 2>
class shoup_ring : public detail::ring_over<detail::plain_form, T,
                                            detail::modulus_with_slack<T, Slack>, detail::reduced> {
  static_assert(Slack >= 2, "warpmod: a product needs a slack of at least 2");
  using rule = detail::modulus_with_slack<T, Slack>;
  using base = detail::ring_over<detail::plain_form, T, rule, detail::reduced>;

 public:
  using base::mul;
  using typename base::element;
  using typename base::word;

  /// Modulo 1.
  constexpr shoup_ring() noexcept = default;

  /// From a modulus, or from the state of any ring of this width. Stops unless `accepts(m)`.
  WARPMOD_HD constexpr explicit shoup_ring(const detail::modulus_argument<T, rule>& m) noexcept
      : base(m) {}

  /// Prepares any integer as a factor.
  template <class X>
  [[nodiscard]] WARPMOD_HD constexpr fixed_multiplier<T> multiplier(X x) const noexcept {
    const auto w = this->prepare(this->from(x, integer)).factor;
    if constexpr (detail::is_narrow<T>) {
      return fixed_multiplier<T>({w.factor, w.ratio});
    } else {
      return fixed_multiplier<T>(w);
    }
  }

  /// a * w, in [0, m), for an element or a lazy value.
  template <class Form, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element mul(residue<word, Form> a,
                                                 const fixed_multiplier<T>& w,
                                                 Method method = {}) const noexcept {
    const typename base::prepared factor{detail::factor_of(w.state())};
    return mul(element::assume_reduced(within_slack(a)), factor, method);
  }

  /// a * w, in [0, 2m).
  template <class Form, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr lazy<T, 2> mul_lazy(residue<word, Form> a,
                                                         const fixed_multiplier<T>& w,
                                                         Method method = {}) const noexcept {
    return make<2>(detail::lazy_product(within_slack(a), detail::factor_of(w.state()),
                                        this->state().divisor.negated, method));
  }

  /// a + b. The bounds add.
  template <class A, class B>
  [[nodiscard]] WARPMOD_HD constexpr auto add_lazy(residue<word, A> a,
                                                   residue<word, B> b) const noexcept {
    return make<detail::multiple_of<A> + detail::multiple_of<B>>(within_slack(a) + within_slack(b));
  }

  /// a - b, plus b's bound. The bounds add.
  template <class A, class B>
  [[nodiscard]] WARPMOD_HD constexpr auto sub_lazy(residue<word, A> a,
                                                   residue<word, B> b) const noexcept {
    const word bound = detail::multiple_of<B> * this->modulus();
    return make<detail::multiple_of<A> + detail::multiple_of<B>>(within_slack(a) + bound -
                                                                 within_slack(b));
  }

  /// The same residue, in [0, Multiple * m). Each halving of the bound is a conditional
  /// subtraction, and a larger bound is free.
  template <int Multiple = 1, class Form>
  [[nodiscard]] WARPMOD_HD constexpr lazy<T, Multiple> reduce(
      residue<word, Form> a) const noexcept {
    return make<Multiple>(
        detail::lower_to<detail::multiple_of<Form>, Multiple>(within_slack(a), this->modulus()));
  }

 private:
  template <int Multiple>
  WARPMOD_HD static constexpr lazy<T, Multiple> make(word x) noexcept {
    static_assert(Multiple >= 1 && Multiple <= Slack,
                  "warpmod: this bound is past the ring's slack; reduce first");
    return lazy<T, Multiple>::assume_reduced(x);
  }

  template <class Form>
  WARPMOD_HD static constexpr word within_slack(residue<word, Form> a) noexcept {
    static_assert(detail::multiple_of<Form> != 0,
                  "warpmod: this residue is in another ring's form");
    return make<detail::multiple_of<Form>>(a.raw()).raw();
  }
};

}  // namespace warpmod
