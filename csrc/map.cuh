// The element-wise kernels. A block takes one tile, with 16-byte accesses where the arrays allow.
#pragma once

#include <warpmod/detail/word.hpp>

#include "crate.hpp"
#include "functor.hpp"

namespace warpmod::batch {

template <class T, int N>
struct alignas(sizeof(T) * N) pack : array<T, N> {};

template <class F>
inline constexpr int tile_size =
    WARPMOD_TILE_BYTES / detail::greater(sizeof(typename F::input), sizeof(typename F::output));

/// Width elements of input k, from the index `at`.
template <class T, int Width>
__device__ __forceinline__ pack<T, Width> load(const warpmod_batch& batch, int k, uint64_t at) {
  // Whole words, or the compiler would choose between the two sources for each narrow element.
  constexpr int bytes = sizeof(T) * Width;
  using word = choose_t<(bytes < 4), pack<T, Width>, uint32_t>;
  using words = pack<word, bytes / sizeof(word)>;

  const warpmod_scalar& scalar = batch.scalars[k];
  const auto value =
      detail::bit_copy<array<T, 16 / sizeof(T)>>(uint128{scalar.low, scalar.high})[0];
  pack<T, Width> repeated;
  for (T& x : repeated.values) x = value;

  auto loaded = detail::bit_copy<words>(repeated);
  if (!scalar.is_set) {
    loaded = *reinterpret_cast<const words*>(static_cast<const T*>(batch.inputs[k]) + at);
  }
  return detail::bit_copy<pack<T, Width>>(loaded);
}

/// A place in a tile that is past every element.
inline constexpr int nowhere = 1 << 30;

/// Lowers the batch's `first_rejected` to the least of the threads' places in the tile at `first`.
/// Atomics on one address take turns, so a block makes only one. The whole block must call this.
__device__ __forceinline__ void report_rejected(const warpmod_batch& batch, uint64_t first,
                                                int place) {
  __shared__ int least;
  if (threadIdx.x == 0) least = nowhere;
  if (!__syncthreads_or(place != nowhere)) return;
  atomicMin(&least, place);
  __syncthreads();
  if (threadIdx.x == 0) {
    atomicMin(reinterpret_cast<unsigned long long*>(batch.first_rejected), first + least);
  }
}

/// Applies F to `count` elements from `first`, Width at a time. Width divides `count`.
template <class F, int Width, class Method>
__device__ __forceinline__ void map_packs(const typename F::state& state,
                                          const warpmod_batch& batch, uint64_t first, int count) {
  using in_pack = pack<typename F::input, Width>;
  using out_pack = pack<typename F::output, Width>;
  constexpr int step = Width * WARPMOD_BLOCK_THREADS;
  // Loads are issued together, since a store to an array that may be an input would order them.
  constexpr int group = F::kind == work::looping ? 1 : detail::lesser(tile_size<F> / step, 8);

  int rejected = nowhere;
  WARPMOD_NO_UNROLL
  for (int start = static_cast<int>(threadIdx.x) * Width; start < count; start += group * step) {
    in_pack loaded[group][F::inputs];
    WARPMOD_UNROLL
    for (int g = 0; g < group; ++g) {
      if (start + g * step >= count) break;
      for (int k = 0; k < F::inputs; ++k) {
        loaded[g][k] = load<typename F::input, Width>(batch, k, first + start + g * step);
      }
    }
    WARPMOD_UNROLL
    for (int g = 0; g < group; ++g) {
      if (start + g * step >= count) break;
      const uint64_t at = first + start + g * step;
      out_pack results[F::outputs];
      WARPMOD_UNROLL
      for (int lane = 0; lane < Width; ++lane) {
        typename F::arguments x;
        for (int k = 0; k < F::inputs; ++k) x[k] = loaded[g][k][lane];
        const auto y = F::apply(state, x, batch, Method{}, [&] {
          rejected = detail::lesser(rejected, start + g * step + lane);
        });
        for (int k = 0; k < F::outputs; ++k) results[k][lane] = y[k];
      }
      for (int k = 0; k < F::outputs; ++k) {
        auto* to = static_cast<typename F::output*>(batch.outputs[k]) + at;
        *reinterpret_cast<out_pack*>(to) = results[k];
      }
    }
  }
  if constexpr (F::rejects) report_rejected(batch, first, rejected);
}

template <class T, int Width>
__device__ __forceinline__ bool is_aligned(const void* array, uint64_t first) {
  return (reinterpret_cast<uint64_t>(array) + first * sizeof(T)) % (Width * sizeof(T)) == 0;
}

/// Applies F to one tile of the row [begin, end). Tiles after the first start where the output is
/// aligned, and the last takes what that leaves over.
template <class F, class Method>
__device__ __forceinline__ void map_tile(const typename F::state& state, const warpmod_batch& batch,
                                         uint64_t begin, uint64_t end, uint32_t tile) {
  constexpr int width = tile_size<F> * 16 / WARPMOD_TILE_BYTES;
  const uint64_t skew =
      (reinterpret_cast<uint64_t>(batch.outputs[0]) / sizeof(typename F::output) + begin) % width;
  const uint64_t nominal = begin + uint64_t{tile} * tile_size<F>;
  const uint64_t first = tile == 0 ? begin : nominal - skew;
  const uint64_t last = nominal + tile_size<F> >= end ? end : nominal + tile_size<F> - skew;
  const int count = static_cast<int>(last - first);
  bool packed = count % width == 0;
  for (int k = 0; k < F::inputs; ++k) {
    packed = packed && (batch.scalars[k].is_set ||
                        is_aligned<typename F::input, width>(batch.inputs[k], first));
  }
  for (int k = 0; k < F::outputs; ++k) {
    packed = packed && is_aligned<typename F::output, width>(batch.outputs[k], first);
  }
  if constexpr (F::kind != work::looping) {
    if (packed) return map_packs<F, width, Method>(state, batch, first, count);
  }
  map_packs<F, 1, Method>(state, batch, first, count);
}

/// One state for all elements. Needs a block for each tile.
template <class F, class Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS, 2)
    map(const __grid_constant__ warpmod_map<typename F::state> job) {
  map_tile<F, Method>(job.state, job.batch, 0, job.batch.count, blockIdx.x);
}

/// A state for each row. Needs a block for each tile of each row.
template <class F, class Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS, 2)
    map_rows(const warpmod_map<warpmod_rows> job) {
  const auto [states, length] = job.state;
  const auto tiles = static_cast<uint32_t>((length + tile_size<F> - 1) / tile_size<F>);
  const uint64_t row = blockIdx.x / tiles;
  const auto state = static_cast<const typename F::state*>(states)[row];
  map_tile<F, Method>(state, job.batch, row * length, (row + 1) * length, blockIdx.x % tiles);
}

}  // namespace warpmod::batch
