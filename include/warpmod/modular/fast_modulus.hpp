#pragma once

#include <warpmod/division/newton_div.hpp>
#include <warpmod/modular/detail/chooser.hpp>

namespace warpmod {

/// Arithmetic modulo any m >= 1, for T = uint32_t or uint64_t.
///
/// Operands are any integers of up to 128 bits, signed or not, reduced or not. Results are in
/// [0, m). It is also a ring, whose elements are plain words.
template <class T>
class fast_modulus : public detail::over_modulus<T, detail::any_modulus>, detail::takes_integers {
 public:
  /// uint32_t or uint64_t.
  using word = detail::word_t<T>;
  /// A plain word, reduced or not.
  using element = word;
  /// What `prepare` returns.
  using prepared = detail::prepared_factor<word, detail::shoup_factor<word>>;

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

  /// a * a.
  template <class A, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr word square(A a, Method method = {}) const noexcept {
    return reduce(detail::square_wide(fit(a, method)), method);
  }

  /// The fastest form of a factor that is used many times. It costs a division.
  template <class B>
  [[nodiscard]] WARPMOD_HD constexpr prepared prepare(B b) const noexcept {
    return prepared{detail::with_ratio(reduce(b, integer), this->state())};
  }

  /// a * w, for a factor that was prepared with this modulus.
  template <class A, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr word mul(A a, prepared w, Method method = {}) const noexcept {
    return detail::exact_product(fit(a, method), w.factor, this->state().divisor.negated);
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
    const detail::word_power<word, Exponent, Method> work{fit(a, method), exponent, method};
    return detail::with_ring_for<detail::job::chain, T>(this->state(), method, work);
  }

  /// Calls `work(ring)` with the ring whose products are fastest for this modulus and method.
  /// Host code may pass a lambda that launches a kernel.
  WARPMOD_CALLS_EITHER_SIDE
  template <class Method, class Work>
  WARPMOD_HD constexpr auto with_best_ring(Method method, Work work) const {
    return detail::with_ring_for<detail::job::general, T, Method, Work&>(this->state(), method,
                                                                         work);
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

/// A modulus of at most 2^16, as for a `matmul` of 16-bit words. Its arithmetic has 32.
template <>
class fast_modulus<uint16_t> : public fast_modulus<uint32_t> {
 public:
  /// Modulo 1.
  constexpr fast_modulus() noexcept = default;

  /// Stops unless `accepts(m)`.
  template <class M>
  WARPMOD_HD constexpr explicit fast_modulus(M m) noexcept : fast_modulus<uint32_t>(m) {
    detail::require(accepts(m), WARPMOD_CAUSE("the modulus is past 2^16"));
  }

  /// Whether `m` is from 1 to 2^16.
  template <class M>
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(M m) noexcept {
    return fast_modulus<uint32_t>::accepts(m) && static_cast<uint32_t>(m) <= 1U << 16;
  }
};

template <class T, detail::when<detail::is_integer<T>> = 0>
fast_modulus(T) -> fast_modulus<detail::word_t<T>>;

}  // namespace warpmod
