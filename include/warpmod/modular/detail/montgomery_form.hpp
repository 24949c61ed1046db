// Residues that are stored as x * 2^W modulo an odd m, where W is the width of the word.
#pragma once

#include <warpmod/detail/carry_steps.hpp>
#include <warpmod/detail/signed_product.hpp>
#include <warpmod/modular/detail/plain_form.hpp>

namespace warpmod::detail {

template <class Modulus>
struct montgomery_form : reduced_form<Modulus> {
  using base = reduced_form<Modulus>;
  using base::m;
  using typename base::word;

  template <class X, class Method>
  [[nodiscard]] WARPMOD_HD constexpr word from(X x, [[maybe_unused]] Method method) const noexcept {
    if constexpr (is_integer<X> && sizeof(X) <= sizeof(word)) {
      const word size = times_radix(magnitude(x));
      return is_negative(x) ? this->sub(0, size) : size;
    } else {
      return times_radix(plain_form<Modulus>{{m}}.from(x, method));
    }
  }

  /// For any word.
  [[nodiscard]] WARPMOD_HD constexpr word to(word a) const noexcept {
    return over_radix(join(word{0}, a), integer);
  }

  /// A product of stored words has one factor of 2^W too many, which `to` removes.
  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr word from_products(product_sum<word> sum,
                                                        Method method) const noexcept {
    return to(reduce(sum, m.state(), method));
  }

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr word mul(word a, word b,
                                              [[maybe_unused]] Method method) const noexcept {
    if constexpr (base::largest >> 31 == 0 && !Method::uses_fp64) {
      // a * b / 2^32 is below m/2, so this is in (-m/2, m).
      return raise_once(signed_over_radix(mul_wide(a, b)), m.modulus());
    } else {
      return over_radix(mul_wide(a, b), method);
    }
  }

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr word square(word a, Method method) const noexcept {
    return is_narrow<word> ? mul(a, a, method) : over_radix(square_wide(a), method);
  }

  [[nodiscard]] WARPMOD_HD constexpr auto prepare(word b) const noexcept {
    return base::prepare(to(b));
  }

  /// x / 2^W modulo m, in [0, m), for an x whose high word is below m. The multiple of m with the
  /// same low word is subtracted, not added, so nothing overflows even when m has its top bit set.
  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr word over_radix(double_word_t<word> x,
                                                     Method method) const noexcept {
    return this->sub(high_half(x), matching_multiple(low_half(x), method));
  }

 protected:
  /// The high word of the multiple of m whose low word is `low`. It is below m.
  ///
  /// With 32 bits, FP64 takes this product off the integer multiplier, which is what limits the
  /// rate. m / 2^32 is a double, so a subnormal times it truncates to the exact high word.
  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr word matching_multiple(word low,
                                                            Method /*method*/) const noexcept {
    const word q = mad_low(low, m.state().inverse, word{0});
    if constexpr (Method::uses_fp64 && is_narrow<word>) {
      return low_half(floor_product(subnormal(q), scale(convert(m.modulus()), -32)).bits);
    } else {
      return mul_high_given_low(q, m.modulus(), low);
    }
  }

  /// x / 2^32 modulo m < 2^31, where x and the result have signs. The multiplier of m has a sign
  /// too, so the result is within m/2 of x / 2^32.
  [[nodiscard]] WARPMOD_HD constexpr word signed_over_radix(uint64_t x) const noexcept {
    return signed_mad_high(low_half(x) * m.state().inverse, 0 - m.modulus(), x);
  }

  /// For any word.
  [[nodiscard]] WARPMOD_HD constexpr word times_radix(word x) const noexcept {
    return over_radix(mul_wide(x, m.state().radix_squared), integer);
  }
};

/// For a chain of products and nothing else, since it makes no correction after one. With 32 bits,
/// words have signs and stay in (-m, m). With 64 they stay in [0, 2m).
template <class Modulus>
struct lazy_montgomery_form : montgomery_form<Modulus> {
  using base = montgomery_form<Modulus>;
  using base::m;
  using typename base::word;

  /// With these bounds a product over 2^W is below m/2 in size, or below m with 64 bits.
  WARPMOD_HD static constexpr bool accepts(word n) noexcept {
    return n % 2 == 1 && n >> (is_narrow<word> ? 31 : 62) == 0;
  }

  [[nodiscard]] WARPMOD_HD constexpr word to(word a) const noexcept {
    return base::to(is_narrow<word> ? a + m.modulus() : a);
  }

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr word mul(word a, word b,
                                              [[maybe_unused]] Method method) const noexcept {
    if constexpr (is_narrow<word>) {
      return this->signed_over_radix(signed_mul_wide(a, b));
    } else {
      return lazily_over_radix(mul_wide(a, b), method);
    }
  }

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr word square(word a, Method method) const noexcept {
    return is_narrow<word> ? mul(a, a, method) : lazily_over_radix(square_wide(a), method);
  }

 private:
  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr word lazily_over_radix(double_word_t<word> x,
                                                            Method method) const noexcept {
    return high_half(x) + m.modulus() - this->matching_multiple(low_half(x), method);
  }
};

/// For such a chain with any odd m. Elements are any words, so a product needs correcting only
/// where it leaves the word.
template <class Modulus>
struct loose_montgomery_form : montgomery_form<Modulus> {
  using montgomery_form<Modulus>::m;
  using typename montgomery_form<Modulus>::word;

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr word mul(word a, word b, Method method) const noexcept {
    return loosely_over_radix(mul_wide(a, b), method);
  }

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr word square(word a, Method method) const noexcept {
    return loosely_over_radix(square_wide(a), method);
  }

 private:
  /// Adding the multiple of m that clears the low word leaves less than 2^W + m. Subtracting the
  /// one that matches it leaves more than -m.
  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr word loosely_over_radix(
      double_word_t<word> x, [[maybe_unused]] Method method) const noexcept {
    if constexpr (is_narrow<word>) {
      return mad_high_or_more(low_half(x) * (0 - m.state().inverse), m.modulus(), x,
                              0 - m.modulus());
    } else {
      return sub_or_more(x.high, this->matching_multiple(x.low, method), m.modulus());
    }
  }
};

}  // namespace warpmod::detail
