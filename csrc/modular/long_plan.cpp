// How a GPU's threads share a batch of long numbers.
//
// One launch takes the numbers that are short enough, each whole. Another cuts the rest into
// pieces. Only the device can read offsets, so with them both are enqueued, and the second may find
// no work.
#include <algorithm>

#include "modular/long.hpp"

namespace warpmod::batch {
namespace {

constexpr uint64_t block_warps = WARPMOD_BLOCK_THREADS / 32;
/// The bytes that a thread loads at once.
constexpr uint64_t thread_bytes = 64;
/// The most that a thread takes of a whole number while its neighbours may have far less.
constexpr uint64_t patience_bytes = 8 * thread_bytes;
/// The bytes times the moduli that cost as much as one step of the tensor cores.
constexpr uint64_t most_scalar_bytes = 1024;
/// A shorter piece would not repay its warp's set-up.
constexpr uint64_t least_piece_bytes = 8 << 10;
constexpr uint64_t no_limit = ~uint64_t{0};

uint64_t groups_of(uint64_t count, uint64_t size) { return (count + size - 1) / size; }

struct grid {
  warpmod_long_kernel kernel;
  uint64_t blocks;
};

struct long_plan {
  const warpmod_numbers& numbers;
  uint64_t moduli;
  bool is_per_row;
  uint64_t resident;

  bool has_offsets = numbers.offsets != nullptr;
  bool is_interleaved = numbers.limb_step != 1;
  uint64_t count = numbers.count;
  uint64_t limb_bytes = numbers.limb == WARPMOD_U32 ? 4 : 8;
  uint64_t bytes = (has_offsets ? 1 : count) * numbers.length * limb_bytes;
  uint64_t average = bytes / count;
  /// Neighbouring limbs go to neighbouring threads, as long as each gets a full load.
  uint32_t sharers =
      is_interleaved
          ? 1
          : 1U << detail::bit_width(std::clamp<uint64_t>(average / thread_bytes, 1, 32) / 2);

  /// Whether the tensor cores are faster on numbers of this size. They take 256 bytes and many
  /// moduli at a time, however few there are.
  [[nodiscard]] bool suits_tensor_cores(uint64_t number_bytes) const {
    return moduli * std::clamp<uint64_t>(number_bytes, 32, 256) > most_scalar_bytes;
  }

  /// A longer number would keep its neighbours waiting, or leave much of the device idle.
  [[nodiscard]] uint64_t longest_whole_bytes() const {
    const auto [kernel, blocks] = for_whole_numbers();
    const bool is_tensor = kernel == WARPMOD_BY_MANY_MODULI;
    const bool is_busy =
        is_tensor ? blocks >= resident / 8 && count >= block_moduli / 2 : blocks >= resident / 4;
    if (is_interleaved) return is_busy ? no_limit : patience_bytes;
    if (is_tensor) {
      // Tiles beat pieces on long numbers only if their blocks are full of moduli.
      const uint64_t most = is_busy && moduli > block_moduli / 2 ? no_limit : least_piece_bytes / 2;
      return std::clamp(2 * average, patience_bytes, most);
    }
    if (sharers < 32) return patience_bytes * sharers;
    return std::max(bytes / (4 * resident * block_warps), 2 * least_piece_bytes);
  }

  [[nodiscard]] grid for_whole_numbers() const {
    if (suits_tensor_cores(average)) {
      // A block prepares its moduli once, and the device holds a quarter of the usual number.
      const uint64_t groups = groups_of(moduli, block_moduli);
      const uint64_t slices =
          std::clamp<uint64_t>(resident / 4 / groups, 1, groups_of(count, block_moduli));
      return {WARPMOD_BY_MANY_MODULI, groups * slices};
    }
    const uint64_t blocks = groups_of(count * sharers, WARPMOD_BLOCK_THREADS);
    if (!is_per_row) return {WARPMOD_BY_ONE_MODULUS, blocks};
    return {WARPMOD_BY_FEW_MODULI, moduli * std::min(blocks, groups_of(3 * resident / 2, moduli))};
  }

  /// Each group of moduli has a warp for each share of the limbs.
  [[nodiscard]] grid for_pieces() const {
    const bool is_tensor = suits_tensor_cores(no_limit);
    const uint64_t groups = groups_of(moduli, is_tensor ? warp_moduli : 1);
    // These kernels have many registers, so this fills the device. More warps even out the
    // stretches that have no long numbers, or an interleaved number's count of pieces.
    const uint64_t filling = resident * block_warps / (is_tensor ? 8 : 4);
    const uint64_t warps = has_offsets || is_interleaved ? 3 * filling : filling;
    // Reading a number's offsets costs about as much as 32 bytes of limbs.
    const uint64_t useful = (bytes + 32 * count) / least_piece_bytes;
    const uint64_t least = is_interleaved ? groups_of(count, is_tensor ? 8 : 32) : 1;
    const uint64_t blocks =
        groups_of(groups * std::max(std::min(useful, warps / groups), least), block_warps);
    if (is_interleaved)
      return {is_tensor ? WARPMOD_INTERLEAVED_TENSOR : WARPMOD_INTERLEAVED_SCALAR, blocks};
    return {is_tensor ? WARPMOD_CONTIGUOUS_TENSOR : WARPMOD_CONTIGUOUS_SCALAR, blocks};
  }
};

template <class Job>
void plan_long(Job job, uint64_t resident_blocks, warpmod_sink<Job> sink) {
  const long_plan plan{job.numbers, job.moduli_count, job.moduli != nullptr, resident_blocks};
  const auto push = [&](grid one) {
    sink({one.kernel, WARPMOD_BLOCK_THREADS, one.blocks, 0, job});
  };
  job.longest_whole = plan.longest_whole_bytes() / plan.limb_bytes;
  job.lanes = plan.is_interleaved ? 0 : plan.sharers;
  if (!plan.is_per_row)
    job.spaced = detail::make_long_modulus(job.modulus.base, static_cast<int>(plan.sharers));

  // Pieces add to remainders that start at 0. The whole numbers' kernel leaves them so.
  const bool may_cut = job.numbers.length > job.longest_whole;
  if (may_cut && !plan.has_offsets) {
    sink.clear(sink.context, job.numbers.remainders,
               plan.count * plan.moduli * sizeof job.modulus.base.modulus);
  } else {
    push(plan.for_whole_numbers());
  }
  if (may_cut) push(plan.for_pieces());
}

}  // namespace
}  // namespace warpmod::batch

void warpmod_long32_launches(const warpmod_long_job<warpmod_long_modulus32>* job,
                             uint64_t resident_blocks,
                             warpmod_sink<warpmod_long_job<warpmod_long_modulus32>> sink) {
  warpmod::batch::plan_long(*job, resident_blocks, sink);
}

void warpmod_long64_launches(const warpmod_long_job<warpmod_long_modulus64>* job,
                             uint64_t resident_blocks,
                             warpmod_sink<warpmod_long_job<warpmod_long_modulus64>> sink) {
  warpmod::batch::plan_long(*job, resident_blocks, sink);
}
