// Tags that choose how an operation is computed. They never change its result.
#pragma once

#include <warpmod/detail/config.hpp>

namespace warpmod {

/// Avoids the FP64 pipe. For CPUs, and for cards where FP64 is slow.
struct integer_t {
  static constexpr bool uses_fp64 = false;
};

/// Uses the FP64 pipe. On the host it runs a slow, exact model of it.
struct fp64_t {
  static constexpr bool uses_fp64 = true;
};

/// The default: FP64 in device code for sm_90 and sm_100a, and integers elsewhere. Define
/// WARPMOD_USE_FP64 as 0 or 1 to choose for all device code.
struct automatic_t {
  static constexpr bool uses_fp64 = detail::fp64_by_default;
};

WARPMOD_CONSTANT integer_t integer{};
WARPMOD_CONSTANT fp64_t fp64{};
WARPMOD_CONSTANT automatic_t automatic{};

}  // namespace warpmod
