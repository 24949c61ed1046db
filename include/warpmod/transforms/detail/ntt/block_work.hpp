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

  [[nodiscard]] WARPMOD_HD bool squares() const noexcept { return step.call.factor == nullptr; }

  [[nodiscard]] WARPMOD_HD factor_tile<Word> factor() const noexcept {
    const Word* const words =
        squares() ? input() : static_cast<const Word*>(step.call.factor) + start;
    return {gathered(words + tile_start()), tile_start(), step.plan.shape.is_natural != 0};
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

template <class B, unsigned Work, class Block>
WARPMOD_HD void do_whole(const warpmod_ntt_step& step, uint32_t block,
                         typename B::word* shared) noexcept {
  const block_share<typename B::word> share(step, block);
  const tile_transform<B, Block, true> tile{share.template table<B>(), 0, {shared}};
  const auto from = share.gathered(share.input());
  const auto to = share.gathered(share.output());
  if constexpr (Work == WARPMOD_NTT_FORWARD) tile.forward(from, to);
  if constexpr (Work == WARPMOD_NTT_INVERSE) tile.inverse(from, to);
  if constexpr (Work == WARPMOD_NTT_PRODUCT)
    tile.product(from, share.factor(), share.squares(), to);
}

/// A product has only its forward columns here. Those of its way back are an inverse's.
template <class B, unsigned Work, class Block>
WARPMOD_HD void do_columns(const warpmod_ntt_step& step, uint32_t block,
                           typename B::word* shared) noexcept {
  const block_share<typename B::word> share(step, block);
  const column_transform<B, Block> columns{
      step, share.template table<B>(), share.inner_transform(), {shared}};
  if constexpr (Work == WARPMOD_NTT_INVERSE) {
    columns.inverse(share.output() + share.column_start());
  } else {
    columns.forward(share.input() + share.column_start(), share.output() + share.column_start());
  }
}

template <class B, unsigned Work, class Block>
WARPMOD_HD void do_tile(const warpmod_ntt_step& step, uint32_t block,
                        typename B::word* shared) noexcept {
  using word = typename B::word;
  const block_share<word> share(step, block);
  const tile_transform<B, Block, false> tile{share.template table<B>(), share.part, {shared}};
  const dense_tile<const word, traffic::once> input{share.input() + share.tile_start()};
  const dense_tile<word, traffic::between_blocks> middle{share.output() + share.tile_start()};
  const dense_tile<word, traffic::once> output{middle.words};
  if constexpr (Work == WARPMOD_NTT_FORWARD) tile.forward(middle, output);
  if constexpr (Work == WARPMOD_NTT_INVERSE) tile.inverse(input, middle);
  if constexpr (Work == WARPMOD_NTT_PRODUCT) {
    tile.product(middle, share.factor(), share.squares(), middle);
  }
}

/// The halves of a split transform. The second needs all of the first's blocks of that transform.
template <class B, unsigned Work, class Block, bool IsFirst>
WARPMOD_HD void do_half(const warpmod_ntt_step& step, uint32_t block,
                        typename B::word* shared) noexcept {
  if constexpr (IsFirst == (Work == WARPMOD_NTT_INVERSE)) {
    if (step.does_tiles) do_tile<B, Work, Block>(step, block, shared);
  } else {
    if (step.does_columns) do_columns<B, Work, Block>(step, block, shared);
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
