// The dot product's kernel.
#pragma once

#include <warpmod/modular/fast_modulus.hpp>

#include "codes.hpp"
#include "crate.hpp"

namespace warpmod::batch {

/// Returns the word as it was before.
__device__ inline uint32_t add_atomically(uint32_t* to, uint32_t x) { return atomicAdd(to, x); }
__device__ inline uint64_t add_atomically(uint64_t* to, uint64_t x) {
  return atomicAdd(reinterpret_cast<unsigned long long*>(to), x);
}

/// Adds the dot product of two inputs to the word in the first output, which stays congruent but
/// not reduced. It takes any grid that leaves a thread fewer than 2^32 elements.
template <class Word, class Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS)
    dot(const __grid_constant__ warpmod_map<fast_modulus<Word>> job) {
  const warpmod_batch& batch = job.batch;
  const auto& state = job.state.state();
  const auto* a = static_cast<const Word*>(batch.inputs[0]);
  const auto* b = static_cast<const Word*>(batch.inputs[1]);

  accumulator<Word> sum;
  const uint64_t threads = uint64_t{gridDim.x} * WARPMOD_BLOCK_THREADS;
#pragma unroll 4
  for (uint64_t i = uint64_t{blockIdx.x} * WARPMOD_BLOCK_THREADS + threadIdx.x; i < batch.count;
       i += threads) {
    sum.add(a[i], b[i]);
  }
  Word total = job.state.reduce(sum, Method{});
  for (int lanes = 16; lanes > 0; lanes /= 2) {
    total = detail::add_mod(total, __shfl_xor_sync(~0U, total, lanes), state.modulus);
  }
  // An addition that wraps loses 2^W, and whoever saw it wrap puts that back, modulo m.
  while (threadIdx.x % 32 == 0 && total != 0) {
    const Word before = add_atomically(static_cast<Word*>(batch.outputs[0]), total);
    total = before + total < before ? state.radix : 0;
  }
}

}  // namespace warpmod::batch
