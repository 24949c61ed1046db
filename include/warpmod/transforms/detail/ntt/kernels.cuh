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

  __device__ WARPMOD_INLINE static bool is_first_thread() noexcept { return threadIdx.x == 0; }
  __device__ WARPMOD_INLINE static void wait_for(const uint32_t* counter, uint32_t least) noexcept {
    while (acquire(counter) < least) continue;
  }
  __device__ WARPMOD_INLINE static void count_up(uint32_t* counter, uint32_t last) noexcept {
    atomicInc(counter, last);
  }
  __device__ WARPMOD_INLINE static void announce(uint32_t* counter, uint32_t last) noexcept {
    detail::announce(counter, last);
  }
};

/// As the Levels of a kernel that takes any size.
inline constexpr int any_levels = 0;

/// The same step, with constants for its work and for all that follows from its size. Knowing the
/// size saves up to a tenth.
template <class B, unsigned Work, int Levels>
__device__ WARPMOD_INLINE warpmod_ntt_step with_constants(warpmod_ntt_step step) noexcept {
  step.call.work = warpmod_ntt_work{Work};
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
  const warpmod_ntt_step step = with_constants<B, Work, Levels>(given);
  do_whole<B, full_block>(step, blockIdx.x, shared);
}

/// With counters, blocks take their numbers from counter 0 as they start. They wait only for lower
/// numbers, so any scheduler will do.
template <class B, unsigned Work, int Levels>
__global__ void __launch_bounds__(tile_threads, resident_tiles<B>)
    split_transforms(const warpmod_ntt_step given) {
  __shared__ typename B::word shared[padded(tile_size)];
  __shared__ uint32_t ticket;
  follow_earlier_work();
  const warpmod_ntt_step step = with_constants<B, Work, Levels>(given);
  uint32_t block = blockIdx.x;
  if (step.counters != nullptr) {
    if (threadIdx.x == 0) ticket = atomicInc(step.counters, gridDim.x - 1);
    __syncthreads();
    block = __shfl_sync(~0U, ticket, 0);
  }
  do_split<B, full_block>(step, block, shared);
}

template <class Word>
__global__ void __launch_bounds__(tile_threads) reverse_order(const warpmod_ntt_step step) {
  __shared__ Word squares[2][32][33];
  follow_earlier_work();
  do_reversal<Word, full_block>(step, blockIdx.x, squares);
}

}  // namespace warpmod::detail
