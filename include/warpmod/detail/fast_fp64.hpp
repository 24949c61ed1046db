// Which cards should use the FP64 method. Every run-time chooser asks here.
#pragma once

#include <warpmod/detail/config.hpp>

namespace warpmod::detail {

/// Whether `name` has `model` with no digit after it: "H20" is in "H20-3e", but not in "H200".
WARPMOD_HD constexpr bool names_model(const char* name, const char* model) noexcept {
  for (; *name != 0; ++name) {
    int length = 0;
    while (model[length] != 0 && name[length] == model[length]) ++length;
    if (model[length] == 0 && (name[length] < '0' || name[length] > '9')) return true;
  }
  return false;
}

/// From the name and the ratio of FP32 to FP64 rates that the driver reports. An H20 and an H800
/// have an H100's chip with its FP64 cut down, so their ratio is not trusted.
WARPMOD_HD constexpr bool has_fast_fp64(const char* device_name,
                                        int single_to_double_ratio) noexcept {
  if (names_model(device_name, "H20") || names_model(device_name, "H800")) return false;
  return single_to_double_ratio == 1 || single_to_double_ratio == 2;
}

}  // namespace warpmod::detail
