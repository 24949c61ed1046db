// The binary algorithm: Stein, "Computational problems associated with Racah algebra" (1967).
#pragma once

#include <warpmod/modular/detail/primality.hpp>

namespace warpmod {

/// The greatest common divisor of |a| and |b|, for any two integers of up to 64 bits. gcd(0, 0) is
/// 0. The result is unsigned, so that it holds gcd(INT64_MIN, 0), and has 32 bits if both do.
template <class A, class B>
[[nodiscard]] WARPMOD_HD constexpr auto gcd(A a, B b) noexcept {
  static_assert(detail::is_integer<A> && detail::is_integer<B>,
                "warpmod: gcd takes 8 to 64-bit integers");
  using word = detail::word_t<detail::common_t<A, B>>;
  word x = detail::magnitude(a);
  word y = detail::magnitude(b);
  if (x == 0 || y == 0) return x | y;
  const int shared_twos = detail::split_twos(x | y).twos;
  x = detail::split_twos(x).odd;
  while (y != 0) {
    const word odd = detail::split_twos(y).odd;
    y = detail::greater(x, odd) - detail::lesser(x, odd);
    x = detail::lesser(x, odd);
  }
  return x << shared_twos;
}

}  // namespace warpmod
