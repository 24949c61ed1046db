// The power table's own kernels.
#pragma once

#include <warpmod/tables/detail/pow_table_kernel.hpp>

#include "map.cuh"

namespace warpmod::batch {

/// Look-ups in a table of at most WARPMOD_STAGED_BYTES, from shared memory. It takes any grid.
template <class F, unsigned Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS)
    find_staged(const typename F::state table, const warpmod_batch batch) {
  __shared__ uint64_t shared[WARPMOD_STAGED_BYTES / 8];
  const typename F::state staged = table.stage(shared);
  for (uint32_t tile = blockIdx.x; uint64_t{tile} * tile_size<F> < batch.count; tile += gridDim.x) {
    map_tile<F, method_t<Method>>(staged, batch, 0, batch.count, tile);
  }
}

/// One step of a build, with the grid and the scratch memory that warpmod_device_build_plan gives.
template <class F, unsigned Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS, 3)
    build_step(const typename F::state table, void* scratch, int step) {
  using build = detail::device_build<typename F::input>;
  static_assert(build::threads == WARPMOD_BLOCK_THREADS);
  build{{table, scratch}}.run(step, method_t<Method>{});
}

}  // namespace warpmod::batch
