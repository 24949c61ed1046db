#pragma once

#include <warpmod/detail/shuffles.hpp>
#include <warpmod/modular/detail/mod_int_words.hpp>

namespace warpmod {

/// An integer modulo M, for any M from 1 to 2^64 - 1. It picks its own reduction.
///
///     using f = mod_int<998244353>;
///     const f x(5);
///     return ((x * x - 3 * x + 1) / 7).pow(e).value();
///
/// It is one word: 32 bits if M fits them, and otherwise 64. As with an `int`, `f x;` is not
/// initialised and `f{}` is 0. So it can be in a `__shared__` array, and `__shfl_sync` and its kin
/// take it as it is. Any integer of up to 128 bits converts to it, exactly. Residues have no order:
/// sort by `value()`.
template <uint64_t M>
class mod_int : detail::shuffled<mod_int<M>> {
  static_assert(M != 0, "warpmod: the modulus is 0");
  using words = detail::mod_int_words<M == 0 ? 1 : M>;

 public:
  using word = typename words::word;  ///< uint32_t or uint64_t.

  /// Whether the stored word is x * 2^W modulo M, where W is its width. Otherwise it is x itself.
  /// Either way it is in [0, M), and the same on every device and with every method.
  static constexpr bool is_montgomery = words::is_montgomery;

  struct ring;

  /// Leaves `f x;` uninitialised, and makes `f{}` 0.
  mod_int() noexcept = default;

  /// x modulo M, for any integer.
  template <class X, detail::when<detail::is_any_integer<X> || detail::is_index<X> ||
                                  detail::is_floating<X>> = 0>
  WARPMOD_HD constexpr mod_int(X x) noexcept : word_(words::from(x, automatic)) {}

  /// M.
  [[nodiscard]] WARPMOD_HD static constexpr word modulus() noexcept { return word{M}; }

  /// The integer in [0, M) that this stands for.
  [[nodiscard]] WARPMOD_HD constexpr word value() const noexcept { return words::to(word_); }

  /// The word as it is stored.
  [[nodiscard]] WARPMOD_HD constexpr word raw() const noexcept { return word_; }

  /// The reverse of `raw`, at no cost. Results are unspecified unless the word is below M.
  template <class Raw>
  [[nodiscard]] WARPMOD_HD static constexpr mod_int assume_reduced(Raw raw) noexcept {
    mod_int x{};
    x.word_ = detail::checked_word<word>(raw);
    return x;
  }

  /// This to a power, with x^0 = 1. A negative exponent stops the program.
  template <class Exponent, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr mod_int pow(Exponent exponent,
                                                 Method method = {}) const noexcept {
    return detail::checked_power(ring{}, *this, exponent, method);
  }

  /// The x with *this * x = 1. If there is none it is 0, which is an inverse only modulo 1. Its
  /// time depends on the value.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr mod_int inverse(Method method = {}) const noexcept {
    return ring::inverse(*this, method).value;
  }

  /// @name Operators
  /// @{

  /// Modulo M, where either operand may be a plain integer. Dividing by a value with no inverse
  /// stops the program.
  friend WARPMOD_HD constexpr mod_int operator+(mod_int a, mod_int b) noexcept {
    return ring::add(a, b);
  }
  friend WARPMOD_HD constexpr mod_int operator-(mod_int a, mod_int b) noexcept {
    return ring::sub(a, b);
  }
  friend WARPMOD_HD constexpr mod_int operator*(mod_int a, mod_int b) noexcept {
    return ring::mul(a, b);
  }
  friend WARPMOD_HD constexpr mod_int operator/(mod_int a, mod_int b) noexcept {
    const auto [reciprocal, exists] = ring::inverse(b);
    detail::require(
        exists,
        WARPMOD_CAUSE("the divisor has no inverse: it is 0, or shares a factor with the modulus"));
    return a * reciprocal;
  }
  friend WARPMOD_HD constexpr bool operator==(mod_int a, mod_int b) noexcept {
    return a.word_ == b.word_;
  }
  friend WARPMOD_HD constexpr bool operator!=(mod_int a, mod_int b) noexcept { return !(a == b); }

