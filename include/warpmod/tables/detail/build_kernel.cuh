// Building a power table on a device: one kernel, launched once for each step. It has its own radix
// sort, since NVRTC comes without CUB.
#pragma once

#include <warpmod/array.hpp>
#include <warpmod/tables/detail/build_plan.hpp>

namespace warpmod::detail {

template <class T>
struct device_build : build_plan<T> {
  using word = word_t<T>;
  using plan = build_plan<T>;
  using plan::digits, plan::keys_per_thread, plan::table, plan::threads, plan::tile, plan::tiles;

  static constexpr uint32_t warps = threads / 32;

  template <class Method>
  __device__ void run(warpmod_build_phase phase, int pass, Method method) const {
    switch (phase) {
      case WARPMOD_COUNT_DIGITS: return count_digits(pass, method);
      case WARPMOD_SUM_COUNTS: return sum_counts();
      case WARPMOD_MOVE_KEYS: return move_keys(pass);
      case WARPMOD_WRITE_DIRECTORY: return index_all();
    }
  }

 private:
  [[nodiscard]] __device__ uint32_t* counts(uint32_t digit) const {
    auto* after_arrays = static_cast<char*>(this->scratch) + this->array_bytes();
    return reinterpret_cast<uint32_t*>(after_arrays) + digit * (tiles() + 1);
  }

  [[nodiscard]] __device__ static uint32_t tile_start() { return blockIdx.x * tile; }
  [[nodiscard]] __device__ uint32_t tile_size() const {
    return lesser(table.size() - tile_start(), uint32_t{tile});
  }

  /// Where a thread's k-th key is in the tile. A warp's keys are contiguous.
  [[nodiscard]] __device__ static uint32_t own(uint32_t k) {
    return threadIdx.x / 32 * 32 * keys_per_thread + 32 * k + threadIdx.x % 32;
  }

  /// This thread's part of the tile. The padding sorts last.
  template <class Value>
  [[nodiscard]] __device__ array<Value, keys_per_thread> load(const Value* all) const {
    array<Value, keys_per_thread> values;
    WARPMOD_UNROLL
    for (uint32_t k = 0; k < keys_per_thread; ++k) {
      values.values[k] = own(k) < tile_size() ? all[tile_start() + own(k)] : ~Value{0};
    }
    return values;
  }

  /// The sum of `value` over the threads before this one.
  __device__ static uint32_t sum_before(uint32_t value) {
    __shared__ uint32_t warp_sums[warps];
    uint32_t sum = value;
    for (uint32_t distance = 1; distance < 32; distance *= 2) {
      const uint32_t other = __shfl_up_sync(~0U, sum, distance);
      if (threadIdx.x % 32 >= distance) sum += other;
    }
    __syncthreads();
    if (threadIdx.x % 32 == 31) warp_sums[threadIdx.x / 32] = sum;
    __syncthreads();
    for (uint32_t warp = 0; warp < threadIdx.x / 32; ++warp) sum += warp_sums[warp];
    return sum - value;
  }

  /// The first pass makes the keys too.
  template <class Method>
  __device__ void count_digits(int pass, Method method) const {
    __shared__ uint32_t histogram[digits];
    histogram[threadIdx.x] = 0;
    __syncthreads();
    if (pass == 0) {
      const fast_modulus<T> m(table.modulus());
      WARPMOD_NO_UNROLL
      for (uint32_t k = 0; k < keys_per_thread && own(k) < tile_size(); ++k) {
        this->generate(m, tile_start() + own(k), method);
      }
    }
    const auto keys = load(this->before(pass).keys);
    WARPMOD_UNROLL
    for (uint32_t k = 0; k < keys_per_thread; ++k) {
      if (own(k) < tile_size()) atomicAdd(&histogram[this->digit(keys.values[k], pass)], 1U);
    }
    __syncthreads();
    counts(threadIdx.x)[blockIdx.x] = histogram[threadIdx.x];
  }

  /// Block d replaces each of digit d's counts by the sum of those before it, and adds the total.
  __device__ void sum_counts() const {
    uint32_t* row = counts(blockIdx.x);
    const uint32_t each = (tiles() + threads - 1) / threads;
    const uint32_t first = threadIdx.x * each;
    const uint32_t end = lesser(first + each, tiles());
    uint32_t sum = 0;
    for (uint32_t i = first; i < end; ++i) sum += row[i];
    sum = sum_before(sum);
    for (uint32_t i = first; i < end; ++i) {
      const uint32_t count = row[i];
      row[i] = sum;
      sum += count;
    }
    if (threadIdx.x == threads - 1) row[tiles()] = sum;
  }

