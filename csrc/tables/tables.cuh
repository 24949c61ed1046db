// The power table's own kernels.
#pragma once

#include <warpmod/tables/detail/build_kernel.cuh>
#include <warpmod/tables/detail/pair_listing.hpp>

#include "map.cuh"
#include "tables/tables.hpp"

namespace warpmod::batch {

using detail::build_pow_table;
using detail::list_pairs;

/// Look-ups in a table of at most most_staged_bytes, from shared memory. It takes any grid.
template <class F, class Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS)
    find_staged(const warpmod_map<typename F::state> job) {
  __shared__ uint64_t shared[most_staged_bytes / 8];
  const typename F::state staged = job.state.stage(shared);
  const uint64_t count = job.batch.count;
  for (uint32_t tile = blockIdx.x; uint64_t{tile} * tile_size<F> < count; tile += gridDim.x) {
    map_tile<F, Method>(staged, job.batch, 0, count, tile);
  }
}

}  // namespace warpmod::batch