  WARPMOD_HD constexpr mod_int operator+() const noexcept { return *this; }
  WARPMOD_HD constexpr mod_int operator-() const noexcept { return ring::neg(*this); }

  WARPMOD_HD constexpr mod_int& operator+=(mod_int b) noexcept { return *this = *this + b; }
  WARPMOD_HD constexpr mod_int& operator-=(mod_int b) noexcept { return *this = *this - b; }
  WARPMOD_HD constexpr mod_int& operator*=(mod_int b) noexcept { return *this = *this * b; }
  WARPMOD_HD constexpr mod_int& operator/=(mod_int b) noexcept { return *this = *this / b; }

  WARPMOD_HD constexpr mod_int& operator++() noexcept { return *this += 1U; }
  WARPMOD_HD constexpr mod_int& operator--() noexcept { return *this -= 1U; }
  WARPMOD_HD constexpr mod_int operator++(int) noexcept {
    const mod_int before = *this;
    ++*this;
    return before;
  }
  WARPMOD_HD constexpr mod_int operator--(int) noexcept {
    const mod_int before = *this;
    --*this;
    return before;
  }
  /// @}

 private:
  word word_;
};

/// The ring whose elements are `mod_int<M>`, for code that takes any ring or passes a method's tag:
/// `dot(baby_bear::ring{}, a, b, count)`. It has no state.
template <uint64_t M>
struct mod_int<M>::ring {
  /// @name The members of every ring
  /// @{

  /// As ring.hpp describes.
  using word = typename words::word;
  using element = mod_int;

  [[nodiscard]] WARPMOD_HD static constexpr word modulus() noexcept { return word{M}; }

  template <class X, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD static constexpr element from(X x, Method method = {}) noexcept {
    return assume_reduced(words::from(x, method));
  }
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD static constexpr element from_products(const accumulator<word>& sum,
                                                                  Method method = {}) noexcept {
    return assume_reduced(words::from_products(sum, method));
  }
  [[nodiscard]] WARPMOD_HD static constexpr word to(element a) noexcept { return a.value(); }

  template <class Raw>
  [[nodiscard]] WARPMOD_HD static constexpr element assume_reduced(Raw raw) noexcept {
    return element::assume_reduced(raw);
  }
  [[nodiscard]] WARPMOD_HD static constexpr word raw(element a) noexcept { return a.raw(); }

  [[nodiscard]] WARPMOD_HD static constexpr element add(element a, element b) noexcept {
    return assume_reduced(words::add(a.raw(), b.raw()));
  }
  [[nodiscard]] WARPMOD_HD static constexpr element sub(element a, element b) noexcept {
    return assume_reduced(words::sub(a.raw(), b.raw()));
  }
  [[nodiscard]] WARPMOD_HD static constexpr element neg(element a) noexcept {
    return sub(element{}, a);
  }
  [[nodiscard]] WARPMOD_HD static constexpr bool equal(element a, element b) noexcept {
    return a == b;
  }

  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD static constexpr element mul(element a, element b,
                                                        Method method = {}) noexcept {
    return assume_reduced(words::mul(a.raw(), b.raw(), method));
  }
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD static constexpr inverse_result<element> inverse(
      element a, Method method = {}) noexcept {
    return detail::inverse_in(ring{}, a, method);
  }
  /// @}
};

/// Modulo 2^31 - 2^27 + 1. It is stored as x * 2^32, as in sppark and Plonky3.
using baby_bear = mod_int<2013265921>;
/// Modulo 2^31 - 2^24 + 1, and stored in the same way.
using koala_bear = mod_int<2130706433>;
/// Modulo 2^64 - 2^32 + 1. It is stored as x itself.
using goldilocks_int = mod_int<0xffffffff00000001>;

}  // namespace warpmod
