// What each block of a launch does. A prime's transforms are neighbours in the grid, so that they
// find its twiddles in cache.
#pragma once

#include <warpmod/division/detail/unsigned_division.hpp>
#include <warpmod/method.hpp>
#include <warpmod/transforms/detail/ntt/columns.hpp>
#include <warpmod/transforms/detail/ntt/reversal.hpp>

namespace warpmod::detail {

/// The share of a step that one block has, where blocks take 2^BlockLevels values each: part of one
/// transform, or the transforms of several polynomials modulo one prime.
template <class Word, int BlockLevels = tile_levels>
struct block_share {
  const warpmod_ntt_step& step;
  int levels;
  uint32_t part;  ///< Of its transform.
  uint32_t prime;
  uint64_t start;  ///< Of its first transform, in the arrays.
  int count;       ///< Values.

  WARPMOD_HD block_share(const warpmod_ntt_step& whole, uint32_t block) noexcept
      : step(whole), levels(whole.plan.shape.levels) {
    const int spread = greater(levels - BlockLevels, 0);
    const int packed = greater(BlockLevels - levels, 0);
    const auto polynomials = static_cast<uint32_t>(step.call.polynomials);
    const auto place = divide_unsigned(block >> spread, step.per_prime, integer);
    const uint32_t polynomial = place.second << packed;
    part = block & ((1U << spread) - 1);
    prime = place.first;
    start = polynomial * step.stride + (uint64_t{prime} << levels);
    count = static_cast<int>(lesser(polynomials - polynomial, 1U << packed)) << (levels - spread);
  }

  [[nodiscard]] WARPMOD_HD const Word* input() const noexcept {
    return static_cast<const Word*>(step.call.input) + start;
  }
  [[nodiscard]] WARPMOD_HD Word* output() const noexcept {
    return static_cast<Word*>(step.call.output) + start;
  }

  template <class B>
  [[nodiscard]] WARPMOD_HD twiddle_table<B> table() const noexcept {
    return {static_cast<const char*>(step.plan.tables) + prime * step.table_bytes,
            {step.plan.shape}};
  }

  template <class Stored>
  [[nodiscard]] WARPMOD_HD gathered_tile<Stored> gathered(Stored* words) const noexcept {
    return {words, step.stride - (uint64_t{1} << levels), levels, count};
  }

  [[nodiscard]] WARPMOD_HD factor_tile<Word> factor() const noexcept {
    const bool squares = step.call.factor == nullptr;
    const Word* const words =
        squares ? input() : static_cast<const Word*>(step.call.factor) + start;
    return {gathered(words + tile_start()), tile_start(), step.plan.shape.is_natural != 0, squares};
  }

  [[nodiscard]] WARPMOD_HD uint32_t tile_start() const noexcept { return part << tile_levels; }

