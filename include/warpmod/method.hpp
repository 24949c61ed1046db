// Methods: tags that choose how an operation is computed. They never change its result, or
// how a type stores its values.
#pragma once

#include <warpmod/detail/config.hpp>

namespace warpmod {

/// Avoids the FP64 pipe. For CPUs, and for cards where FP64 is slow.
struct integer_t {
  static constexpr bool uses_fp64 = false;  ///< For `if constexpr` in code that takes any method.
};

/// Uses the FP64 pipe. On the host it runs a slow, exact model of it.
struct fp64_t {
  static constexpr bool uses_fp64 = true;  ///< For `if constexpr` in code that takes any method.
};

/// The default: FP64 in device code for sm_90 and sm_100a, and integers elsewhere. Define
/// WARPMOD_USE_FP64 as 0 or 1 to choose for all device code.
struct automatic_t {
  /// The choice for the code that is being compiled, so the host's and a device's may differ.
  static constexpr bool uses_fp64 = detail::fp64_by_default;
};

WARPMOD_CONSTANT integer_t integer{};      ///< Pass it last to compute with integers.
WARPMOD_CONSTANT fp64_t fp64{};            ///< Pass it last to compute on the FP64 pipe.
WARPMOD_CONSTANT automatic_t automatic{};  ///< The same as passing no method.

}  // namespace warpmod
