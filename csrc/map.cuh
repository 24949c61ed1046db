// The element-wise kernels. A block takes one tile, with 16-byte accesses where the arrays allow.
#pragma once

#include <warpmod/detail/word.hpp>

#include "crate.hpp"
#include "functor.hpp"

namespace warpmod::batch {

template <class T, int N>
struct alignas(sizeof(T) * N) pack : array<T, N> {};

/// The bytes in an element of F's widest array.
template <class F>
inline constexpr int widest =
    detail::greater(sizeof(typename F::input), sizeof(typename F::output));

template <class F>
inline constexpr int tile_size =
    (F::kind == work::joint ? WARPMOD_JOINT_TILE_BYTES : WARPMOD_TILE_BYTES) / widest<F>;

/// The elements in one access.
template <class F>
inline constexpr int pack_size = 16 / widest<F>;

/// The elements that a block takes. An element's `place` is its index less `first`.
struct tile {
  uint64_t first;
  int count;
};

/// Gives every place in a tile the same state.
template <class State>
struct one_state {
  const State& state;

  __device__ __forceinline__ const State& operator[](int /*place*/) const { return state; }
};

/// Gives each place in a tile the state of its row, for rows that are shorter than a tile.
template <class State>
class row_states {
 public:
  __device__ __forceinline__ row_states(const State* states, uint32_t length, tile own)
      : first_(states + own.first / length),
        passed_(static_cast<uint32_t>(own.first % length)),
        reciprocal_(((1U << 31) + length - 1) / length) {}

  /// The reciprocal is 2^31 / length, rounded up. That gives the exact quotient of any n with
  /// n * length <= 2^31.
  __device__ __forceinline__ const State& operator[](int place) const {
    return first_[detail::mul_high(2 * (passed_ + static_cast<uint32_t>(place)), reciprocal_)];
  }

 private:
  static_assert(2 * WARPMOD_TILE_BYTES <= 1 << 15);