  /// The lanes of this warp that have the same digit. It is faster than __match_any_sync.
  __device__ static uint32_t lanes_with(uint32_t digit) {
    uint32_t same = ~0U;
    WARPMOD_UNROLL
    for (uint32_t bit = 1; bit < digits; bit *= 2) {
      const uint32_t set = __ballot_sync(~0U, (digit & bit) != 0);
      same &= (digit & bit) != 0 ? set : ~set;
    }
    return same;
  }

  /// Sorts each tile in shared memory, so that keys with one digit are written together.
  __device__ void move_keys(int pass) const {
    __shared__ word keys[tile];
    __shared__ uint32_t numbers[tile];
    __shared__ uint32_t warp_counts[warps][digits];
    __shared__ uint32_t displacement[digits];
    const auto key = load(this->before(pass).keys);
    const auto number = load(this->before(pass).numbers);
    const uint32_t* own_digit = counts(threadIdx.x);
    const uint32_t destination = own_digit[blockIdx.x] + sum_before(own_digit[tiles()]);

    // Each key's rank among its warp's keys with the same digit.
    const uint32_t lane = threadIdx.x % 32;
    uint32_t* own_counts = warp_counts[threadIdx.x / 32];
    for (uint32_t digit = lane; digit < digits; digit += 32) own_counts[digit] = 0;
    uint32_t rank[keys_per_thread];
    WARPMOD_UNROLL
    for (uint32_t k = 0; k < keys_per_thread; ++k) {
      const uint32_t digit = this->digit(key.values[k], pass);
      const uint32_t same = lanes_with(digit);
      __syncwarp();
      rank[k] = own_counts[digit] + static_cast<uint32_t>(__popc(same & ((1U << lane) - 1)));
      __syncwarp();
      if (same >> lane == 1) own_counts[digit] = rank[k] + 1;
    }
    __syncthreads();

    // Where each warp's keys with each digit start in the sorted tile.
    uint32_t total = 0;
    for (const auto& row : warp_counts) total += row[threadIdx.x];
    uint32_t position = sum_before(total);
    displacement[threadIdx.x] = destination - position;
    for (auto& row : warp_counts) {
      const uint32_t count = row[threadIdx.x];
      row[threadIdx.x] = position;
      position += count;
    }
    __syncthreads();

    WARPMOD_UNROLL
    for (uint32_t k = 0; k < keys_per_thread; ++k) {
      const uint32_t sorted = own_counts[this->digit(key.values[k], pass)] + rank[k];
      keys[sorted] = key.values[k];
      numbers[sorted] = number.values[k];
    }
    __syncthreads();
    const auto to = this->before(pass + 1);
    WARPMOD_UNROLL
    for (uint32_t k = 0; k < keys_per_thread; ++k) {
      if (own(k) >= tile_size()) break;
      const uint32_t target = displacement[this->digit(keys[own(k)], pass)] + own(k);
      to.keys[target] = keys[own(k)];
      to.numbers[target] = numbers[own(k)];
    }
  }

  __device__ void index_all() const {
    constexpr uint32_t run = 4;  // Entries that share one search from the start.
    const uint32_t size = this->directory_size();
    for (uint32_t i = (blockIdx.x * threads + threadIdx.x) * run; i < size;
         i += gridDim.x * threads * run) {
      this->index(i, lesser(i + run, size));
    }
  }
};

/// The blocks that share a multiprocessor's registers. The shared memory of sm_120 holds only two,
/// and with the registers of three its code would spill.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 1200
inline constexpr int resident_build_blocks = 2;
#else
inline constexpr int resident_build_blocks = 3;
#endif

template <class T, class Method>
__global__ void __launch_bounds__(build_plan<T>::threads, resident_build_blocks)
    build_pow_table(const warpmod_build_step step) {
  const device_build<T> build{{pow_table_builder<T>::of(step.table, step.scratch)}};
  build.run(step.phase, step.pass, Method{});
}

}  // namespace warpmod::detail
