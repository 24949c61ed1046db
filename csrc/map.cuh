// The element-wise kernels.
#pragma once

#include "map_joint.cuh"

namespace warpmod::batch {

/// Applies F to one tile of [begin, end). The whole block must call this.
template <class F, class Method>
__device__ __forceinline__ void map_tile(const typename F::state& state, const warpmod_batch& batch,
                                         uint64_t begin, uint64_t end, uint32_t number) {
  if constexpr (is_joint(F::kind)) {
    map_by_block<F, Method>(state, batch, piece_of(begin, end - begin, number, tile_size<F>));
  } else {
    const tile own = tile_of<F>(batch, begin, end, number);
    map_with<F, Method>(one_state<typename F::state>{state}, batch, own);
  }
}

/// Applies F to this block's tile of the whole batch, which holds several rows.
template <class F, class Method>
__device__ __forceinline__ void map_short_rows(const typename F::state* states,
                                               const warpmod_batch& batch) {
  if constexpr (F::kind == work::joint) {
    const tile all = piece_of(0, batch.count, blockIdx.x, tile_size<F>);
    map_by_thread<F, Method>(states, batch, piece_of(all.first, all.count, threadIdx.x, share<F>));
  } else {
    const tile own = tile_of<F>(batch, 0, batch.count, blockIdx.x);
    const auto length = static_cast<uint32_t>(batch.row_length);
    // In the shortest rows, packs would have a warp read states that are far apart.
    map_with<F, Method>(row_states<typename F::state>(states, length, own), batch, own,
                        length >= 4);
  }
}

/// One state for all elements. Needs a block for each tile. A block of joint work waits on one of
/// its warps, so more blocks must fit, to fill that time.
template <class F, class Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS, F::kind == work::joint ? 4 : 2)
    map(const __grid_constant__ warpmod_map<typename F::state> job) {
  map_tile<F, Method>(job.state, job.batch, 0, job.batch.count, blockIdx.x);
}

/// A state for each row. Rows of half a tile or more need a block for each tile of each row.
/// Shorter ones need a block for each tile of the whole batch.
template <class F, class Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS, 4)
    map_rows(const __grid_constant__ warpmod_map<const typename F::state*> job) {
  const uint64_t length = job.batch.row_length;
  if (is_short_row(length, tile_size<F>)) return map_short_rows<F, Method>(job.state, job.batch);
  const auto tiles = static_cast<uint32_t>((length + tile_size<F> - 1) / tile_size<F>);
  const uint64_t row = blockIdx.x / tiles;
  const auto state = job.state[row];
  map_tile<F, Method>(state, job.batch, row * length, (row + 1) * length, blockIdx.x % tiles);
}

}  // namespace warpmod::batch
