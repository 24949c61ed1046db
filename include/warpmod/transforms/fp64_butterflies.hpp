#pragma once

#include <warpmod/modular/detail/double_form.hpp>
#include <warpmod/modular/detail/over_modulus.hpp>
#include <warpmod/modular/residue.hpp>

namespace warpmod {

/// Butterflies modulo m < 2^50 on doubles with whole values of either sign. A sum needs no
/// correction, so one stage in four reduces. See butterflies.hpp for the members.
class fp64_butterflies : public detail::over_modulus<uint64_t, detail::butterfly_modulus<50>> {
  using f64 = detail::f64;
  using rule = detail::butterfly_modulus<50>;

 public:
  /// A double with a whole value, which may be off from its residue by a few times m.
  using value = double_bits;

  /// A butterfly's factor w, as `prepare` makes it.
  struct twiddle {
    f64 factor;  ///< In [-m/2, m/2].
  };

  /// A value with bound c is within c m / 16 of 0. docs/exactness.md derives these.
  struct bounds {
    static constexpr int most =
        128;  ///< 8m, which is below 2^53. An operand of `inverse` has half.
    static constexpr int fresh = 16;    ///< After `from`.
    static constexpr int reduced = 9;   ///< After a butterfly's reduction.
    static constexpr int settled = 32;  ///< A bound on every product.
    /// The bound after `times`, for a value with the bound `operand`.
    WARPMOD_HD static constexpr int product(int operand) noexcept {
      return 8 + (3 * operand + 15) / 16;
    }
  };

  /// Modulo 1.
  constexpr fp64_butterflies() noexcept = default;

  /// Stops unless `accepts(m)`.
  WARPMOD_HD constexpr explicit fp64_butterflies(
      const detail::modulus_argument<uint64_t, rule>& m) noexcept
      : detail::over_modulus<uint64_t, rule>(m), reciprocal_(nearest_reciprocal()) {}

  /// Any integer as a factor.
  template <class X>
  [[nodiscard]] WARPMOD_HD constexpr twiddle prepare(X w) const noexcept {
    return twiddle{centred(open(from(w)))};  // nvcc 13.5 would drop bare braces.
  }

  /// The value for any integer.
  template <class X>
  [[nodiscard]] WARPMOD_HD constexpr value from(X x) const noexcept {
    return assume_reduced(detail::reduce(x, state(), integer));
  }

  /// As `from`, for a word that is already in [0, m).
  template <class X>
  [[nodiscard]] WARPMOD_HD static constexpr value assume_reduced(X x) noexcept {
    return close(detail::exactly(detail::checked_word<word>(x)));
  }

  /// The integer in [0, m) that a value stands for. Every Bound costs the same.
  template <int Bound = bounds::most>
  [[nodiscard]] WARPMOD_HD constexpr word to(value a) const noexcept {
    const word whole =
        detail::add(centred(open(a)), detail::whole_offset()).bits - detail::whole_offset().bits;
    return detail::raise_once(whole, modulus());
  }

  /// a * w.
  [[nodiscard]] WARPMOD_HD constexpr value times(value a, twiddle w) const noexcept {
    return close(detail::double_product(open(a), w.factor, reciprocal_, negated()));
  }

  /// a * b, for a `b` that is fresh from `from` or `assume_reduced`.
  [[nodiscard]] WARPMOD_HD constexpr value mul(value a, value b) const noexcept {
    return times(a, {centred(open(b))});
  }

  /// x, y = x + w y, x - w y. `reduces` may be false where `bounds` shows that there is room.
  WARPMOD_HD constexpr void forward(value& x, value& y, twiddle w,
                                    bool reduces = true) const noexcept {
    const f64 kept = reduces ? centred(open(x)) : open(x);
    const f64 product = open(times(y, w));
    x = close(detail::add(kept, product));
    y = close(detail::sub(kept, product));
  }

  /// x, y = x + y, (x - y) w. `reduces` is as for `forward`.
  WARPMOD_HD constexpr void inverse(value& x, value& y, twiddle w,
                                    bool reduces = true) const noexcept {
    const f64 sum = detail::add(open(x), open(y));
    y = times(close(detail::sub(open(x), open(y))), w);
    x = close(reduces ? centred(sum) : sum);
  }

 private:
  WARPMOD_HD static constexpr f64 open(value a) noexcept { return {a}; }
  WARPMOD_HD static constexpr value close(f64 x) noexcept { return value(x.bits); }

  [[nodiscard]] WARPMOD_HD constexpr f64 negated() const noexcept {
    return {state().divisor.negated_f64};
  }

  /// x less its nearest multiple of m. Within 2^-50 m of a tie, it may be the other one.
  [[nodiscard]] WARPMOD_HD constexpr f64 centred(f64 x) const noexcept {
    const f64 q =
        detail::sub(detail::fma(x, reciprocal_, detail::whole_offset()), detail::whole_offset());
    return detail::fma(q, negated(), x);
  }

  /// The state's reciprocal is rounded up, so the nearest is that or the double before it.
  [[nodiscard]] WARPMOD_HD constexpr f64 nearest_reciprocal() const noexcept {
    const f64 over{state().divisor.reciprocal};
    const f64 under{over.bits - 1};
    const f64 excess = detail::fma(over, negated(), detail::power_of_two(0));
    const f64 shortfall = detail::fma(under, negated(), detail::power_of_two(0));
    return excess.bits << 1 <= shortfall.bits << 1 ? over : under;  // Without their signs.
  }

  f64 reciprocal_ = detail::power_of_two(0);
};

}  // namespace warpmod
