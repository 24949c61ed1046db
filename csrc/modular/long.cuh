// Whole long numbers, by one modulus at a time.
#pragma once

#include "crate.hpp"
#include "modular/long.hpp"

namespace warpmod::batch {

template <class F>
using long_job = warpmod_long_job<long_modulus<typename F::word>>;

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

/// Number i. One that is left to be cut into pieces has no limbs, so its remainder starts at 0.
template <class F>
__device__ __forceinline__ typename F::number whole_number(const long_job<F>& job, uint64_t i) {
  auto number = F::at(job.numbers, i);
  if (number.length > job.longest_whole) {
    number.length = 0;
    if (*job.all_whole != 0) *job.all_whole = 0;
  }
  return number;
}

/// Notes that number i has bad offsets. Reading first saves a queue when many have.
__device__ inline void reject_number(const warpmod_numbers& numbers, uint64_t i) {
  auto* first = reinterpret_cast<unsigned long long*>(numbers.first_rejected);
  if (i < *static_cast<volatile unsigned long long*>(first)) atomicMin(first, i);
}

/// The state for a thread that takes every `spacing`-th digit.
template <class Word>
__device__ __forceinline__ long_modulus<Word> spaced_by(const long_modulus<Word>& q, int spacing) {
  return long_modulus<Word>(detail::trusted(detail::make_long_modulus(q.state().base, spacing)));
}

/// The threads that a number has.
template <class F>
inline constexpr uint32_t sharers = F::lanes == 0 ? 1 : F::lanes;

/// One thread's part in a row of remainders. F::lanes neighbouring threads share each number, so
/// that a warp reads neighbouring limbs. The whole warp must call this.
template <class F, class Method, class Word>
__device__ __forceinline__ void write_remainder(const long_job<F>& job, const long_modulus<Word>& q,
                                                const long_modulus<Word>& spaced, uint64_t thread,
                                                Word* row) {
  constexpr Method method{};
  constexpr uint32_t lanes = sharers<F>;
  const uint64_t i = thread / lanes;
  const uint32_t lane = threadIdx.x % lanes;
  const auto number = whole_number<F>(job, detail::lesser(i, job.numbers.count - 1));

  Word r = 0;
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
    const Word weight = place <= WARPMOD_LONG_BLOCK ? q.state().powers[place]
                                                    : spaced.state().powers[place / lanes];
    const Word upper = __shfl_down_sync(~0U, r, distance);
    r = detail::reduce(detail::mad_wide(upper, weight, r), q.state().base, method);
  }
  if (lane != 0 || i >= job.numbers.count) return;
  if (number.is_valid) {
    row[i] = r;
  } else {
    reject_number(job.numbers, i);
  }
}

/// One modulus. Needs `sharers` threads for each number.
template <class F, class Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS)
    remainders(const __grid_constant__ long_job<F> job) {
  const uint64_t thread = uint64_t{blockIdx.x} * WARPMOD_BLOCK_THREADS + threadIdx.x;
  write_remainder<F, Method>(job, job.modulus, job.spaced, thread,
                             static_cast<typename F::word*>(job.numbers.remainders));
}

/// A few moduli. The grid is any multiple of their count. Neighbouring blocks take the same numbers
/// by different moduli, so the cache serves all but the first. Without a second bound, ptxas
/// spills to fit more blocks.
template <class F, class Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS, 2)
    few_remainders(const __grid_constant__ long_job<F> job) {
  const auto rows = static_cast<uint32_t>(job.moduli_count);
  const uint32_t row = blockIdx.x % rows;
  const auto q = job.moduli[row];
  const auto spaced = spaced_by(q, sharers<F>);
  auto* output = static_cast<typename F::word*>(job.numbers.remainders) + row * job.numbers.count;

  const uint64_t stride = uint64_t{gridDim.x / rows} * WARPMOD_BLOCK_THREADS;
  for (uint64_t first = uint64_t{blockIdx.x / rows} * WARPMOD_BLOCK_THREADS;
       first < job.numbers.count * sharers<F>; first += stride) {
    write_remainder<F, Method>(job, q, spaced, first + threadIdx.x, output);
  }
}

}  // namespace warpmod::batch
