/* The plain struct behind a transform's plan. Its fields are private, as in state.h. */
#pragma once

#include <warpmod/state.h>

typedef struct warpmod_ntt_shape {
  warpmod_u8 levels; /* log2 of the number of points */
  warpmod_u8 word_bits;
  warpmod_u8 is_negacyclic;
  warpmod_u8 is_natural; /* whether transformed values are in natural order */
  warpmod_u8 target;     /* where its tables are used, and with which method */
  warpmod_u8 is_twisted; /* whether its tiles share the twiddles of their last round */
  warpmod_u8 padding[2];
} warpmod_ntt_shape;

typedef struct warpmod_ntt {
  const void* tables; /* one for each prime, all of one size */
  warpmod_u64 primes;
  warpmod_ntt_shape shape;
} warpmod_ntt;
