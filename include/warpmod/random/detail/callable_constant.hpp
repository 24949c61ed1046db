// The standard library calls a generator's `min()` and `max()`. The Thrust of CUDA 12 and 13.0
// reads `min` and `max` as numbers. This type serves both.
#pragma once

#include <warpmod/detail/config.hpp>

namespace warpmod::detail {

template <uint32_t Value>
struct callable_constant {
  WARPMOD_HD constexpr uint32_t operator()() const noexcept { return Value; }
  WARPMOD_HD constexpr operator uint32_t() const noexcept { return Value; }
};

}  // namespace warpmod::detail
