// The power table's own kernels.
#pragma once

#include <warpmod/detail/global_memory.hpp>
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

/// Needs a block for each WARPMOD_BLOCK_THREADS * values_per_thread values.
template <class T>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS, 4)
    find_hits(const warpmod_hit_search search) {
  const pow_table_view<T> table(search.table);
  const uint64_t first =
      uint64_t{blockIdx.x} * values_per_thread * WARPMOD_BLOCK_THREADS + threadIdx.x;
  T values[values_per_thread];
  WARPMOD_UNROLL
  for (uint32_t i = 0; i < values_per_thread; ++i) {
    const uint64_t index = detail::lesser(first + i * WARPMOD_BLOCK_THREADS, search.count - 1);
    values[i] = detail::load<detail::traffic::once>(static_cast<const T*>(search.values) + index);
  }
  WARPMOD_UNROLL
  for (uint32_t i = 0; i < values_per_thread; ++i) {
    const uint64_t index = first + i * WARPMOD_BLOCK_THREADS;
    const uint32_t hits = __ballot_sync(~0U, index < search.count && table.contains(values[i]));
    if (hits == 0 || threadIdx.x % 32 != 0) continue;
    const uint64_t entry = atomicAdd(reinterpret_cast<unsigned long long*>(search.answer), 1);
    if (entry < search.room) search.answer[1 + entry] = index / 32 << 32 | hits;
  }
}

}  // namespace warpmod::batch
