// Building a power table on a device: a launch for each step. It has its own radix sort, since
// NVRTC comes without CUB.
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

  const warpmod_build_step& step;

  template <unsigned Kernel, class Method>
  __device__ void run(Method method) const {
    if (step.is_second_try && *is_out_of_order() == 0) return;
    if constexpr (Kernel == WARPMOD_MAKING_KERNEL) {
      count_digits(make_tile(method));
    } else if constexpr (Kernel == WARPMOD_MOVING_KERNEL) {
      move_keys(step.pass);
    } else if (step.phase == WARPMOD_COUNT_DIGITS) {
      count_digits(load(this->before(step.pass).keys));
    } else if (step.phase == WARPMOD_SUM_COUNTS) {
      sum_counts();
    } else if (step.phase == WARPMOD_MEND_RUNS) {
      mend_runs();
    } else {
      index_keys();
    }
  }

 private:
  using own_keys = array<word, keys_per_thread>;

  [[nodiscard]] __device__ uint32_t* counts(uint32_t digit) const {
    auto* after_arrays = static_cast<char*>(this->scratch) + this->array_bytes();
    return reinterpret_cast<uint32_t*>(after_arrays) + digit * (tiles() + 1);
  }
  [[nodiscard]] __device__ uint32_t* is_out_of_order() const { return counts(digits); }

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

  [[nodiscard]] __device__ array<uint32_t, keys_per_thread> load_numbers() const {
    if (step.pass != step.first_pass) return load(this->before(step.pass).numbers);
    array<uint32_t, keys_per_thread> positions;
    WARPMOD_UNROLL
    for (uint32_t k = 0; k < keys_per_thread; ++k) positions.values[k] = tile_start() + own(k);
    return positions;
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

  /// Writes the tile's keys, and returns this thread's part. A thread makes consecutive keys, so
  /// they pass through shared memory. Their numbers are their positions, and are not written.
  template <class Method>
  [[nodiscard]] __device__ own_keys make_tile(Method method) const {
    __shared__ word made[tile + tile / 32];
    const auto padded = [](uint32_t i) { return i + i / 32; };  // Across the banks.
    if (!step.is_second_try && blockIdx.x == 0 && threadIdx.x == 0) *is_out_of_order() = 0;

    const uint32_t first = tile_start() + threadIdx.x * keys_per_thread;
    this->make_keys(fast_modulus<T>(trusted(modulus_in<T>(step))), first,
                    lesser(first + keys_per_thread, table.size()), method,
                    [&](uint32_t number, word key) { made[padded(number - tile_start())] = key; });
    __syncthreads();
    own_keys keys{};
    WARPMOD_UNROLL
    for (uint32_t k = 0; k < keys_per_thread; ++k) {
      if (own(k) >= tile_size()) break;
      keys.values[k] = made[padded(own(k))];
      this->before(step.pass).keys[tile_start() + own(k)] = keys.values[k];
    }
    return keys;
  }

  __device__ void count_digits(const own_keys& keys) const {
    __shared__ uint32_t histogram[digits];
    histogram[threadIdx.x] = 0;
    __syncthreads();
    WARPMOD_UNROLL
    for (uint32_t k = 0; k < keys_per_thread; ++k) {
      if (own(k) < tile_size()) atomicAdd(&histogram[this->digit(keys.values[k], step.pass)], 1U);
    }
    __syncthreads();
    counts(threadIdx.x)[blockIdx.x] = histogram[threadIdx.x];
  }

  /// Block d replaces each of digit d's counts by the sum of those before it, and adds the total.
  __device__ void sum_counts() const {
    constexpr uint32_t each = 16;
    __shared__ uint32_t total;
    uint32_t* row = counts(blockIdx.x);
    if (threadIdx.x == 0) total = 0;
    for (uint32_t start = 0; start < tiles(); start += each * threads) {
      const uint32_t first = start + threadIdx.x * each;
      uint32_t own_counts[each];
      uint32_t sum = 0;
      WARPMOD_UNROLL
      for (uint32_t k = 0; k < each; ++k) {
        own_counts[k] = first + k < tiles() ? row[first + k] : 0;
        sum += own_counts[k];
      }
      sum = sum_before(sum);
      sum += total;
      WARPMOD_UNROLL
      for (uint32_t k = 0; k < each; ++k) {
        if (first + k < tiles()) row[first + k] = sum;
        sum += own_counts[k];
      }
      __syncthreads();
      if (threadIdx.x == threads - 1) row[tiles()] = total = sum;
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
    const auto key = load(this->before(pass).keys);
    const auto number = load_numbers();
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

  __device__ void mend_runs() const {
    for (uint32_t i = threadIdx.x; i < tile_size(); i += threads) {
      if (!this->mend(tile_start() + i, {0, table.size()}, step.first_pass)) *is_out_of_order() = 1;
    }
  }

  /// A warp takes a span of the buckets, and one of the filter. It takes any grid.
  __device__ void index_keys() const {
    const auto span_of = [](uint32_t cells) -> index_span {
      const uint32_t each = (cells / (gridDim.x * threads) + 1) * 32;
      const uint32_t first = (blockIdx.x * warps + threadIdx.x / 32) * each;
      return {first + threadIdx.x % 32, lesser(first + each, cells)};
    };
    this->write_buckets(span_of(table.state().buckets), 32);
    this->write_filter(span_of(table.state().filter_words), 32);
  }
};

/// The blocks that share a multiprocessor's registers. The shared memory of sm_120 holds only two,
/// and with the registers of three its code would spill.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 1200
inline constexpr int resident_build_blocks = 2;
#else
inline constexpr int resident_build_blocks = 3;
#endif

/// Only the making of keys has a use for Method.
template <class T, unsigned Kernel, class Method = integer_t>
__global__ void __launch_bounds__(build_plan<T>::threads, resident_build_blocks)
    build_pow_table(const WARPMOD_GRID_CONSTANT warpmod_build_step step) {
  const device_build<T> build{{pow_table_builder<T>::of(step.table, step.scratch)}, step};
  build.template run<Kernel>(Method{});
}

#ifndef __CUDACC_RTC__
/// The kernel that a launch names.
template <class T, class Method>
auto build_kernel(uint32_t kernel) noexcept {
  if (kernel == WARPMOD_MAKING_KERNEL) return &build_pow_table<T, WARPMOD_MAKING_KERNEL, Method>;
  if (kernel == WARPMOD_MOVING_KERNEL) return &build_pow_table<T, WARPMOD_MOVING_KERNEL>;
  return &build_pow_table<T, WARPMOD_LIGHT_KERNEL>;
}
#endif

}  // namespace warpmod::detail
