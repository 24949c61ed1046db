/* Launch shapes that the kernels and the crate must agree on. Not part of the C ABI. */
#pragma once

enum warpmod_launch {
  WARPMOD_BLOCK_THREADS = 256,
  /* What one block reads from, or writes to, the widest array of an element-wise operation. */
  WARPMOD_TILE_BYTES = 2 * 16 * WARPMOD_BLOCK_THREADS,
  /* Long numbers that a thread takes for its modulus, when there are many moduli. */
  WARPMOD_NUMBERS_PER_THREAD = 32
};
