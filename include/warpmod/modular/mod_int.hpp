#pragma once

#include <warpmod/detail/shuffles.hpp>
#include <warpmod/modular/detail/montgomery_form.hpp>
#include <warpmod/modular/detail/operators.hpp>
#include <warpmod/modular/fold.hpp>

namespace warpmod {
namespace detail {

/// Whether folding beats Montgomery's product. It does only where one fold will do, or shifts.
WARPMOD_HD constexpr bool folds_best(uint64_t m) noexcept {
  return m == mersenne31::modulus() || m == mersenne61::modulus() || m == goldilocks_prime;
}

/// Whether mod_int<m> is in Montgomery's form. Users' data depends on this, so it must not change.
/// From 2^32 to 2^50, FP64 needs plain words, and integers do as well with them.
WARPMOD_HD constexpr bool stores_montgomery(uint64_t m) noexcept {
  return m % 2 == 1 && (m >> 32 == 0 || m >> 50 != 0) && !folds_best(m);
}

template <uint64_t M, class Modulus = constant_modulus<M>>
using form_of_constant =
    choose_t<stores_montgomery(M), montgomery_form<Modulus>,
             choose_t<folds_best(M), fold_form<bit_width(M), M == goldilocks_prime ? 0 - M : 1>,
                      plain_form<Modulus>>>;

}  // namespace detail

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
class mod_int : public detail::shuffled<mod_int<M>, detail::ring_operators<mod_int<M>>> {
  static_assert(M != 0, "warpmod: the modulus is 0");
  using form = detail::form_of_constant<M == 0 ? 1 : M>;

 public:
  using word = typename form::word;                     ///< uint32_t or uint64_t.
  using prepared = detail::prepared_in<form, mod_int>;  ///< What `prepare` returns.

  /// Whether the stored word is x * 2^W modulo M, where W is its width. Otherwise it is x itself.
  /// Either way it is in [0, M), and the same on every device and with every method.
  static constexpr bool is_montgomery = detail::stores_montgomery(M);

  /// The ring whose elements are `mod_int<M>`, for code that takes any ring or passes a method's
  /// tag: `dot(baby_bear::ring{}, a, b, count)`. It has no state.
  struct ring : detail::constant_ring<form, mod_int> {};

  /// Leaves `f x;` uninitialised, and makes `f{}` 0.
  mod_int() noexcept = default;

  /// x modulo M, for any integer.
  template <class X, detail::when<detail::is_number<X>> = 0>
  WARPMOD_HD constexpr mod_int(X x) noexcept : word_(ring::from(x).word_) {}

  /// M.
  [[nodiscard]] WARPMOD_HD static constexpr word modulus() noexcept { return word{M}; }

  /// The integer in [0, M) that this stands for.
  [[nodiscard]] WARPMOD_HD constexpr word value() const noexcept { return ring::to(*this); }

  /// The word as it is stored.
  [[nodiscard]] WARPMOD_HD constexpr word raw() const noexcept { return word_; }

  /// The reverse of `raw`, at no cost. Results are unspecified unless the word is below M.
  template <class Raw>
  [[nodiscard]] WARPMOD_HD static constexpr mod_int assume_reduced(Raw raw) noexcept {
    mod_int x{};
    x.word_ = detail::checked_word<word>(raw);
    return x;
  }

  /// The fastest form of a factor that is used many times. It may cost a division.
  [[nodiscard]] WARPMOD_HD constexpr prepared prepare() const noexcept {
    return ring::prepare(*this);
  }

  /// a * w, for a `w` from `prepare`.
  template <class Factor>
  friend WARPMOD_HD constexpr mod_int operator*(
      mod_int a, const detail::prepared_factor<mod_int, Factor>& w) noexcept {
    return ring::mul(a, w);
  }
  /// The same.
  template <class Factor>
  friend WARPMOD_HD constexpr mod_int operator*(const detail::prepared_factor<mod_int, Factor>& w,
                                                mod_int a) noexcept {
    return a * w;
  }

  /// This over 2, for an odd M.
  [[nodiscard]] WARPMOD_HD constexpr mod_int halve() const noexcept {
    static_assert(M % 2 == 1, "warpmod: 2 has no inverse modulo an even number");
    return assume_reduced(detail::add_if(word_ % 2 == 1, word_ / 2, word{M / 2 + 1}));
  }

  /// This over 2^k, for an odd M. Up to the width of the word, it costs less than a product. A
  /// negative k stops the program.
  template <class K>
  [[nodiscard]] WARPMOD_HD constexpr mod_int div_2exp(K k) const noexcept {
    constexpr uint64_t width = detail::bits_of<word>;
    const auto bits = detail::checked_cast<uint64_t>(k, WARPMOD_CAUSE("the exponent is negative"));
    if (bits > width) return *this * mod_int(1).halve().pow(bits);
    const detail::constant_modulus<M> m{};
    const detail::montgomery_form<detail::constant_modulus<M>> odd{{m}};
    if (bits < width && (M - 1) >> bits << bits == M - 1) {
      // Here 1 / 2^k is -(M - 1) / 2^k, and the low k bits times that need no reduction.
      const word high = word_ >> bits;
      return assume_reduced(odd.sub(high, (word_ - (high << bits)) * (word{M - 1} >> bits)));
    }
    return assume_reduced(
        odd.over_radix(detail::join(word_, word{0}) >> static_cast<int>(bits), integer));
  }

 private:
  friend detail::ring_operators<mod_int>;
  WARPMOD_HD static constexpr ring its_ring() noexcept { return {}; }
  WARPMOD_HD static constexpr mod_int lift(mod_int x) noexcept { return x; }
  WARPMOD_HD static constexpr mod_int with(mod_int x) noexcept { return x; }

  word word_;
};

/// Modulo 2^31 - 2^27 + 1. It is stored as x * 2^32, as in sppark and Plonky3.
using baby_bear = mod_int<2013265921>;
/// Modulo 2^31 - 2^24 + 1. It is stored as x * 2^32, as in Plonky3.
using koala_bear = mod_int<2130706433>;
/// Modulo 2^64 - 2^32 + 1. It is stored as x itself.
using goldilocks_int = mod_int<0xffffffff00000001>;

}  // namespace warpmod
