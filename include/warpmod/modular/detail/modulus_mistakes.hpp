// A constant expression cannot print a cause. But a compiler does print the name of a function
// that may not be called there, so these are named for the mistake.
#pragma once

#include <warpmod/detail/require.hpp>

namespace warpmod::detail {

WARPMOD_HD void stop_because_the_modulus_is_negative_or_does_not_fit_its_type() noexcept {}
WARPMOD_HD void stop_because_the_modulus_is_0() noexcept {}
WARPMOD_HD void stop_because_a_montgomery_modulus_must_be_odd() noexcept {}
WARPMOD_HD void stop_because_the_modulus_is_too_large_for_an_fp64_ring() noexcept {}
WARPMOD_HD void stop_because_slack_times_the_modulus_is_too_large_for_a_shoup_ring() noexcept {}
WARPMOD_HD void stop_because_the_modulus_is_not_prime() noexcept {}

/// In a constant expression, a compile error that names a refused modulus's status. At run time it
/// does nothing.
WARPMOD_HD constexpr void name_the_mistake(warpmod_status status) noexcept {
  switch (status) {
    case WARPMOD_VALUE_TOO_WIDE:
      return stop_because_the_modulus_is_negative_or_does_not_fit_its_type();
    case WARPMOD_ZERO_MODULUS: return stop_because_the_modulus_is_0();
    case WARPMOD_EVEN_MODULUS: return stop_because_a_montgomery_modulus_must_be_odd();
    case WARPMOD_MODULUS_TOO_LARGE_FOR_FP64:
      return stop_because_the_modulus_is_too_large_for_an_fp64_ring();
    case WARPMOD_MODULUS_TOO_LARGE_FOR_SHOUP:
      return stop_because_slack_times_the_modulus_is_too_large_for_a_shoup_ring();
    case WARPMOD_NOT_PRIME: return stop_because_the_modulus_is_not_prime();
    default: return;
  }
}

}  // namespace warpmod::detail
