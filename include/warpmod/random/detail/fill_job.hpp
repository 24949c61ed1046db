// The argument of the kernel that fills a buffer with draws.
#pragma once

#include <warpmod/state.h>

struct warpmod_fill {
  warpmod_mrg32k3a generator;
  warpmod_u32 spare[2];  ///< For normal draws: the words of a normal_draws.
  void* output;
  warpmod_u64 count;
};

/// How many consecutive draws a thread makes. Each has a kernel.
enum warpmod_run_length : unsigned { WARPMOD_SHORT_RUN = 32, WARPMOD_LONG_RUN = 256 };
