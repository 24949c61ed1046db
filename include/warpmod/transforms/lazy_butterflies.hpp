#pragma once

#include <warpmod/modular/detail/fixed_product.hpp>
#include <warpmod/modular/detail/over_modulus.hpp>

namespace warpmod {

/// Butterflies modulo m < 2^Bits whose values use the spare bits of the word: Harvey, "Faster
/// arithmetic for number-theoretic transforms" (2014). See butterflies.hpp for the members.
///
/// With one spare bit (31) a butterfly makes two conditional subtractions, and with two (30 or 62)
/// it makes one. With four (60) every other stage can go without, and the product is cheaper.
template <int Bits>
class lazy_butterflies
    : public detail::over_modulus<detail::choose_t<(Bits <= 32), uint32_t, uint64_t>,
                                  detail::butterfly_modulus<Bits>> {
  static_assert(Bits == 30 || Bits == 31 || Bits == 60 || Bits == 62,
                "warpmod: Bits must be 30, 31, 60 or 62");
  using rule = detail::butterfly_modulus<Bits>;

 public:
  /// uint32_t for 30 or 31 bits, and uint64_t for 60 or 62.
  using word = detail::choose_t<(Bits <= 32), uint32_t, uint64_t>;
  /// A word that is lazy: it may be a few times m above its residue, which saves corrections.
  using value = word;

  /// A butterfly's factor w, as `prepare` makes it.
  using twiddle = detail::shoup_factor<word>;

  /// A value with bound c is in [0, c m).
  struct bounds {
    /// What a word holds. An operand of `inverse` may have half of it.
    static constexpr int most = 1 << (detail::bits_of<word> - Bits);
    static constexpr int fresh = 1;           ///< After `from`.
    static constexpr int reduced = most / 2;  ///< After a butterfly's reduction.
    static constexpr int settled = most / 2;  ///< A bound on every product.
    /// The bound after `times`. With 60 bits 3 would do, but adding 3m would cost a multiplication.
    WARPMOD_HD static constexpr int product(int /*operand*/) noexcept {
      return Bits == 60 ? 4 : most / 2;
    }
  };

  /// Modulo 1.
  constexpr lazy_butterflies() noexcept = default;

  /// Stops unless `accepts(m)`.
  WARPMOD_HD constexpr explicit lazy_butterflies(
      const detail::modulus_argument<word, rule>& m) noexcept
      : detail::over_modulus<word, rule>(m) {}

  /// Any integer as a factor. It takes a division, so keep the result.
  template <class X>
  [[nodiscard]] WARPMOD_HD constexpr twiddle prepare(X w) const noexcept {
    return detail::with_ratio(from(w), this->state());
  }

  /// The value for any integer.
  template <class X>
  [[nodiscard]] WARPMOD_HD constexpr value from(X x) const noexcept {
    return detail::reduce(x, this->state(), integer);
  }

  /// As `from`, for a word that is already in [0, m).
  template <class X>
  [[nodiscard]] WARPMOD_HD static constexpr value assume_reduced(X x) noexcept {
    return detail::checked_word<word>(x);
  }

  /// The integer in [0, m) that a value below Bound * m stands for. A smaller Bound is faster.
  template <int Bound = bounds::most>
  [[nodiscard]] WARPMOD_HD constexpr word to(value a) const noexcept {
    // The bound rounds up to a power of two, whose multiples of m are shifts.
    constexpr int bound = 1 << detail::bit_width(uint64_t{detail::lesser(Bound, bounds::most) - 1});
    return detail::lower_to<bound, 1>(a, this->modulus());
  }

  /// a * w, for any word a, by Shoup's product.
  [[nodiscard]] WARPMOD_HD constexpr value times(value a, twiddle w) const noexcept {
    const word negated = this->state().divisor.negated;
    if constexpr (Bits == 60) {
      // The short product's quotient may be 1 further under, which leaves less than 3m.
      return detail::mad_low(detail::mul_high_short(a, w.ratio), negated,
                             detail::mad_low(a, w.factor, word{0}));
    } else {
      const word rest = detail::lazy_product(a, w, negated, integer);
      return Bits == 31 ? halved(rest) : rest;
    }
  }

  /// a * b, for a `b` that is fresh from `from` or `assume_reduced`.
  [[nodiscard]] WARPMOD_HD constexpr value mul(value a, value b) const noexcept {
    return from(detail::mul_wide(a, b));
  }

  /// x, y = x + w y, x - w y. `reduces` may be false where `bounds` shows that there is room.
  WARPMOD_HD constexpr void forward(value& x, value& y, twiddle w,
                                    bool reduces = true) const noexcept {
    const value kept = reduces ? halved(x) : x;
    const value product = times(y, w);
    x = kept + product;
    y = kept + multiple(bounds::product(bounds::most)) - product;
  }

  /// x, y = x + y, (x - y) w. `reduces` is as for `forward`.
  WARPMOD_HD constexpr void inverse(value& x, value& y, twiddle w,
                                    bool reduces = true) const noexcept {
    const value sum = x + y;
    y = times(x + multiple(bounds::most / 2) - y, w);
    x = reduces ? halved(sum) : sum;
  }

 private:
  [[nodiscard]] WARPMOD_HD constexpr word multiple(int count) const noexcept {
    return static_cast<word>(count) * this->modulus();
  }

  [[nodiscard]] WARPMOD_HD constexpr value halved(value a) const noexcept {
    return detail::lower_once(a, multiple(bounds::reduced));
  }
};

}  // namespace warpmod
