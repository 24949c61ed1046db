#pragma once

#include <warpmod/detail/pragmas.hpp>
#include <warpmod/division/newton_div.hpp>
#include <warpmod/modular/detail/euclid.hpp>
#include <warpmod/modular/detail/power_rings.hpp>
#include <warpmod/modular/fp64_ring.hpp>
#include <warpmod/modular/montgomery_ring.hpp>

namespace warpmod {

/// Arithmetic modulo any m >= 1, for T = uint32_t or uint64_t.
///
/// Operands are any integers of up to 128 bits, signed or not, reduced or not. Results are in
/// [0, m). It is also a ring, whose elements are plain words.
template <class T>
class fast_modulus : public detail::over_modulus<T, detail::any_modulus> {
 public:
  /// uint32_t or uint64_t.
  using word = detail::word_t<T>;
  /// A plain word, reduced or not.
  using element = word;

  /// Modulo 1.
  constexpr fast_modulus() noexcept = default;

  /// From a modulus, or from the state of any ring of this width. Stops unless `accepts(m)`.
  WARPMOD_HD constexpr explicit fast_modulus(
      const detail::modulus_argument<T, detail::any_modulus>& m) noexcept
      : detail::over_modulus<T, detail::any_modulus>(m) {}

  /// Any integer, modulo m.
  template <class X, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr word reduce(X x, Method method = {}) const noexcept {
    return detail::reduce(x, this->state(), method);
  }

  /// A sum of products, modulo m.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr word reduce(const accumulator<word>& sum,
                                                 Method method = {}) const noexcept {
    return detail::reduce(sum.total(), this->state(), method);
  }

  /// a + b.
  template <class A, class B, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr word add(A a, B b, Method method = {}) const noexcept {
    return detail::add_mod(settle(a, method), settle(b, method), this->modulus());
  }

  /// a - b.
  template <class A, class B, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr word sub(A a, B b, Method method = {}) const noexcept {
    return detail::sub_mod(settle(a, method), settle(b, method), this->modulus());
  }

  /// -a.
  template <class A, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr word neg(A a, Method method = {}) const noexcept {
    return detail::sub_mod(word{0}, settle(a, method), this->modulus());
  }

  /// Whether a and b leave the same remainder.
  template <class A, class B, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr bool equal(A a, B b, Method method = {}) const noexcept {
    return settle(a, method) == settle(b, method);
  }

  /// a * b.
  template <class A, class B, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr word mul(A a, B b, Method method = {}) const noexcept {
    return reduce(detail::mul_wide(fit(a, method), fit(b, method)), method);
  }

  /// a * b + c, with one reduction.
  template <class A, class B, class C, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr word mul_add(A a, B b, C c,
                                                  Method method = {}) const noexcept {
    return reduce(detail::mad_wide(fit(a, method), fit(b, method), fit(c, method)), method);
  }

  /// a^exponent, in the fastest ring for this modulus. a^0 is 1 mod m, and a negative exponent
  /// stops the program.
  template <class A, class Exponent, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr word pow(A a, Exponent exponent,
                                              Method method = {}) const noexcept {
    const word base = fit(a, method);
    const auto& m = this->state();
    if constexpr (Method::uses_fp64) {
      if (fp64_ring<T>::accepts(m) && (detail::is_wide<T> || m.modulus % 2 == 0))
        return power_in(fp64_ring<T>(detail::trusted(m)), base, exponent, method);
    }
    if (detail::lazy_montgomery<word>::accepts(m.modulus))
      return power_in(detail::lazy_montgomery<word>(m), base, exponent, method);
    if (montgomery_ring<T>::accepts(m))
      return power_in(montgomery_ring<T>(detail::trusted(m)), base, exponent, method);
    return power_in(detail::reduced_words<word>(m), base, exponent, method);
  }

  /// Calls `work(ring)` with the ring whose products are fastest for this modulus and method.
  /// Host code may pass a lambda that launches a kernel.
  WARPMOD_CALLS_EITHER_SIDE
  template <class Method, class Work>
  WARPMOD_HD constexpr auto with_best_ring(Method /*method*/, Work work) const {
    const auto state = detail::trusted(this->state());
    if constexpr (Method::uses_fp64) {
      if (fp64_ring<T>::accepts(this->modulus())) return work(fp64_ring<T>(state));
    }
    if (montgomery_ring<T>::accepts(this->modulus())) return work(montgomery_ring<T>(state));
    return work(*this);
  }

  /// The x with a * x = 1, if a and m have no common factor. Modulo 1 it is 0.
  template <class A, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr inverse_result<word> inverse(
      A a, Method method = {}) const noexcept {
    return detail::invert(reduce(a, method), this->modulus(), method);
  }

  /// The sum of a[i] * b[i], reduced once at the end. Each operand is a pointer to integers, a
  /// `strided` one, or anything else with `[]`.
  template <class A, class B, class Count, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr word dot(const A& a, const B& b, Count count,
                                              Method method = {}) const noexcept {
    return warpmod::dot(*this, a, b, count, method);
  }

  /// The same as `reduce`, by the name that other rings have.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr word from_products(const accumulator<word>& sum,
                                                        Method method = {}) const noexcept {
    return reduce(sum, method);
  }
  /// The same as `reduce`, by the name that other rings have.
  template <class X, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr word from(X x, Method method = {}) const noexcept {
    return reduce(x, method);
  }
  /// The same as `reduce`, by the name that other rings have.
  template <class X>
  [[nodiscard]] WARPMOD_HD constexpr word to(X a) const noexcept {
    return settle(a, automatic);
  }
  /// Takes a word that is already below the modulus, at no cost.
  template <class X>
  [[nodiscard]] WARPMOD_HD static constexpr word assume_reduced(X a) noexcept {
    return detail::checked_word<word>(a);
  }
  /// An element as it is stored.
  template <class X>
  [[nodiscard]] WARPMOD_HD static constexpr word raw(X a) noexcept {
    return detail::checked_word<word>(a);
  }

 private:
  template <class Ring, class Exponent, class Method>
  WARPMOD_HD static constexpr word power_in(const Ring& ring, word base, Exponent exponent,
                                            Method method) noexcept {
    return ring.to(detail::checked_power(ring, ring.from(base, method), exponent, method));
  }

  /// A word that is congruent to x, but need not be reduced.
  template <class X, class Method>
  [[nodiscard]] WARPMOD_HD constexpr word fit(X x, Method method) const noexcept {
    return detail::congruent_word(x, this->state(), method);
  }

  /// As `reduce`, but a 64-bit word that is already reduced costs only a comparison.
  template <class X, class Method>
  [[nodiscard]] WARPMOD_HD constexpr word settle(X x, Method method) const noexcept {
    if constexpr (detail::is_unsigned<X> && detail::is_wide<T>) {
      if (x < this->modulus()) return x;
    }
    return reduce(x, method);
  }
};

template <class T, detail::when<detail::is_integer<T>> = 0>
fast_modulus(T) -> fast_modulus<detail::word_t<T>>;

/// As for any ring, but the base may be any integer.
template <class T, class A, class Exponent, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr auto pow(const fast_modulus<T>& m, A a, Exponent exponent,
                                            Method method = {}) noexcept {
  return m.pow(a, exponent, method);
}

}  // namespace warpmod
