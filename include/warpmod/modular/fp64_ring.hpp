// Rings whose products find their quotient on the FP64 pipe.
#pragma once

#include <warpmod/modular/detail/double_ring.hpp>
#include <warpmod/modular/detail/plain_ring.hpp>
#include <warpmod/modular/detail/power_rings.hpp>
#include <warpmod/modular/ring.hpp>

namespace warpmod {

/// The fastest ring where FP64 is fast.
///
/// With uint32_t it takes any modulus below 2^31, and stores residues as themselves: see
/// detail::plain_ring for the members. With uint64_t it takes any below 2^50, and stores doubles:
/// see detail::double_ring.
template <class T>
using fp64_ring =
    detail::choose_t<detail::is_narrow<T>, detail::plain_ring<T, detail::modulus_of_bits<31>>,
                     detail::double_ring<T>>;

/// As for any ring. A CPU waits twice as long for each product of doubles, so it works in integers
/// if the modulus is odd.
template <class T, class Exponent, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr auto pow(const detail::double_ring<T>& ring,
                                            element_t<detail::double_ring<T>> x, Exponent exponent,
                                            Method method = {}) noexcept {
  if constexpr (detail::is_for_cpu<Method>) {
    if (ring.modulus() % 2 == 1) {
      const detail::lazy_montgomery<uint64_t> words(ring.state());
      const uint64_t base = words.from(ring.to(x), method);
      return ring.from(words.to(detail::checked_power(words, base, exponent, method)), method);
    }
  }
  return detail::checked_power(ring, x, exponent, method);
}

}  // namespace warpmod
