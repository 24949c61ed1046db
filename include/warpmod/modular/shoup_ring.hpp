// Products by a fixed multiplier, and the lazy additions that go with them in an NTT.
#pragma once

#include <warpmod/modular/detail/fixed_product.hpp>
#include <warpmod/modular/detail/plain_ring.hpp>
#include <warpmod/modular/ring.hpp>

namespace warpmod {

/// A residue that is not fully reduced, which saves corrections: a word in [0, Multiple * m). Which
/// such word may depend on the method.
template <class T, int Multiple>
using lazy =
    residue<detail::word_t<T>,
            detail::choose_t<Multiple == 1, detail::plain_form, detail::below_multiple<Multiple>>>;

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
/// between reductions. It needs Slack * m <= 2^32, or 2^62 with uint64_t.
///
/// Harvey's butterfly, which takes x and y to x + wy and x - wy, needs a Slack of 4:
///
///     const auto u = ring.template reduce<2>(x);      // lazy<T, 2>
///     const auto v = ring.mul_lazy(y, twiddle);       // lazy<T, 2>
///     x = ring.add_lazy(u, v), y = ring.sub_lazy(u, v);  // lazy<T, 4>
template <class T, int Slack = 2>
class shoup_ring : public detail::plain_ring<T, detail::modulus_with_slack<T, Slack>> {
  static_assert(Slack >= 2, "warpmod: a product needs a slack of at least 2");
  using rule = detail::modulus_with_slack<T, Slack>;
  using base = detail::plain_ring<T, rule>;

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
    const auto& m = this->state();
    const word w = this->from(x, integer).raw();
    if constexpr (detail::is_narrow<T>) {
      const uint64_t ratio = detail::divide_unsigned(detail::join(w, 0U), m.divisor, integer).first;
      return fixed_multiplier<T>({w, detail::low_half(ratio)});
    } else {
      const word shifted = this->from(uint128{w, 0} << 31, integer).raw();
      const auto ratio = [&](word value) {
        const auto bits =
            detail::convert<detail::rounding::down>(detail::divide_two_words({0, value}, m).first);
        return value == 0 ? 0 : detail::scale(bits, detail::ratio_scale - 64).bits;
      };
      return fixed_multiplier<T>({{w, shifted}, {ratio(w), ratio(shifted)}});
    }
  }

  /// a * w, in [0, m), for an element or a lazy value.
  template <class Form, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element mul(residue<word, Form> a,
                                                 const fixed_multiplier<T>& w,
                                                 Method method = {}) const noexcept {
    if constexpr (detail::is_narrow<T>) {
      return reduce<1>(mul_lazy(a, w, method));
    } else {
      const word centred =
          detail::fixed_product<true>(within_slack(a), w.state(), this->state(), method);
      return element::assume_reduced(detail::raise_once(centred, this->modulus()));
    }
  }

  /// a * w, in [0, 2m).
  template <class Form, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr lazy<T, 2> mul_lazy(residue<word, Form> a,
                                                         const fixed_multiplier<T>& w,
                                                         Method method = {}) const noexcept {
    if constexpr (detail::is_narrow<T>) {
      return make<2>(detail::fixed_product(within_slack(a), w.state(), this->state(), method));
    } else {
      return make<2>(
          detail::fixed_product<false>(within_slack(a), w.state(), this->state(), method));
    }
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
    if constexpr (detail::multiple_of<Form> <= Multiple) {
      return make<Multiple>(within_slack(a));
    } else {
      constexpr int half = (detail::multiple_of<Form> + 1) / 2;
      return reduce<Multiple>(make<half>(detail::lower_once(a.raw(), half * this->modulus())));
    }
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
