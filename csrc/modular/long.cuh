// Long numbers by one modulus.
#pragma once

#include "crate.hpp"
#include "modular/long.hpp"

namespace warpmod::batch {

/// One lane's share of a contiguous number: every F::lanes-th digit. A digit is a limb, or two if
/// the modulus is wider.
template <class F>
struct lane_digits {
  static constexpr uint32_t limbs = sizeof(typename F::limb) < sizeof(typename F::word) ? 2 : 1;

  const typename F::limb* first;
  uint64_t length;  ///< In limbs, from `first`.

  __device__ lane_digits(const typename F::number& number, uint32_t lane)
      : first(number.limbs.first + lane * limbs),
        length(number.length - detail::lesser<uint64_t>(lane * limbs, number.length)) {}

  [[nodiscard]] __device__ uint64_t size() const {
    return (length + F::lanes * limbs - 1) / (F::lanes * limbs);
  }

  __device__ auto operator[](uint64_t i) const {
    const uint64_t at = i * F::lanes * limbs;
    if constexpr (limbs == 1) {
      return first[at];
    } else {
      return detail::join(at + 1 < length ? first[at + 1] : 0U, first[at]);
    }
  }
};

/// One modulus. F::lanes neighbouring threads share each number, so that a warp reads neighbouring
/// limbs. Needs that many threads for each number, or one.
template <class F, class Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS)
    remainders(const __grid_constant__ warpmod_one_modulus<long_modulus<typename F::word>> job) {
  using word = typename F::word;
  const auto& [numbers, q, spaced] = job;
  constexpr Method method{};
  constexpr uint32_t lanes = detail::greater(F::lanes, 1U);
  const uint64_t i = (uint64_t{blockIdx.x} * WARPMOD_BLOCK_THREADS + threadIdx.x) / lanes;
  const uint32_t lane = threadIdx.x % lanes;
  const auto number = F::at(numbers, detail::lesser(i, numbers.count - 1));

  word r = 0;
  if constexpr (F::lanes == 0) {
    r = q.remainder(number.limbs, number.length, method);
  } else if constexpr (F::lanes == 1) {
    r = q.remainder(number.limbs.first, number.length, method);
  } else {
    const lane_digits<F> own(number, lane);
    r = spaced.remainder(own, own.size(), method);
  }

  // Lane j has the digits j, j + lanes, ..., so its part weighs as much as digit j.
  WARPMOD_UNROLL
  for (uint32_t distance = 1; distance < lanes; distance *= 2) {
    const uint32_t place = distance * lane_digits<F>::limbs * (sizeof(typename F::limb) / 4);
    const word weight = place <= WARPMOD_LONG_BLOCK ? q.state().powers[place]
                                                    : spaced.state().powers[place / lanes];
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
