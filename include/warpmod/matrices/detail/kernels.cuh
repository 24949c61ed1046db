// The kernels that multiply matrices of T.
#pragma once

#include <warpmod/matrices/detail/direct.hpp>
#include <warpmod/matrices/detail/tensor_tile.cuh>

namespace warpmod::detail {

/// A block's threads are [row][lane][column]. The lanes of an entry add up their shares.
template <class T>
__device__ void multiply_words(const warpmod_matmul_step& step) {
  __shared__ uint64_t shares[matmul_threads];
  const direct_block<T> block(step, blockIdx.x);
  const uint32_t row_threads = matmul_threads / step.height;
  const uint32_t lanes = row_threads / step.width;
  const uint32_t lane = threadIdx.x % row_threads / step.width;
  const uint64_t row = block.first_row + threadIdx.x / row_threads;
  const uint64_t column = block.first_column + threadIdx.x % step.width;
  const bool is_inside = row < step.panel.rows && column < step.panel.columns;

  uint64_t sum = is_inside ? block.share(row, column, lane, lanes) : 0;
  for (uint32_t half = lanes / 2; half != 0; half /= 2) {
    if (lane / half == 1) shares[threadIdx.x] = sum;
    __syncthreads();
    if (lane < half)
      sum = add_mod(sum, shares[threadIdx.x + half * step.width], step.modulus.modulus);
  }
  if (is_inside && lane == 0) block.put(row, column, sum);
}

/// The blocks whose registers a multiprocessor should have room for.
template <class T>
inline constexpr int resident_matmul_blocks = sizeof(T) == 1   ? 2
                                              : sizeof(T) == 8 ? 3
                                                               : 4;

/// The byte products are the same for every T, so their kernel is that of uint8_t.
template <class T, unsigned Kernel>
__global__ void __launch_bounds__(sizeof(T) == 1 ? product_threads : matmul_threads,
                                  resident_matmul_blocks<T>)
    multiply_matrices(const WARPMOD_GRID_CONSTANT warpmod_matmul_step step) {
  if constexpr (Kernel == WARPMOD_MULTIPLY_WORDS) {
    multiply_words<T>(step);
  } else if constexpr (Kernel == WARPMOD_SPLIT_WORDS) {
    split_words<T>(step, blockIdx.x, threadIdx.x);
  } else if constexpr (Kernel == WARPMOD_MULTIPLY_BYTES) {
    alignas(128) __shared__ uint8_t stages[tensor_tile::stages * tensor_tile::stage_bytes];
    tensor_tile(step, stages).run();
  } else {
    join_sums<T>(step, blockIdx.x, threadIdx.x);
  }
}

}  // namespace warpmod::detail
