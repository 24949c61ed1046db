/* Launch shapes that the kernels and the crate must agree on. Not part of the C ABI. */
#pragma once

#include <warpmod/state.h>

enum warpmod_launch {
  WARPMOD_BLOCK_THREADS = 256,
  /* What one block reads from, or writes to, the widest array of an element-wise operation. */
  WARPMOD_TILE_BYTES = 2 * 16 * WARPMOD_BLOCK_THREADS,
  /* The moduli that a block takes, and the long numbers that it stages, when there are many. */
  WARPMOD_MANY_MODULI = WARPMOD_BLOCK_THREADS / 4,
  /* Consecutive draws that a thread makes when it fills a buffer. */
  WARPMOD_DRAWS_PER_THREAD = 256,
  /* The largest power table that batch look-ups stage in shared memory. */
  WARPMOD_STAGED_BYTES = 28 * 1024
};

/* How to build a power table on a device. */
typedef struct warpmod_device_build {
  warpmod_u64 scratch_bytes;
  warpmod_u32 blocks;
  warpmod_u32 steps;
} warpmod_device_build;

#ifndef __CUDACC_RTC__
#ifdef __cplusplus
extern "C" {
#endif

void warpmod_device_build_plan(warpmod_device_build* plan, const warpmod_pow_table* table);

#ifdef __cplusplus
}
#endif
#endif
