// The kernels for long numbers.
#pragma once

#include "launch.h"
#include "long.hpp"

namespace warpmod::batch {

/// One modulus. `lanes` neighbouring threads, a power of two up to 32, share each number, so that a
/// warp reads neighbouring limbs. `spaced` is the modulus for that spacing. Needs `lanes` threads for
/// each number.
template <class F, unsigned Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS)
    remainders(const __grid_constant__ long_modulus<typename F::word> spaced,
               const warpmod_numbers numbers, const __grid_constant__ long_modulus<typename F::word> q,
               uint32_t lanes) {
  using word = typename F::word;
  constexpr method_t<Method> method{};
  const int shift = detail::bit_width(lanes) - 1;
  const uint64_t i = (uint64_t{blockIdx.x} * WARPMOD_BLOCK_THREADS + threadIdx.x) >> shift;
  const uint32_t lane = threadIdx.x & (lanes - 1);
  const auto number = i < numbers.count ? F::at(numbers, i) : typename F::number{};

  const strided<typename F::limb> own{number.limbs.first + lane, number.limbs.step << shift};
  word r = spaced.remainder(own, (number.length + lanes - 1 - lane) >> shift, method);

  // Lane j has the limbs at j, j + lanes, ..., so its part weighs as much as limb j.
  word weight = q.state().powers[sizeof(typename F::limb) / 4];
  for (uint32_t distance = 1; distance < lanes; distance *= 2) {
    const word upper = __shfl_down_sync(~0U, r, distance);
    r = detail::reduce(detail::mad_wide(upper, weight, r), q.state().base, method);
    const uint32_t next = distance * 2 * (sizeof(typename F::limb) / 4);
    weight = next <= WARPMOD_LONG_BLOCK ? q.state().powers[next]
                                        : detail::reduce(detail::mul_wide(weight, weight), q.state().base, method);
  }
  if (lane != 0 || i >= numbers.count) return;
  if (number.is_valid) {
    static_cast<word*>(numbers.remainders)[i] = r;
  } else {
    atomicMin(reinterpret_cast<unsigned long long*>(numbers.first_rejected), i);
  }
}

/// Many moduli. A thread keeps one modulus in registers and takes WARPMOD_NUMBERS_PER_THREAD numbers
/// in turn, whose limbs its neighbours read too. Needs a thread for each modulus and run of numbers.
template <class F, unsigned Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS)
    many_remainders(const long_modulus<typename F::word>* moduli, const warpmod_numbers numbers,
                    uint64_t count) {
  const uint64_t thread = uint64_t{blockIdx.x} * WARPMOD_BLOCK_THREADS + threadIdx.x;
  const uint64_t first = thread / count * WARPMOD_NUMBERS_PER_THREAD;
  const uint64_t end = detail::min<uint64_t>(first + WARPMOD_NUMBERS_PER_THREAD, numbers.count);
  const long_modulus<typename F::word> q = moduli[thread % count];
  auto* row = static_cast<typename F::word*>(numbers.remainders) + thread % count * numbers.count;
  for (uint64_t i = first; i < end; ++i) {
    const auto number = F::at(numbers, i);
    if (number.is_valid) {
      row[i] = F::remainder(q, number, method_t<Method>{});
    } else {
      atomicMin(reinterpret_cast<unsigned long long*>(numbers.first_rejected), i);
    }
  }
}

}  // namespace warpmod::batch
