// Products by a fixed multiplier, and the lazy additions that go with them in an NTT.
#pragma once

#include <warpmod/modular/fp64_ring.hpp>

namespace warpmod {
namespace detail {

template <int Multiple>
struct below_multiple {};

template <class Form>
inline constexpr int multiple_of = 1;
template <int Multiple>
inline constexpr int multiple_of<below_multiple<Multiple>> = Multiple;

template <class T, int Slack>
struct modulus_with_slack {
  WARPMOD_HD static constexpr warpmod_status check(uint64_t m) noexcept {
    constexpr uint64_t most = (uint64_t{1} << (sizeof(T) == 4 ? 32 : 62)) / Slack;
    return m <= most ? WARPMOD_OK : WARPMOD_MODULUS_TOO_LARGE_FOR_SHOUP;
  }
};

/// a * w - q * m, in [0, 2m), for any a.
///
/// This is Shoup's method. FP64 finds the same q as the high multiply does, plus a * 2^20, which
/// the multiplier takes back.
template <class Method>
WARPMOD_HD constexpr uint32_t fixed_product(uint32_t a, warpmod_multiplier32 w,
                                            const warpmod_modulus32& m,
                                            Method /*method*/) noexcept {
  if constexpr (Method::uses_fp64) {
    const f64 ratio{join(high_half(power_of_two(20).bits), w.ratio)};
    return a * (w.value + (m.modulus << 20)) +
           low_half(floor_product(count(a), ratio).bits) * m.divisor.negated;
  } else {
    return a * w.value + mul_high(a, w.ratio) * m.divisor.negated;
  }
}

/// Ratios are stored times 2^this, so that their products with counts keep their fractions.
inline constexpr int ratio_scale = 1000;

/// floor(2^32 x) for the stored ratio x < 1, without FP64.
WARPMOD_HD constexpr uint32_t fraction_bits(uint64_t ratio) noexcept {
  const uint32_t zeros = 1022 + ratio_scale - (high_half(ratio) >> 20);
  return zeros < 32 ? (low_half(ratio >> 21) | 0x80000000U) >> zeros : 0;
}

/// a * w - q * m, for a < 2^62: in [-m, m) if Centred, and otherwise in [0, 2m).
///
/// With a in 31-bit halves, a * w is congruent to a0 * w + a1 * (2^31 w mod m), whose quotient fits
/// 32 bits. The ratios are rounded down to at least 32 bits, so their sum is less than 1 short.
template <bool Centred, class Method>
WARPMOD_HD constexpr uint64_t fixed_product(uint64_t a, const warpmod_multiplier64& w,
                                            const warpmod_modulus64& m,
                                            Method /*method*/) noexcept {
  const uint32_t a0 = low_half(a) & 0x7fffffffU;
  const uint32_t a1 = low_half(a >> 31);
  uint32_t q = 0;
  if constexpr (Method::uses_fp64) {
    constexpr rounding down = rounding::toward_zero;
    const f64 sum = fma<down>(count(a1), f64{w.ratios[1]}, mul<down>(count(a0), f64{w.ratios[0]}));
    q = low_half(mul<Centred ? rounding::nearest : down>(sum, power_of_two(-ratio_scale)).bits);
  } else {
    const uint64_t first = mad_wrapping(a0, fraction_bits(w.ratios[0]), uint64_t{Centred} << 32);
    q = high_half(mad_wrapping(a1, fraction_bits(w.ratios[1]), first));
  }
  return a0 * w.values[0] + a1 * w.values[1] + q * m.divisor.negated;
}

}  // namespace detail

/// A word in [0, Multiple * m) that stands for its residue. Which such word may depend on the
/// method.
template <class T, int Multiple>
using lazy =
    residue<detail::word_t<T>,
            detail::choose_t<Multiple == 1, detail::plain_form, detail::below_multiple<Multiple>>>;

/// A factor prepared by shoup_ring::multiplier: 8 bytes for uint32_t, and 32 for uint64_t. It is
/// meant for twiddle tables. The default is 0.
template <class T>
class fixed_multiplier : detail::multiplier_state_t<T> {
 public:
  using state_type = detail::multiplier_state_t<T>;

  WARPMOD_HD constexpr fixed_multiplier() noexcept : state_type{} {}
  WARPMOD_HD constexpr explicit fixed_multiplier(const state_type& state) noexcept
      : state_type(state) {}

  [[nodiscard]] WARPMOD_HD constexpr const state_type& state() const noexcept { return *this; }
};

/// Plain residues that are multiplied by fixed factors, and may grow to `Slack` times the modulus
/// between reductions. It needs Slack * m <= 2^32, or 2^62 with uint64_t.
///
/// Harvey's butterfly takes a Slack of 4:
///
///     const auto u = ring.template reduce<2>(x);      // lazy<T, 2>
///     const auto v = ring.mul_lazy(y, twiddle);       // lazy<T, 2>
///     x = ring.add_lazy(u, v), y = ring.sub_lazy(u, v);  // lazy<T, 4>
template <class T, int Slack = 2>
class shoup_ring : public detail::plain_ring<T, detail::modulus_with_slack<T, Slack>> {
  static_assert(Slack >= 2, "warpmod: a product needs a slack of at least 2");
  using base = detail::plain_ring<T, detail::modulus_with_slack<T, Slack>>;

 public:
  using base::base;
  using base::mul;
  using typename base::element;
  using typename base::word;

  /// Prepares any integer as a factor.
  template <class X>
  [[nodiscard]] WARPMOD_HD constexpr fixed_multiplier<T> multiplier(X x) const noexcept {
    const auto& m = this->state();
    const word w = this->from(x, integer).raw();
    if constexpr (sizeof(T) == 4) {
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
    if constexpr (sizeof(T) == 4) {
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
    if constexpr (sizeof(T) == 4) {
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
      return reduce<Multiple>(
          make<half>(detail::lower_once<word>(a.raw(), half * this->modulus())));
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
    static_assert(detail::is_same<decltype(a), lazy<T, detail::multiple_of<Form>>>,
                  "warpmod: this residue is in another ring's form");
    return make<detail::multiple_of<Form>>(a.raw()).raw();
  }
};

}  // namespace warpmod
