// How a block takes a tile whose elements cost less together.
#pragma once

#include "map_tiles.cuh"

namespace warpmod::batch {

/// What a thread holds of a tile whose elements cost less together.
template <class F>
inline constexpr int share = tile_size<F> / WARPMOD_BLOCK_THREADS;

/// Piece `number` of `count` elements from `first`, in pieces of `size`. It is empty if it is past
/// the end.
__device__ __forceinline__ tile piece_of(uint64_t first, uint64_t count, uint32_t number,
                                         int size) {
  const uint64_t passed = detail::lesser(uint64_t{number} * size, count);
  return {first + passed, static_cast<int>(detail::lesser<uint64_t>(count - passed, size))};
}

/// The whole block applies F to elements of one row, together.
template <class F, class Method>
__device__ __forceinline__ void map_by_block(const typename F::state& state,
                                             const warpmod_batch& batch, tile own) {
  using T = typename F::input;
  constexpr int step = WARPMOD_BLOCK_THREADS;
  const uint64_t first = own.first + threadIdx.x;
  const int left = own.count - static_cast<int>(threadIdx.x);
  T x[share<F>];
  WARPMOD_UNROLL
  for (int i = 0; i < share<F>; ++i) {
    x[i] = i * step < left ? load<T, 1>(batch, 0, first + i * step)[0] : T{};
  }
  F::family_for(state, batch, Method{}).together(typename F::tag{}, x);
  WARPMOD_UNROLL
  for (int i = 0; i < share<F>; ++i) {
    if (i * step < left) (static_cast<T*>(batch.outputs[0]) + first)[i * step] = x[i];
  }
}

/// One thread applies F to its share of short rows, with those of each row together.
template <class F, class Method>
__device__ __forceinline__ void map_by_thread(const typename F::state* states,
                                              const warpmod_batch& batch, tile own) {
  using T = typename F::input;
  T x[share<F>];
  for (int i = 0; i < own.count; ++i) x[i] = load<T, 1>(batch, 0, own.first + i)[0];
  T* const output = static_cast<T*>(batch.outputs[0]) + own.first;
  const auto size = static_cast<uint64_t>(own.count);
  WARPMOD_NO_UNROLL
  for (uint64_t done = 0, row = own.first / batch.row_length; done < size; ++row) {
    const uint64_t end = detail::lesser(size, (row + 1) * batch.row_length - own.first);
    F::family_for(states[row], batch, Method{})
        .together(typename F::tag{}, x + done, end - done, output + done);
    done = end;
  }
}

}  // namespace warpmod::batch