  /// After an outer pass, each inner transform has this many bits of `part`.
  [[nodiscard]] WARPMOD_HD int inner_bits() const noexcept {
    return levels - static_cast<int>(step.levels_above) - tile_levels;
  }
  [[nodiscard]] WARPMOD_HD uint32_t inner_transform() const noexcept {
    return part >> inner_bits();
  }
  [[nodiscard]] WARPMOD_HD uint32_t column_start() const noexcept {
    const uint32_t first_part = inner_transform() << inner_bits();
    return (first_part << tile_levels) +
           ((part - first_part) << (tile_levels - step.column_levels));
  }
};

/// Whether a product that fits a tile has a kernel of its own. Only butterflies that are fast
/// enough to wait on memory gain by it. Any other product is a forward transform and then an
/// inverse.
template <class B>
inline constexpr bool fuses_products =
    is_narrow<typename B::word> || !is_integer<typename B::value>;

template <class B, class Block>
WARPMOD_HD void do_whole(const warpmod_ntt_step& step, uint32_t block,
                         typename B::word* shared) noexcept {
  const block_share<typename B::word> share(step, block);
  const tile_transform<B, Block, true> tile{share.template table<B>(), 0, {shared}};
  const auto from = share.gathered(share.input());
  const auto to = share.gathered(share.output());
  const auto factor = [&] { return share.factor(); };
  if (step.call.work == WARPMOD_NTT_FORWARD) return tile.forward(from, to);
  if (step.call.work == WARPMOD_NTT_INVERSE) return tile.inverse(from, step.multiplies, factor, to);
  if constexpr (fuses_products<B>) tile.product(from, factor, to);
}

template <class B, class Block, direction Way>
WARPMOD_HD void do_columns(const warpmod_ntt_step& step, uint32_t block,
                           typename B::word* shared) noexcept {
  const block_share<typename B::word> share(step, block);
  const column_transform<B, Block> columns{
      step, share.template table<B>(), share.inner_transform(), {shared}};
  if constexpr (Way == direction::inverse) {
    columns.inverse(share.output() + share.column_start());
  } else {
    columns.forward(share.input() + share.column_start(), share.output() + share.column_start());
  }
}

template <class B, class Block>
WARPMOD_HD void do_tile(const warpmod_ntt_step& step, uint32_t block,
                        typename B::word* shared) noexcept {
  using word = typename B::word;
  const block_share<word> share(step, block);
  const tile_transform<B, Block, false> tile{share.template table<B>(), share.part, {shared}};
  const dense_tile<const word, traffic::once> input{share.input() + share.tile_start()};
  const dense_tile<word, traffic::between_blocks> middle{share.output() + share.tile_start()};
  const dense_tile<word, traffic::once> output{middle.words};
  if (step.call.work == WARPMOD_NTT_FORWARD) return tile.forward(middle, output);
  tile.inverse(input, step.multiplies, [&] { return share.factor(); }, middle);
}

/// Between a block's two halves: waits until the earlier transform's first half is done, and tells
/// that this block's share of its own is. A Block has the three operations on a counter.
///
/// Counter 1 + i goes up as each block ends the first half of transform i, and again as each starts
/// the second. The last of those steps makes it 0, ready for the next launch.
template <class Block>
WARPMOD_HD void hand_over(const warpmod_ntt_step& step, uint32_t block) noexcept {
  if (step.counters == nullptr) return;
  const uint32_t bits = step.column_levels;  // A transform has a block for each of its rows.
  uint32_t* const own = step.counters + 1 + (block >> bits);
  uint32_t* const earlier = own - (step.lag >> bits);
  const uint32_t last = (2U << bits) - 1;
  if (Block::is_first_thread() && block >= step.lag) {
    Block::wait_for(earlier, 1U << bits);
    Block::count_up(earlier, last);
  }
  Block::sync();
  if (Block::is_first_thread() && block < step.tiles) Block::announce(own, last);
}

/// A split transform has two halves: columns and then tiles, or for an inverse the other way round.
/// The second needs all of the first's blocks of that transform.
///
/// With counters, a block does the first half of one transform and then the second half of an
/// earlier one, whose values are still in L2. So the data makes one trip through memory, not two.
template <class B, class Block>
WARPMOD_HD void do_split(const warpmod_ntt_step& step, uint32_t block,
                         typename B::word* shared) noexcept {
  const bool has_first = block < step.tiles;
  const bool has_second = block >= step.lag;
  const bool is_inverse = step.call.work == WARPMOD_NTT_INVERSE;
  if (!is_inverse) {
    if (step.does_columns && has_first)
      do_columns<B, Block, direction::forward>(step, block, shared);
    hand_over<Block>(step, block);
  }
  if (step.does_tiles && (is_inverse ? has_first : has_second))
    do_tile<B, Block>(step, is_inverse ? block : block - step.lag, shared);
  if (is_inverse) {
    hand_over<Block>(step, block);
    if (step.does_columns && has_second)
      do_columns<B, Block, direction::inverse>(step, block - step.lag, shared);
  }
}

template <class Word, class Block>
WARPMOD_HD void do_reversal(const warpmod_ntt_step& step, uint32_t block,
                            Word (&squares)[2][32][33]) noexcept {
  const block_share<Word, square_levels> share(step, block);
  if (share.levels >= square_levels) {
    return reverse_square<Block>(share.input(), share.output(), share.levels, share.part, squares);
  }
  Block::each(tile_threads, [&](int t) {
    for (int i = t; i < share.count; i += tile_threads) {
      const uint64_t start = static_cast<uint32_t>(i >> share.levels) * step.stride;
      const auto point = static_cast<uint32_t>(i & ((1 << share.levels) - 1));
      reverse_point(share.input() + start, share.output() + start, share.levels, point);
    }
  });
}

}  // namespace warpmod::detail
