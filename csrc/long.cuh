// Long numbers by one modulus.
#pragma once

#include "launch.h"
#include "long.hpp"

namespace warpmod::batch {

/// Every Step-th limb from `first`.
template <class Limb, uint32_t Step>
struct every {
  const Limb* first;

  __device__ Limb operator[](uint64_t i) const { return first[i * Step]; }
};

/// One modulus. F::lanes neighbouring threads share each number, so that a warp reads neighbouring
/// limbs, and `spaced` is the modulus for that spacing. Needs F::lanes threads for each number.
template <class F, unsigned Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS)
    remainders(const __grid_constant__ long_modulus<typename F::word> spaced,
               const warpmod_numbers numbers, const __grid_constant__ long_modulus<typename F::word> q) {
  using word = typename F::word;
  constexpr method_t<Method> method{};
  constexpr uint32_t lanes = F::lanes;
  const uint64_t i = (uint64_t{blockIdx.x} * WARPMOD_BLOCK_THREADS + threadIdx.x) / lanes;
  const uint32_t lane = threadIdx.x % lanes;
  const auto number = F::at(numbers, detail::min(i, numbers.count - 1));

  word r = 0;
  if constexpr (lanes == 1) {
    r = F::remainder(q, number, method);
  } else {
    const every<typename F::limb, lanes> own{number.limbs.first + lane};
    r = spaced.remainder(own, (number.length + (lanes - 1 - lane)) / lanes, method);
  }

  // Lane j has the limbs at j, j + lanes, ..., so its part weighs as much as limb j.
  WARPMOD_UNROLL
  for (uint32_t distance = 1; distance < lanes; distance *= 2) {
    const uint32_t place = distance * (sizeof(typename F::limb) / 4);
    const word weight = place <= WARPMOD_LONG_BLOCK ? q.state().powers[place] : spaced.state().powers[place / lanes];
    const word upper = __shfl_down_sync(~0U, r, distance);
    r = detail::reduce(detail::mad_wide(upper, weight, r), q.state().base, method);
  }
  if (lane != 0 || i >= numbers.count) return;
  if (number.is_valid) {
    static_cast<word*>(numbers.remainders)[i] = r;
  } else {
    atomicMin(reinterpret_cast<unsigned long long*>(numbers.first_rejected), i);
  }
}

}  // namespace warpmod::batch
