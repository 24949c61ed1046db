// Building a power table on a device: one kernel, launched once for each step. It has its own radix
// sort, since NVRTC comes without CUB.
#pragma once

#include <warpmod/tables/pow_table_builder.hpp>

namespace warpmod::detail {

/// Each block owns a run of whole tiles. A pass counts each block's digits, sums the counts, and then
/// moves the keys.
template <class T>
struct device_build : pow_table_builder<T> {
  using word = word_t<T>;
  using pow_table_builder<T>::table;
  using pow_table_builder<T>::digits;

  static constexpr uint32_t threads = digits;  // A thread keeps the books for one digit.
  static constexpr uint32_t warps = threads / 32;
  static constexpr uint32_t keys_per_thread = sizeof(word) == 4 ? 16 : 10;
  static constexpr uint32_t tile = threads * keys_per_thread;

  [[nodiscard]] WARPMOD_HD constexpr int steps() const noexcept { return 3 * this->passes() + 1; }

  /// The scratch memory for a grid of `blocks`: the arrays, then a row of counts for each block, and
  /// one of totals.
  [[nodiscard]] WARPMOD_HD constexpr uint64_t scratch_bytes(uint32_t blocks) const noexcept {
    return this->array_bytes() + (uint64_t{blocks} + 1) * digits * 4;
  }

  /// A good grid, given how many blocks the device can hold.
  [[nodiscard]] WARPMOD_HD constexpr uint32_t blocks(uint32_t resident) const noexcept {
    const uint32_t tiles = max((table.size() + tile - 1) / tile, 1U);
    const uint32_t each = (tiles + resident - 1) / resident;
    return (tiles + each - 1) / each;
  }

#ifdef __CUDACC__
  template <class Method>
  __device__ void run(int step, Method method) const {
    const int pass = step / 3;
    if (pass == this->passes()) return index_all();
    if (step % 3 == 0) return count_digits(pass, method);
    if (step % 3 == 1) return sum_counts();
    move_keys(pass);
  }

 private:
  [[nodiscard]] __device__ uint32_t* counts(uint32_t block) const {
    auto* after_arrays = static_cast<char*>(this->scratch) + this->array_bytes();
    return reinterpret_cast<uint32_t*>(after_arrays) + block * digits;
  }

  [[nodiscard]] __device__ uint32_t start_of(uint32_t block) const {
    const uint64_t each = ((table.size() + tile - 1) / tile + gridDim.x - 1) / gridDim.x;
    return static_cast<uint32_t>(min<uint64_t>(block * each * tile, table.size()));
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
    const uint32_t first = start_of(blockIdx.x) + threadIdx.x;
    const uint32_t end = start_of(blockIdx.x + 1);
    if (pass == 0) {
      const fast_modulus<T> m(table.modulus());
      for (uint32_t i = first; i < end; i += threads) this->generate(m, i, method);
    }
    const word* keys = this->before(pass).keys;
    constexpr uint32_t group = 8;  // Loads in flight.
    for (uint32_t i = first; i < end; i += group * threads) {
      word loaded[group];
      for (uint32_t k = 0; k < group; ++k) loaded[k] = i + k * threads < end ? keys[i + k * threads] : 0;
      for (uint32_t k = 0; k < group; ++k) {
        if (i + k * threads < end) atomicAdd(&histogram[this->digit(loaded[k], pass)], 1U);
      }
    }
    __syncthreads();
    counts(blockIdx.x)[threadIdx.x] = histogram[threadIdx.x];
  }

  /// Replaces each count by the sum of those of earlier blocks, and writes each digit's total.
  __device__ void sum_counts() const {
    const uint32_t each = (gridDim.x + threads - 1) / threads;
    const uint32_t first = threadIdx.x * each;
    const uint32_t end = min(first + each, gridDim.x);
    for (uint32_t digit = blockIdx.x; digit < digits; digit += gridDim.x) {
      uint32_t own = 0;
      for (uint32_t block = first; block < end; ++block) own += counts(block)[digit];
      uint32_t sum = sum_before(own);
      for (uint32_t block = first; block < end; ++block) {
        const uint32_t count = counts(block)[digit];
        counts(block)[digit] = sum;
        sum += count;
      }
      if (threadIdx.x == threads - 1) counts(gridDim.x)[digit] = sum;
    }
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
    const auto from = this->before(pass);
    const auto to = this->before(pass + 1);
    const uint32_t lane = threadIdx.x % 32;
    uint32_t* own_counts = warp_counts[threadIdx.x / 32];
    const uint32_t own_first = (threadIdx.x - lane) * keys_per_thread + lane;
    uint32_t next = sum_before(counts(gridDim.x)[threadIdx.x]) + counts(blockIdx.x)[threadIdx.x];

    const uint32_t end = start_of(blockIdx.x + 1);
    for (uint32_t start = start_of(blockIdx.x); start < end; start += tile) {
      const uint32_t size = min(end - start, uint32_t{tile});
      for (uint32_t digit = lane; digit < digits; digit += 32) own_counts[digit] = 0;
      word key[keys_per_thread];
      uint32_t rank[keys_per_thread];
      WARPMOD_UNROLL
      for (uint32_t k = 0; k < keys_per_thread; ++k) {  // Padding sorts last.
        key[k] = own_first + 32 * k < size ? from.keys[start + own_first + 32 * k] : ~word{0};
      }
      WARPMOD_UNROLL
      for (uint32_t k = 0; k < keys_per_thread; ++k) {
        const uint32_t digit = this->digit(key[k], pass);
        const uint32_t same = lanes_with(digit);
        __syncwarp();
        rank[k] = own_counts[digit] + static_cast<uint32_t>(__popc(same & ((1U << lane) - 1)));
        __syncwarp();
        if (same >> lane == 1) own_counts[digit] = rank[k] + 1;
      }
      __syncthreads();

      uint32_t total = 0;
      for (auto& row : warp_counts) total += row[threadIdx.x];
      uint32_t position = sum_before(total);
      displacement[threadIdx.x] = next - position;
      next += total;
      for (auto& row : warp_counts) {
        const uint32_t count = row[threadIdx.x];
        row[threadIdx.x] = position;
        position += count;
      }
      __syncthreads();

      WARPMOD_UNROLL
      for (uint32_t k = 0; k < keys_per_thread; ++k) {
        const uint32_t sorted = own_counts[this->digit(key[k], pass)] + rank[k];
        keys[sorted] = key[k];
        numbers[sorted] = own_first + 32 * k < size ? from.numbers[start + own_first + 32 * k] : 0;
      }
      __syncthreads();
      for (uint32_t i = threadIdx.x; i < size; i += threads) {
        const uint32_t target = displacement[this->digit(keys[i], pass)] + i;
        to.keys[target] = keys[i];
        to.numbers[target] = numbers[i];
      }
      __syncthreads();
    }
  }

  __device__ void index_all() const {
    constexpr uint32_t run = 16;  // Entries that share one search from the start.
    const uint32_t size = this->directory_size();
    for (uint32_t i = (blockIdx.x * threads + threadIdx.x) * run; i < size; i += gridDim.x * threads * run) {
      this->index(i, min(i + run, size));
    }
  }
#endif
};

#ifdef __CUDACC__
template <class T, class Method>
__global__ void __launch_bounds__(device_build<T>::threads)
    build_pow_table(const device_build<T> build, int step) {
  build.run(step, Method{});
}
#endif

}  // namespace warpmod::detail
