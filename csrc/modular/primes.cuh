// Primality of a whole batch. Most numbers fail an early step, so a block packs those that are left
// before each step, and no lane waits on a neighbour's longer test.
#pragma once

#include "map_joint.cuh"
#include "modular/primes.hpp"

namespace warpmod::batch {

/// Places in a tile, in any order.
template <int Room>
struct place_list {
  int size;
  uint16_t places[Room];

  __device__ __forceinline__ void add(int place) {
    places[atomicAdd(&size, 1)] = static_cast<uint16_t>(place);
  }

  /// Waits for the block, and calls `visit` for each place.
  template <class Visit>
  __device__ __forceinline__ void for_each(Visit visit) {
    __syncthreads();
    // Warps of one number tend to share a scheduler, so blocks start with different ones.
    const auto first = static_cast<int>((threadIdx.x + 32 * blockIdx.x) % WARPMOD_BLOCK_THREADS);
    WARPMOD_NO_UNROLL
    for (int i = first; i < size; i += WARPMOD_BLOCK_THREADS) visit(int{places[i]});
  }
};

/// Needs a block for each tile.
template <class T, class Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS, 4)
    test_primes(const __grid_constant__ warpmod_map<no_state> job) {
  constexpr int room = primality_cost.tile_bytes / sizeof(T);
  __shared__ place_list<room> screened, sieved, strong;
  if (threadIdx.x == 0) screened.size = sieved.size = strong.size = 0;
  __syncthreads();

  const tile own = piece_of(0, job.batch.count, blockIdx.x, room);
  bool* const results = static_cast<bool*>(job.batch.outputs[0]) + own.first;
  const auto number = [&](int place) {
    const T n = load<T, 1>(job.batch, 0, own.first + place)[0];
    return detail::is_negative(n) ? 0 : detail::to_word(n);
  };
  for (int place = static_cast<int>(threadIdx.x); place < own.count;
       place += WARPMOD_BLOCK_THREADS) {
    const detail::verdict first = detail::screen(number(place));
    results[place] = first == detail::verdict::prime;
    if (first == detail::verdict::open) screened.add(place);
  }
  screened.for_each([&](int place) {
    if (!detail::has_factor_below_256(number(place))) sieved.add(place);
  });
  sieved.for_each([&](int place) {
    if (detail::passes_tests<true, false>(number(place), Method{})) strong.add(place);
  });
  strong.for_each([&](int place) {
    results[place] = detail::passes_tests<false, true>(number(place), Method{});
  });
}

}  // namespace warpmod::batch
