// Work on a device is planned once, as launches. C++ runs them through the runtime API, and the
// crate through the driver.
#pragma once

#include <warpmod/state.h>

template <class Arguments>
struct warpmod_launch {
  warpmod_u32 kernel;  ///< Which of its topic's kernels.
  warpmod_u32 threads;
  warpmod_u64 blocks;
  warpmod_u32 shared_bytes;
  Arguments arguments;  ///< The kernel's only parameter.
  /// Whether the kernel begins with `follow_earlier_work`, so that it may be started ahead of its
  /// turn.
  bool starts_early = false;
};
