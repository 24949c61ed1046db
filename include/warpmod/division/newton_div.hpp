// Division with no set-up: an approximate reciprocal, Newton's step and a correction.
#pragma once

#include <warpmod/division/detail/signed_division.hpp>
#include <warpmod/division/detail/wide_newton.hpp>
#include <warpmod/method.hpp>

namespace warpmod {

/// The quotient, rounded toward zero, and the remainder, when each division has its own divisor.
///
/// The operands are both signed or both unsigned, unless the signed one is wider. d = 0 gives a
/// quotient of all ones and the remainder n. MIN / -1 wraps to MIN, with remainder 0.
template <class N, class D, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr auto newton_div(N n, D d, Method method = {}) noexcept {
  using namespace detail;
  static_assert(is_any_integer<N> && is_any_integer<D>,
                "warpmod: newton_div takes 8 to 128-bit integers");
  using result = common_t<N, D>;
  static_assert(has_sign<result> || !(has_sign<N> || has_sign<D>),
                "warpmod: no common type holds both operands; make both signed or both unsigned");
  using word = word_t<result>;
  const auto [q, r] =
      newton_unsigned(resize<word>(magnitude(n)), resize<word>(magnitude(d)), method);
  const word all_ones_for_zero = word{} - resize<word>(uint32_t{equal(d, 0)});
  return div_result<result>{
      from_word<result>(with_sign(is_negative(n) != is_negative(d), q) | all_ones_for_zero),
      from_word<result>(with_sign(is_negative(n), r))};
}

}  // namespace warpmod
