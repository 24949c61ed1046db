#pragma once

#include <warpmod/detail/word.hpp>

namespace warpmod {

/// The whole product of two integers of up to 64 bits: `mul_wide(a, b) / d` cannot overflow.
///
/// It has 64 bits if neither operand has more than 32, and is otherwise an int128 or a uint128. It
/// is signed if either operand is.
template <class A, class B>
[[nodiscard]] WARPMOD_HD constexpr auto mul_wide(A a, B b) noexcept {
  using namespace detail;
  static_assert(is_integer<A> && is_integer<B>, "warpmod: mul_wide takes 8 to 64-bit integers");
  using word = word_t<common_t<A, B>>;
  using product = double_word_t<word>;
  const product size = detail::mul_wide(word{magnitude(a)}, word{magnitude(b)});
  using result = choose_t<is_signed<A> || is_signed<B>, signed_word_t<product>, product>;
  return resize<result>(with_sign(is_negative(a) != is_negative(b), size));
}

}  // namespace warpmod
