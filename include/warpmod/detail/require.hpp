// Refusing a bad set-up value.
#pragma once

#include <warpmod/status.h>
#include <warpmod/detail/config.hpp>

/// A line for `stop`. It must not contain a percent sign.
#define WARPMOD_CAUSE(text) "warpmod: " text "\n"

namespace warpmod::detail {

/// A compile error in a constant expression, and otherwise a message and a stop, unless `ok`.
WARPMOD_HD constexpr void require(bool ok, const char* cause) noexcept {
  if (!ok) stop(cause);
}

WARPMOD_HD constexpr const char* cause_of(warpmod_status status) noexcept {
  switch (status) {
    case WARPMOD_OK: return WARPMOD_CAUSE("no error");
    case WARPMOD_BAD_ARGUMENT:
      return WARPMOD_CAUSE("a pointer is null, or the operation does not take this type or method");
    case WARPMOD_ZERO_DIVISOR: return WARPMOD_CAUSE("the divisor is 0");
    case WARPMOD_BAD_RANK: return WARPMOD_CAUSE("the number of extents does not suit the rank");
    case WARPMOD_BAD_STRIDE_COUNT: return WARPMOD_CAUSE("each operand needs one stride per extent");
    case WARPMOD_NEGATIVE_EXTENT: return WARPMOD_CAUSE("an extent is negative");
    case WARPMOD_TOO_MANY_ELEMENTS: return WARPMOD_CAUSE("the shape has 2^52 elements or more");
    case WARPMOD_INDEX_OVERFLOW:
      return WARPMOD_CAUSE("an extent or a linear index does not fit the index type");
    case WARPMOD_OFFSET_OVERFLOW:
      return WARPMOD_CAUSE("an offset does not fit the offset type; use a wider or a signed one");
  }
  return WARPMOD_CAUSE("unknown status");
}

WARPMOD_HD constexpr void require(warpmod_status status) noexcept {
  if (status != WARPMOD_OK) stop(cause_of(status));
}

}  // namespace warpmod::detail
