// The dot product's kernel.
#pragma once

#include <warpmod/modular/fast_modulus.hpp>

#include "codes.hpp"
#include "crate.hpp"
#include "modular/atomic_sum.cuh"

namespace warpmod::batch {

/// Adds the dot product of two inputs to the remainder in the first output. It takes any grid that
/// leaves a thread at most 2^31 elements.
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
  if (threadIdx.x % 32 == 0)
    add_to_remainder(static_cast<Word*>(batch.outputs[0]), total, state, Method{});
}

}  // namespace warpmod::batch
