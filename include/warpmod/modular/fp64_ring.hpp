// Rings whose products find their quotient on the FP64 pipe.
#pragma once

#include <warpmod/modular/detail/montgomery_form.hpp>
#include <warpmod/modular/detail/word_ring.hpp>

namespace warpmod {
namespace detail {

template <class T>
using narrow_fp64_ring =
    ring_over<plain_form, T, modulus_of_bits<31, WARPMOD_MODULUS_TOO_LARGE_FOR_FP64>, reduced>;
template <class T>
using double_ring =
    ring_over<double_form, T, modulus_of_bits<50, WARPMOD_MODULUS_TOO_LARGE_FOR_FP64>,
              whole_double>;

}  // namespace detail

/// The fastest ring where FP64 is fast. See detail::word_ring for the members.
///
/// With uint32_t it takes any modulus below 2^31, and stores residues as themselves. With uint64_t
/// it takes any below 2^50, and stores doubles with whole values in [-m, m]. Those are multiplied
/// in FP64 whichever method is passed.
template <class T>
using fp64_ring =
    detail::choose_t<detail::is_narrow<T>, detail::narrow_fp64_ring<T>, detail::double_ring<T>>;

/// As for any ring. A CPU waits twice as long for each product of doubles, so it works in integers
/// if the modulus is odd.
template <class T, class Exponent, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr auto pow(const detail::double_ring<T>& ring,
                                            element_t<detail::double_ring<T>> x, Exponent exponent,
                                            Method method = {}) noexcept {
  if constexpr (detail::is_for_cpu<Method>) {
    if (ring.modulus() % 2 == 1) {
      const detail::ring_over<detail::lazy_montgomery_form, T, detail::odd_modulus> words(
          ring.state());
      return ring.from(words.to(pow(words, words.from(ring.to(x)), exponent, method)));
    }
  }
  return detail::checked_power(ring, x, exponent, method);
}

}  // namespace warpmod
