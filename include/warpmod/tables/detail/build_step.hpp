// The argument of the kernel that builds a power table.
#pragma once

#include <warpmod/state.h>

/// A pass of the radix sort is the first three, in this order. The directory comes after them all.
enum warpmod_build_phase : unsigned {
  WARPMOD_COUNT_DIGITS,
  WARPMOD_SUM_COUNTS,
  WARPMOD_MOVE_KEYS,
  WARPMOD_WRITE_DIRECTORY
};

struct warpmod_build_step {
  warpmod_pow_table table;
  void* scratch;
  int pass;
  warpmod_build_phase phase;
};
