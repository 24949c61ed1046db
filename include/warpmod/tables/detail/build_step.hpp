// The argument of the kernels that build a power table.
#pragma once

#include <warpmod/state.h>

/// A pass of the radix sort counts digits, sums the counts and moves the keys. Making the keys also
/// counts the first pass's digits.
enum warpmod_build_phase : unsigned {
  WARPMOD_MAKE_KEYS,
  WARPMOD_COUNT_DIGITS,
  WARPMOD_SUM_COUNTS,
  WARPMOD_MOVE_KEYS,
  WARPMOD_MEND_RUNS,
  WARPMOD_INDEX_KEYS
};

/// Two phases have kernels of their own, so that their needs do not hold the others back.
enum warpmod_build_kernel : unsigned {
  WARPMOD_MAKING_KERNEL,
  WARPMOD_MOVING_KERNEL,
  WARPMOD_LIGHT_KERNEL,
  WARPMOD_BUILD_KERNELS
};

struct warpmod_build_step {
  warpmod_pow_table table;
  warpmod_modulus32 narrow_modulus;  ///< Only the one of the table's width is set.
  warpmod_modulus64 wide_modulus;
  void* scratch;
  int first_pass;
  int pass;
  warpmod_build_phase phase;
  bool is_second_try;  ///< Whether to do nothing, unless the first try left keys out of order.
};
