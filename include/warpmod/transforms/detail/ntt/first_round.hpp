// Where a CPU finds the values of a transform's first round.
#pragma once

#include <warpmod/transforms/detail/ntt/schedule.hpp>

namespace warpmod::detail {

/// The first round sees the data as rows, and takes 16 values at a time. The low bits of a value's
/// number choose its row, and the bits of skipped stages its column.
struct first_round_places {
  /// `width` neighbouring words count as one value, as in a vector.
  first_round_places(int levels, uint32_t width) noexcept {
    const int row_bits = 4 - skipped_in(levels);
    row_length = 1U << (levels - row_bits);
    columns_taken = width << skipped_in(levels);
    for (uint32_t k = 0; k < 16; ++k)
      offsets[k] = k % (1U << row_bits) * row_length + (k >> row_bits) * width;
  }

  uint32_t row_length;
  uint32_t columns_taken;  ///< By each 16 values.
  uint32_t offsets[16];    ///< Of each value, from the first.
};

}  // namespace warpmod::detail
