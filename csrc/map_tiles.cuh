// How a block takes one tile of an element-wise operation, with 16-byte accesses where the arrays
// allow.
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
inline constexpr int tile_size = cost_of(F::kind).tile_bytes / widest<F>;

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
  static_assert(2 * cost_of(work::simple).tile_bytes <= 1 << 15);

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
  constexpr int group = is_looping(F::kind) ? 1 : detail::lesser(tile_size<F> / step, 8);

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
  if constexpr (!is_looping(F::kind)) {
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

}  // namespace warpmod::batch