  const State* first_;
  uint32_t passed_;  ///< The elements of the first row that are before the tile.
  uint32_t reciprocal_;
};

/// Whether a scalar can fill a pack. With narrow elements, even asking slows every batch.
template <class T, int Width>
inline constexpr bool packs_scalars = sizeof(T) >= 4 || Width == 1;

/// Width elements of input k, from the index `at`.
template <class T, int Width>
__device__ __forceinline__ pack<T, Width> load(const warpmod_batch& batch, int k, uint64_t at) {
  const warpmod_scalar& scalar = batch.scalars[k];
  const auto parts = detail::bit_copy<array<T, 16 / sizeof(T)>>(uint128{scalar.low, scalar.high});
  pack<T, Width> loaded;
  for (T& x : loaded.values) x = parts[0];
  if (!packs_scalars<T, Width> || !scalar.is_set) {
    loaded = *reinterpret_cast<const pack<T, Width>*>(static_cast<const T*>(batch.inputs[k]) + at);
  }
  return loaded;
}

/// Sixteen bytes at any address, from the aligned words that they touch. That reads up to three
/// bytes before them, and four after.
template <class Pack>
__device__ __forceinline__ Pack load_shifted(const void* from) {
  const auto offset = static_cast<uint32_t>(reinterpret_cast<uint64_t>(from) % 4);
  const auto* words = reinterpret_cast<const uint32_t*>(static_cast<const char*>(from) - offset);
  array<uint32_t, 4> shifted;
  for (int i = 0; i < 4; ++i) shifted[i] = __funnelshift_r(words[i], words[i + 1], 8 * offset);
  return detail::bit_copy<Pack>(shifted);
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

/// Applies F to a tile, Width elements at a time. Width divides their count. With `Shifts`, the
/// inputs are read by `load_shifted`.
template <class F, int Width, class Method, bool Shifts = false, class States>
__device__ __forceinline__ void map_packs(const States& states, const warpmod_batch& batch,
                                          tile own) {
  using in_pack = pack<typename F::input, Width>;
  using out_pack = pack<typename F::output, Width>;
  constexpr int step = Width * WARPMOD_BLOCK_THREADS;
  // Loads are issued together, since a store to an array that may be an input would order them.
  constexpr int group = F::kind == work::looping ? 1 : detail::lesser(tile_size<F> / step, 8);

  int rejected = nowhere;
  WARPMOD_NO_UNROLL
  for (int start = static_cast<int>(threadIdx.x) * Width; start < own.count;
       start += group * step) {
    in_pack loaded[group][F::inputs];
    WARPMOD_UNROLL
    for (int g = 0; g < group; ++g) {
      if (start + g * step >= own.count) break;
      for (int k = 0; k < F::inputs; ++k) {
        const uint64_t at = own.first + start + g * step;
        if constexpr (Shifts) {
          loaded[g][k] =
              load_shifted<in_pack>(static_cast<const typename F::input*>(batch.inputs[k]) + at);
        } else {
          loaded[g][k] = load<typename F::input, Width>(batch, k, at);
        }
      }
    }
    WARPMOD_UNROLL
    for (int g = 0; g < group; ++g) {
      const int place = start + g * step;
      if (place >= own.count) break;
      out_pack results[F::outputs];
      WARPMOD_UNROLL
      for (int lane = 0; lane < Width; ++lane) {
        typename F::arguments x;
        for (int k = 0; k < F::inputs; ++k) x[k] = loaded[g][k][lane];
        const auto y = F::apply(states[place + lane], x, batch, Method{},
                                [&] { rejected = detail::lesser(rejected, place + lane); });
        for (int k = 0; k < F::outputs; ++k) results[k][lane] = y[k];
      }
      for (int k = 0; k < F::outputs; ++k) {
        auto* to = static_cast<typename F::output*>(batch.outputs[k]) + own.first + start;
        *reinterpret_cast<out_pack*>(to + g * step) = results[k];
      }
    }
  }
  if constexpr (F::rejects) report_rejected(batch, own.first, rejected);
}

template <class T, int Width>
__device__ __forceinline__ bool is_aligned(const void* array, uint64_t first) {
  return (reinterpret_cast<uint64_t>(array) + first * sizeof(T)) % (Width * sizeof(T)) == 0;
}

template <class F>
__device__ __forceinline__ bool reads_packs(const warpmod_batch& batch, tile own) {
  using T = typename F::input;
  bool packed = true;
  for (int k = 0; k < F::inputs; ++k) {
    const bool is_in_step = is_aligned<T, pack_size<F>>(batch.inputs[k], own.first);
    packed = packed && (batch.scalars[k].is_set ? packs_scalars<T, pack_size<F>> : is_in_step);
  }
  return packed;
}

template <class F>
__device__ __forceinline__ bool writes_packs(const warpmod_batch& batch, tile own) {
  bool packed = own.count % pack_size<F> == 0;
  for (int k = 0; k < F::outputs; ++k) {
    packed = packed && is_aligned<typename F::output, pack_size<F>>(batch.outputs[k], own.first);
  }
  return packed;
}

/// Applies F to a tile, in packs if `wants_packs` and the arrays allow.
template <class F, class Method, class States>
__device__ __forceinline__ void map_with(const States& states, const warpmod_batch& batch, tile own,
                                         bool wants_packs = true) {
  if constexpr (F::kind != work::looping) {
    if (wants_packs && writes_packs<F>(batch, own)) {
      if (reads_packs<F>(batch, own)) return map_packs<F, pack_size<F>, Method>(states, batch, own);
      // One at a time, elements of 8 or 16 bits would leave the memory idle.
      if constexpr (widest<F> < 4 && F::inputs == 1) {
        const bool is_inside = own.first >= 4 && own.first + own.count + 4 <= batch.count;
        if (is_inside && !batch.scalars[0].is_set)
          return map_packs<F, pack_size<F>, Method, true>(states, batch, own);
      }
    }
  }
  map_packs<F, 1, Method>(states, batch, own);
}

/// One tile of [begin, end). Tiles after the first start where the output is aligned, and the last
/// takes what that leaves over.
template <class F>
__device__ __forceinline__ tile tile_of(const warpmod_batch& batch, uint64_t begin, uint64_t end,
                                        uint32_t number) {
  const uint64_t skew =
      (reinterpret_cast<uint64_t>(batch.outputs[0]) / sizeof(typename F::output) + begin) %
      pack_size<F>;
  const uint64_t nominal = begin + uint64_t{number} * tile_size<F>;
  const uint64_t first = number == 0 ? begin : nominal - skew;
  const uint64_t last = nominal + tile_size<F> >= end ? end : nominal + tile_size<F> - skew;
  return {first, static_cast<int>(last - first)};
}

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
  F::family_for(state, batch, Method{}).together(x);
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
    F::family_for(states[row], batch, Method{}).together(x + done, end - done, output + done);
    done = end;
  }
}

/// Applies F to one tile of [begin, end). The whole block must call this.
template <class F, class Method>
__device__ __forceinline__ void map_tile(const typename F::state& state, const warpmod_batch& batch,
                                         uint64_t begin, uint64_t end, uint32_t number) {
  if constexpr (F::kind == work::joint) {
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
  if (length < tile_size<F> / 2) return map_short_rows<F, Method>(job.state, job.batch);
  const auto tiles = static_cast<uint32_t>((length + tile_size<F> - 1) / tile_size<F>);
  const uint64_t row = blockIdx.x / tiles;
  const auto state = job.state[row];
  map_tile<F, Method>(state, job.batch, row * length, (row + 1) * length, blockIdx.x % tiles);
}

}  // namespace warpmod::batch
