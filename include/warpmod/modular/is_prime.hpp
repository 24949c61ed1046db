// A deterministic test for every 64-bit integer: Baillie and Wagstaff, "Lucas pseudoprimes" (1980).
#pragma once

#include <warpmod/method.hpp>
#include <warpmod/modular/detail/primality.hpp>

namespace warpmod {

/// Whether n is prime. No negative number is.
///
/// The answer is certain. It runs a base-2 Miller-Rabin test and a Lucas test, and checks against
/// Feitsma and Galway's list of base-2 pseudoprimes have shown that no composite below 2^64 passes
/// both.
template <class N, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr bool is_prime(N n, Method method = {}) noexcept {
  static_assert(detail::is_integer<N>, "warpmod: is_prime takes an 8 to 64-bit integer");
  return !detail::is_negative(n) && detail::is_prime_word(detail::to_word(n), method);
}

}  // namespace warpmod
