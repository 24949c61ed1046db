// Rings whose products find their quotient on the FP64 pipe.
#pragma once

#include <warpmod/modular/detail/reduction.hpp>
#include <warpmod/modular/ring.hpp>

namespace warpmod {
namespace detail {

template <int Bits>
struct modulus_of_bits {
  WARPMOD_HD static constexpr warpmod_status check(uint64_t m) noexcept {
    return m >> Bits == 0 ? WARPMOD_OK : WARPMOD_MODULUS_TOO_LARGE_FOR_FP64;
  }
};

/// The form of a residue that is stored as itself, in [0, m).
struct plain_form {};

/// A ring of plain residues, for m <= 2^(W-1).
template <class T, class Rule>
class plain_ring : public over_modulus<T, Rule>, public with_elements<word_t<T>, plain_form> {
 public:
  using over_modulus<T, Rule>::over_modulus;
  using word = word_t<T>;
  using element = residue<word, plain_form>;

  template <class X, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element from(X x, Method method = {}) const noexcept {
    return element::assume_reduced(reduce(x, this->state(), method));
  }

  [[nodiscard]] WARPMOD_HD static constexpr word to(element a) noexcept { return a.raw(); }

  [[nodiscard]] WARPMOD_HD constexpr element add(element a, element b) const noexcept {
    return element::assume_reduced(lower_once(a.raw() + b.raw(), this->modulus()));
  }

  [[nodiscard]] WARPMOD_HD constexpr element sub(element a, element b) const noexcept {
    return element::assume_reduced(raise_once(a.raw() - b.raw(), this->modulus()));
  }

  /// With FP64 and 32 bits: a * (b/m) errs by less than 2^-20, so it rounds to the quotient or the
  /// next integer, and the remainder is in (-m, m), which its low word tells.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element mul(element a, element b,
                                                 Method method = {}) const noexcept {
    if constexpr (Method::uses_fp64 && sizeof(word) == 4) {
      const warpmod_divisor32& m = this->state().divisor;
      const f64 ratio =
          fma(biased(b.raw()), f64{m.reciprocal}, negate(scale(f64{m.reciprocal}, 52)));
      const uint32_t q = low_half(detail::mul(count(a.raw()), ratio).bits);
      return element::assume_reduced(
          raise_once(a.raw() * b.raw() + q * m.negated, this->modulus()));
    } else {
      return from(mul_wide(a.raw(), b.raw()), method);
    }
  }
};

/// The form of a residue that is stored as a double with a whole value in [-m, m].
struct double_form {};

/// For m < 2^50. It is FP64 by its form, whatever the tag.
template <class T>
class double_ring : public over_modulus<T, modulus_of_bits<50>>,
                    public with_elements<uint64_t, double_form> {
 public:
  using over_modulus<T, modulus_of_bits<50>>::over_modulus;
  using word = uint64_t;
  using element = residue<word, double_form>;

  template <class X, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element from(X x, Method method = {}) const noexcept {
    return wrap(exactly(reduce(x, this->state(), method)));
  }

  [[nodiscard]] WARPMOD_HD constexpr word to(element a) const noexcept {
    constexpr f64 offset = biased(uint64_t{1} << 51);  // A sum with it has a last place of 1.
    const uint64_t whole = detail::add(f64{a.raw()}, offset).bits - offset.bits;
    return lower_once(raise_once(whole, this->modulus()), this->modulus());
  }

  [[nodiscard]] WARPMOD_HD constexpr element add(element a, element b) const noexcept {
    return toward_zero(detail::add(f64{a.raw()}, f64{b.raw()}));
  }

  [[nodiscard]] WARPMOD_HD constexpr element sub(element a, element b) const noexcept {
    return toward_zero(detail::sub(f64{a.raw()}, f64{b.raw()}));
  }

  /// a * b is exactly high + low. Since |a * b / m| < 2^50, rounding `high`, the reciprocal and
  /// their product moves the quotient by less than 1/8 + 1/4 + 1/8. So the result is within m of 0,
  /// and each step is exact.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element mul(element a, element b,
                                                 Method /*method*/ = {}) const noexcept {
    const f64 high = detail::mul(f64{a.raw()}, f64{b.raw()});
    const f64 low = fma(f64{a.raw()}, f64{b.raw()}, negate(high));
    const f64 q = detail::round(detail::mul(high, f64{this->state().divisor.reciprocal}));
    return wrap(detail::add(fma(q, negated(), high), low));
  }

 private:
  WARPMOD_HD static constexpr element wrap(f64 x) noexcept {
    return element::assume_reduced(x.bits);
  }

  [[nodiscard]] WARPMOD_HD constexpr f64 negated() const noexcept {
    return {this->state().divisor.negated_f64};
  }

  /// From [-2m, 2m] to [-m, m], by a step of m toward zero.
  [[nodiscard]] WARPMOD_HD constexpr element toward_zero(f64 x) const noexcept {
    return wrap(detail::add(x, f64{negated().bits ^ (x.bits & uint64_t{1} << 63)}));
  }
};

}  // namespace detail

/// The fastest ring where FP64 is fast: for any modulus below 2^31 with uint32_t, whose elements
/// are plain residues, or below 2^50 with uint64_t, whose elements are doubles.
template <class T>
using fp64_ring =
    detail::choose_t<sizeof(T) == 4, detail::plain_ring<T, detail::modulus_of_bits<31>>,
                     detail::double_ring<T>>;

}  // namespace warpmod
