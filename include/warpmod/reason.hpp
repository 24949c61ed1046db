#pragma once

#include <warpmod/detail/require.hpp>

namespace warpmod {

/// A static line of text for what a type's `check` returned. It is what the constructor would have
/// printed before it stopped.
[[nodiscard]] WARPMOD_HD constexpr const char* reason(warpmod_status status) noexcept {
  return detail::cause_of(status);
}

}  // namespace warpmod
