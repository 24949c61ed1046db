// The argument of the transforms' kernels. The crate gets it through bindgen.
#pragma once

#include <warpmod/ntt_state.h>

enum warpmod_ntt_target : unsigned { WARPMOD_FOR_HOST, WARPMOD_FOR_INTEGER, WARPMOD_FOR_FP64 };

/// The types of butterflies.
enum warpmod_arithmetic : unsigned {
  WARPMOD_LAZY30,
  WARPMOD_LAZY31,
  WARPMOD_MONTGOMERY32,
  WARPMOD_DOUBLES,
  WARPMOD_LAZY60,
  WARPMOD_LAZY62,
  WARPMOD_GOLDILOCKS,
  WARPMOD_MONTGOMERY64
};

enum warpmod_ntt_work : unsigned {
  WARPMOD_NTT_FORWARD,
  WARPMOD_NTT_INVERSE,
  WARPMOD_NTT_PRODUCT  ///< Forward, times a factor that is transformed already, and back.
};

enum warpmod_ntt_kernel : unsigned {
  WARPMOD_NTT_WHOLE,    ///< A block does one or more whole transforms.
  WARPMOD_NTT_SPLIT,    ///< A block does some columns of a transform, a tile of one, or both.
  WARPMOD_NTT_REVERSAL  ///< Between bit-reversed and natural order.
};

enum warpmod_ntt_limits : unsigned {
  /// The words that order the blocks of a launch. They are 0 before it and after it.
  WARPMOD_NTT_COUNTERS = 1 << 14
};

/// A call on a plan. The arrays are [polynomial][prime][point].
struct warpmod_ntt_call {
  const void* input;
  void* output;        ///< The input itself, or apart from it.
  const void* factor;  ///< Of a product. Null squares the input.
  warpmod_u64 polynomials;
  warpmod_ntt_work work;
};

/// One launch's share of a call: some polynomials, modulo a run of primes of one arithmetic.
struct warpmod_ntt_step {
  warpmod_ntt plan;
  warpmod_ntt_call call;
  warpmod_u64 stride;           ///< Words from a polynomial to the next.
  warpmod_u64 table_bytes;      ///< From a prime's table to the next.
  warpmod_divisor32 per_prime;  ///< The polynomials, or with several in a block, the blocks.
  warpmod_arithmetic arithmetic;
  bool multiplies;  ///< Whether an inverse first multiplies by the call's factor.

  // For WARPMOD_NTT_SPLIT.
  warpmod_u32 levels_above;   ///< Those of an outer pass, after which each part is a transform.
  warpmod_u32 column_levels;  ///< From 1 to 8.
  warpmod_u32
      row_bytes[16];  ///< From the first of a thread's values to each, in the columns' first round.
  warpmod_u32 tiles;
  warpmod_u32 lag;  ///< With counters, the blocks from the first half of some work to the second.
  warpmod_u32* counters;  ///< Needed to do both halves.
  bool does_columns;
  bool does_tiles;
};
