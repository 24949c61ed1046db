// Between bit-reversed and natural order.
#pragma once

#include <warpmod/transforms/detail/ntt/tile_memory.hpp>

namespace warpmod::detail {

/// The low `bits` bits of x, backward. There are from 0 to 31.
WARPMOD_HD uint32_t reverse_bits(uint32_t x, int bits) noexcept {
#ifdef __CUDA_ARCH__
  x = __brev(x);
#else
  x = x >> 16 | x << 16;
  x = (x >> 8 & 0x00ff00ffU) | (x & 0x00ff00ffU) << 8;
  x = (x >> 4 & 0x0f0f0f0fU) | (x & 0x0f0f0f0fU) << 4;
  x = (x >> 2 & 0x33333333U) | (x & 0x33333333U) << 2;
  x = (x >> 1 & 0x55555555U) | (x & 0x55555555U) << 1;
#endif
  return x >> 1 >> (31 - bits);
}

/// A product's factor, as a tile in bit-reversed order whichever order it is stored in.
template <class Word>
struct factor_tile {
  gathered_tile<const Word> stored;
  uint32_t first;  ///< The tile's place in its transform.
  bool is_natural;
  bool squares;  ///< Whether the factor is the tile itself, so that nothing is stored.

  [[nodiscard]] WARPMOD_HD Word operator[](int i) const noexcept {
    if (i >= stored.count) return 0;
    const uint32_t point = (first + static_cast<uint32_t>(i)) & ((1U << stored.levels) - 1);
    if (is_natural) return (stored.address(i) - point)[reverse_bits(point, stored.levels)];
    return load<traffic::once>(stored.address(i));
  }
};

/// Swaps a point with its mirror image, unless that is the earlier one. `from` may be `to`.
template <class From, class To>
WARPMOD_HD void reverse_point(const From& from, To&& to, int levels, uint32_t point) noexcept {
  const uint32_t other = reverse_bits(point, levels);
  if (other < point) return;
  const auto first = from[point];
  to[point] = from[other];
  to[other] = first;
}

inline constexpr int square_levels = 10;
inline constexpr int square_size = 1 << square_levels;

/// Reverses square `middle` of a transform of at least 2^10 points: the 32 by 32 points whose
/// indices have those bits between their top and bottom five. They trade places with the square
/// whose middle is reversed, so the lower of the two does both. Shared memory turns rows into
/// columns.
template <class Block, class Word>
WARPMOD_HD void reverse_square(const Word* from, Word* to, int levels, uint32_t middle,
                               Word (&squares)[2][32][33]) noexcept {
  const uint32_t middles[] = {middle, reverse_bits(middle, levels - square_levels)};
  if (middles[1] < middle) return;
  const uint32_t squares_to_do = middles[1] == middle ? 1 : 2;
  const int row_shift = levels - 5;
  Block::each(256, [&](int t) {
    const auto column = static_cast<uint32_t>(t % 32);
    WARPMOD_UNROLL
    for (uint32_t i = 0; i < 8; ++i) {
      const uint32_t row = i % 4 * 8 + static_cast<uint32_t>(t / 32);
      if (i / 4 == squares_to_do) break;
      squares[i / 4][reverse_bits(column, 5)][reverse_bits(row, 5)] =
          from[(row << row_shift) + middles[i / 4] * 32 + column];
    }
  });
  Block::sync();
  Block::each(256, [&](int t) {
    const auto column = static_cast<uint32_t>(t % 32);
    WARPMOD_UNROLL
    for (uint32_t i = 0; i < 8; ++i) {
      const uint32_t row = i % 4 * 8 + static_cast<uint32_t>(t / 32);
      if (i / 4 == squares_to_do) break;
      to[(row << row_shift) + middles[1 - i / 4] * 32 + column] = squares[i / 4][row][column];
    }
  });
}

}  // namespace warpmod::detail
