// Numbers that are too long for one warp, or for their neighbours, are cut into pieces.
//
// Both kernels add to remainders that start at 0. A Warp is one of those in long_warps.cuh.
#pragma once

#include "modular/long_warps.cuh"

namespace warpmod::batch {

/// A warp's moduli and its share of the limbs. Neighbouring warps take the same limbs by different
/// moduli, so the cache serves all but the first.
struct warp_duty {
  uint64_t first_row;
  warp_share share;

  __device__ warp_duty(uint64_t moduli, uint32_t moduli_per_warp) {
    constexpr uint32_t block_warps = WARPMOD_BLOCK_THREADS / 32;
    const uint64_t warp = uint64_t{blockIdx.x} * block_warps + threadIdx.x / 32;
    const uint64_t groups = (moduli + moduli_per_warp - 1) / moduli_per_warp;
    first_row = warp % groups * moduli_per_warp;
    share = {warp / groups, uint64_t{gridDim.x} * block_warps / groups};
  }

  /// Whether it is left over at the end of the grid.
  [[nodiscard]] __device__ bool is_idle() const { return share.index == share.count; }
};

/// Contiguous numbers laid along a line, with a gap after each for the cost of looking at it. Equal
/// stretches of the line then take about equal time, whatever the lengths. This is the merge path
/// of Merrill and Garland's sparse products.
///
/// Bad offsets cannot be searched. With any, the line is all gaps, and no number is cut.
class number_line {
 public:
  __device__ explicit number_line(const warpmod_numbers& numbers)
      : numbers_(numbers),
        is_ordered_(numbers.offsets == nullptr || *numbers.first_rejected == ~uint64_t{0}) {}

  /// Where number i's limbs start, for i up to the count.
  [[nodiscard]] __device__ uint64_t start(uint64_t i) const {
    return numbers_.offsets != nullptr ? numbers_.offsets[i] : i * numbers_.length;
  }

  /// Where number i is on the line.
  [[nodiscard]] __device__ uint64_t position(uint64_t i) const {
    return i * gap + (is_ordered_ ? start(i) : 0);
  }

  /// The last number that starts at or before `point`. The warp tries 32 at a time.
  [[nodiscard]] __device__ uint64_t number_at(uint64_t point) const {
    uint64_t first = 0;
    for (uint64_t size = numbers_.count; size > 1;) {
      const uint64_t step = (size + 31) / 32;
      const uint64_t own = threadIdx.x % 32 * step;
      const int reached = __popc(__ballot_sync(~0U, own < size && position(first + own) <= point));
      const uint64_t skipped = static_cast<uint64_t>(reached - 1) * step;
      first += skipped;
      size = detail::lesser(step, size - skipped);
    }
    return first;
  }

  /// How many limbs of a number at `position` belong before `point`.
  [[nodiscard]] __device__ uint64_t limbs_before(uint64_t point, uint64_t position,
                                                 uint64_t length) const {
    if (point <= position) return 0;
    return is_ordered_ && point - position < length ? (point - position) / grain * grain : length;
  }

 private:
  static constexpr uint64_t gap = 8;
  static constexpr uint64_t grain = 512;  ///< Cuts are at its multiples, which keeps loads aligned.

  const warpmod_numbers& numbers_;
  const bool is_ordered_;
};

/// The numbers with more than `longest_whole` limbs. The grid needs a warp for each group of
/// moduli.
template <template <class, class> class Warp, class F, class Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS)
    contiguous_pieces(const __grid_constant__ long_job<F> job) {
  const warp_duty duty(job.moduli_count, Warp<F, Method>::moduli);
  if (duty.is_idle() || (job.all_whole != nullptr && *job.all_whole != 0)) return;

  // This warp's stretch of the line.
  const number_line line(job.numbers);
  const uint64_t count = job.numbers.count;
  const uint64_t line_end = line.position(count);
  const uint64_t each = (line_end - line.position(0)) / duty.share.count + 1;
  const uint64_t low = line.position(0) + duty.share.index * each;
  const uint64_t high = low + each;
  if (low >= line_end) return;

  // The lanes look at a number each, and then the warp takes the pieces that they found.
  const Warp<F, Method> warp(job, duty.first_row);
  for (uint64_t first = line.number_at(low); first < count && line.position(first) < high;
       first += 32) {
    const uint64_t own = first + threadIdx.x % 32;
    const bool is_long = own < count && F::at(job.numbers, own).length > job.longest_whole;
    for (uint32_t left = __ballot_sync(~0U, is_long); left != 0; left &= left - 1) {
      const uint64_t i = first + static_cast<uint32_t>(__ffs(static_cast<int>(left)) - 1);
      const uint64_t length = line.start(i + 1) - line.start(i);
      const uint64_t from = line.limbs_before(low, line.position(i), length);
      const uint64_t to = line.limbs_before(high, line.position(i), length);
      if (from < to) warp.add({i, line.start(i), from, to, to - from == length});
    }
  }
}

/// Numbers that are stored limb by limb, and are not empty. For each group of moduli, the grid
/// needs a lane of scalar_warp, or a column of tensor_warp, for each number.
template <template <class, class> class Warp, class F, class Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS)
    interleaved_pieces(const __grid_constant__ long_job<F> job) {
  const warp_duty duty(job.moduli_count, Warp<F, Method>::moduli);
  if (!duty.is_idle()) Warp<F, Method>(job, duty.first_row).add_interleaved(duty.share);
}

}  // namespace warpmod::batch
