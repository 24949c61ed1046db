// The dot product's kernel.
#pragma once

#include <warpmod/modular/fast_modulus.hpp>

#include "functor.hpp"
#include "launch.h"

namespace warpmod::batch {

/// Adds the dot product of two inputs to the word in the first output, which stays congruent but
/// not reduced. It takes any grid that leaves a thread fewer than 2^32 elements.
template <class F, unsigned Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS)
    dot(const __grid_constant__ typename F::state ring, const warpmod_batch batch) {
  const auto& state = ring.state();
  using word = typename F::input;
  using atomic_word = choose_t<sizeof(word) == 4, unsigned, unsigned long long>;
  const auto* a = static_cast<const word*>(batch.inputs[0]);
  const auto* b = static_cast<const word*>(batch.inputs[1]);

  detail::product_sum<word> sum;
  const uint64_t threads = uint64_t{gridDim.x} * WARPMOD_BLOCK_THREADS;
#pragma unroll 4
  for (uint64_t i = uint64_t{blockIdx.x} * WARPMOD_BLOCK_THREADS + threadIdx.x; i < batch.count;
       i += threads) {
    sum.add(a[i], b[i]);
  }
  word total = detail::reduce(sum, state, method_t<Method>{});
  for (int lanes = 16; lanes > 0; lanes /= 2) {
    total = detail::add_mod(total, __shfl_xor_sync(~0U, total, lanes), state.modulus);
  }
  // An addition that wraps loses 2^W, and whoever saw it wrap puts that back, modulo m.
  while (threadIdx.x % 32 == 0 && total != 0) {
    const word before = atomicAdd(static_cast<atomic_word*>(batch.outputs[0]), total);
    total = before + total < before ? state.radix : 0;
  }
}

}  // namespace warpmod::batch
