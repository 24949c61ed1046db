// Inverses by Euclid's algorithm.
#pragma once

#include <warpmod/detail/rough_quotient.hpp>
#include <warpmod/detail/short_product.hpp>
#include <warpmod/division/detail/newton.hpp>
#include <warpmod/modular/detail/operand.hpp>
#include <warpmod/modular/inverse_result.hpp>

namespace warpmod::detail {

/// Euclid's algorithm with nearest quotients, which takes 30% fewer steps than with rounded-down
/// ones. A quotient need only be close, so most are estimated in FP32.
///
/// This holds the last two remainders a and b, and their cofactors: a = u * x and b = v * x modulo
/// m. All have signs and are kept modulo 2^W.
///
/// 1. Every step keeps a * v - b * u = m, whatever its quotient.
/// 2. A quotient within 5/8 of a / b leaves |b| <= 5/8 |a|.
/// 3. So the new |b * u| is at most (5/8)^2 times the old |a * v|. By 1 and induction,
///    |a * v| < 1.65 m and |b * u| < 0.65 m.
/// 4. So v has the sign of a, and |v| < m while |a| >= 2. Its low word then tells all of it.
template <class Word>
class remainder_pair {
 public:
  /// For x < m.
  WARPMOD_HD constexpr remainder_pair(Word x, Word m) noexcept : a_(m), b_(x > m / 2 ? x - m : x) {}

  /// Whether b is -1, 0 or 1.
  [[nodiscard]] WARPMOD_HD constexpr bool is_finished() const noexcept { return b_ + 1 <= 2; }

  /// Takes steps until it is finished, or meets a quotient that is too large for FP32.
  template <class Method>
  WARPMOD_HD constexpr void take_rough_steps(Method method) noexcept {
    f32 a = u_ == 0 ? nearest_float(a_) : nearest_float(with_its_sign(a_));
    f32 b = nearest_float(with_its_sign(b_));
    // The two take turns to be reduced in place, so that no value has to move.
    while (has_rough_quotient(a, b)) {
      add_multiple(a_, u_, static_cast<Word>(-rough_quotient(a, b, method)), b_, v_);
      a = nearest_float(with_its_sign(a_));
      if (!has_rough_quotient(b, a)) break;
      add_multiple(b_, v_, static_cast<Word>(-rough_quotient(b, a, method)), a_, u_);
      b = nearest_float(with_its_sign(b_));
    }
    if (a.bits << 1 < b.bits << 1) change_places();  // Compares their sizes.
  }

  /// For a pair that is not finished.
  template <class Method>
  WARPMOD_HD constexpr void take_exact_step(Method method) noexcept {
    const Word divisor = magnitude(with_its_sign(b_));
    const auto [q, r] = newton_unsigned(with_sign(a_is_negative(), a_), divisor, method);
    add_multiple(a_, u_, with_sign(!signs_differ(), q + Word{r > divisor / 2}), b_, v_);
    change_places();
  }

  /// For a finished pair. Where b is +/-1, the inverse is b * v.
  [[nodiscard]] WARPMOD_HD constexpr inverse_result<Word> inverse(Word m) const noexcept {
    if (b_ == 0) return {0, m == 1};
    return {add_if(signs_differ(), with_sign(b_ != 1, v_), m), true};
  }

 private:
  WARPMOD_HD static constexpr signed_word_t<Word> with_its_sign(Word x) noexcept {
    return static_cast<signed_word_t<Word>>(x);
  }

  /// Only the first a, which is m, may need the top bit for its size. Only its cofactor is 0.
  [[nodiscard]] WARPMOD_HD constexpr bool a_is_negative() const noexcept {
    return u_ != 0 && with_its_sign(a_) < 0;
  }
  [[nodiscard]] WARPMOD_HD constexpr bool signs_differ() const noexcept {
    return a_is_negative() != (with_its_sign(b_) < 0);
  }

  /// Adds a multiple of one remainder to the other, and likewise for their cofactors.
  WARPMOD_HD static constexpr void add_multiple(Word& remainder, Word& cofactor, Word times,
                                                Word divisor, Word its_cofactor) noexcept {
    remainder = mad_low(times, divisor, remainder);
    cofactor = mad_low(times, its_cofactor, cofactor);
  }

  /// One of them changes its sign too, so that a * v - b * u stays as it is.
  WARPMOD_HD constexpr void change_places() noexcept {
    const Word remainder = 0 - a_;
    const Word cofactor = 0 - u_;
    a_ = b_, u_ = v_;
    b_ = remainder, v_ = cofactor;
  }

  Word a_;
  Word b_;
  Word u_ = 0;
  Word v_ = 1;
};

/// The plain algorithm, for a CPU, which divides quickly. The cofactors of x alternate in sign and
/// never exceed m, so words hold their magnitudes.
template <class Word>
WARPMOD_HD constexpr inverse_result<Word> invert_by_division(Word x, Word m) noexcept {
  Word larger = m;
  Word smaller = x;
  Word cofactor = 0;
  Word next_cofactor = 1;
  bool negative = true;
  while (smaller != 0) {
    const Word remainder = larger % smaller;
    const Word sum = cofactor + larger / smaller * next_cofactor;
    larger = smaller, cofactor = next_cofactor;
    smaller = remainder, next_cofactor = sum;
    negative = !negative;
  }
  if (larger != 1) return {0, false};
  return {with_sign_mod(negative, cofactor, m), true};
}

/// The inverse of x < m, for any m >= 1.
template <class Word, class Method>
WARPMOD_HD constexpr inverse_result<Word> invert(Word x, Word m,
                                                 [[maybe_unused]] Method method) noexcept {
  if constexpr (is_for_cpu<Method>) {
    return invert_by_division(x, m);
  } else {
    remainder_pair<Word> pair(x, m);
    for (;; pair.take_exact_step(method)) {
      pair.take_rough_steps(method);
      if (pair.is_finished()) return pair.inverse(m);
    }
  }
}

}  // namespace warpmod::detail
