// The kernels of a plan. Each runs on blocks of 256 threads.
#pragma once

#include <warpmod/transforms/detail/ntt/block_work.hpp>

namespace warpmod::detail {

/// A block with a thread for each of a tile's.
struct full_block {
  template <class Work>
  __device__ WARPMOD_INLINE static void each(int /*count*/, Work work) noexcept {
    work(static_cast<int>(threadIdx.x));
  }
  __device__ WARPMOD_INLINE static void sync() noexcept { __syncthreads(); }
  __device__ WARPMOD_INLINE static void sync_warp() noexcept { __syncwarp(); }
};

/// As the Levels of a kernel that takes any size.
inline constexpr int any_levels = 0;

/// The same step, with constants for all that follows from its size. That saves up to a tenth.
template <class B, int Levels>
__device__ WARPMOD_INLINE warpmod_ntt_step with_known_size(warpmod_ntt_step step) noexcept {
  if constexpr (Levels != any_levels) {
    step.plan.shape.levels = Levels;
    if (!may_choose_twist(Levels, sizeof(typename B::twiddle))) {
      step.plan.shape.is_twisted = Levels > most_untwisted_levels;
    }
  }
  if constexpr (Levels > tile_levels && outer_levels(Levels) == 0) {
    step.levels_above = 0;
    step.column_levels = Levels - tile_levels;
    set_row_bytes<typename B::word>(step);
  }
  return step;
}

/// The blocks on a multiprocessor that the registers must allow for. Asking for more than its
/// shared memory holds would only cause spills. A block takes 1 KiB beside its tile.
template <class B>
inline constexpr int resident_tiles =
    lesser(is_narrow<typename B::word> ? 4 : 3,
           shared_kibibytes / (padded(tile_size) * int{sizeof(typename B::word)} / 1024 + 1));

template <class B, unsigned Work, int Levels>
__global__ void __launch_bounds__(tile_threads, resident_tiles<B>)
    whole_transforms(const warpmod_ntt_step given) {
  __shared__ typename B::word shared[padded(tile_size)];
  follow_earlier_work();
  const warpmod_ntt_step step = with_known_size<B, Levels>(given);
  do_whole<B, Work, full_block>(step, blockIdx.x, shared);
}

/// With counters, a block does the first half of one transform and then the second half of an
/// earlier one, whose values are still in L2. So the data makes one trip through memory, not two.
///
/// Blocks take their numbers as they start, and wait only for lower ones, so any scheduler will do.
/// Counter 0 gives out the numbers. Counter 1 + i goes up as each block ends the first half of
/// transform i, and then as each starts the second. The last step of each count makes it 0 again.
template <class B, unsigned Work, int Levels>
__global__ void __launch_bounds__(tile_threads, resident_tiles<B>)
    split_transforms(const warpmod_ntt_step given) {
  __shared__ typename B::word shared[padded(tile_size)];
  __shared__ uint32_t ticket;
  follow_earlier_work();
  const warpmod_ntt_step step = with_known_size<B, Levels>(given);
  uint32_t block = blockIdx.x;
  if (step.counters != nullptr) {
    if (threadIdx.x == 0) ticket = atomicInc(step.counters, gridDim.x - 1);
    __syncthreads();
    block = __shfl_sync(~0U, ticket, 0);
  }

  if (block < step.tiles) do_half<B, Work, full_block, true>(step, block, shared);

  if (step.counters != nullptr) {
    const uint32_t bits = step.column_levels;  // A transform has a block for each of its rows.
    uint32_t* const own = step.counters + 1 + (block >> bits);
    uint32_t* const earlier = own - (step.lag >> bits);
    const uint32_t last = (2U << bits) - 1;
    if (threadIdx.x == 0 && block >= step.lag) {
      while (acquire(earlier) < 1U << bits) {
      }
      atomicInc(earlier, last);
    }
    __syncthreads();
    if (threadIdx.x == 0 && block < step.tiles) announce(own, last);
  }

  if (block >= step.lag) do_half<B, Work, full_block, false>(step, block - step.lag, shared);
}

template <class Word>
__global__ void __launch_bounds__(tile_threads) reverse_order(const warpmod_ntt_step step) {
  __shared__ Word squares[2][32][33];
  follow_earlier_work();
  do_reversal<Word, full_block>(step, blockIdx.x, squares);
}

}  // namespace warpmod::detail
