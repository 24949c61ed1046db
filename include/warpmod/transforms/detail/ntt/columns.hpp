// The first 1 to 8 levels of a transform that is larger than a tile.
//
// With L levels the transform is a matrix of 2^L rows, and they mix only within its columns. A
// block takes 4096 / 2^L columns. Up to four levels are one round in registers. More are two
// rounds, with 16 columns at a time next to each other in shared memory.
#pragma once

#include <warpmod/transforms/detail/ntt/tile.hpp>

namespace warpmod::detail {

/// Past 2^20 points, an outer pass of 5 to 8 levels leaves transforms of 2^16 or 2^20.
WARPMOD_HD constexpr uint32_t outer_levels(uint32_t levels) noexcept {
  return levels <= 20 ? 0 : levels - (levels <= 24 ? 16 : 20);
}

/// Where a block's values are, from its first column.
struct column_shape {
  int levels;
  int row_length;

  WARPMOD_HD constexpr explicit column_shape(const warpmod_ntt_step& step) noexcept
      : levels(static_cast<int>(step.column_levels)),
        row_length(1 << (step.plan.shape.levels - step.levels_above - step.column_levels)) {}

  [[nodiscard]] WARPMOD_HD constexpr bool has_two_rounds() const noexcept { return levels > 4; }
  [[nodiscard]] WARPMOD_HD constexpr int skipped() const noexcept { return skipped_in(levels); }

  /// Whether more columns follow, and not tiles. Such a pass always has two rounds.
  [[nodiscard]] WARPMOD_HD constexpr bool is_outer() const noexcept {
    return row_length > tile_size;
  }

  /// In the first round, the low bits of k choose the row. Those of skipped stages move along it.
  [[nodiscard]] WARPMOD_HD constexpr int row_part(int k) const noexcept {
    return k & 15 >> skipped();
  }
  [[nodiscard]] WARPMOD_HD constexpr int row_offset(int k) const noexcept {
    const int rows_apart = has_two_rounds() ? 16 : 1;
    return row_part(k) * rows_apart * row_length + (k >> (4 - skipped())) * (256 / rows_apart);
  }

  /// Where thread t starts in each round.
  [[nodiscard]] WARPMOD_HD constexpr int first_offset(int t) const noexcept {
    return has_two_rounds() ? (t >> 4) * row_length + (t & 15) : t;
  }
  [[nodiscard]] WARPMOD_HD constexpr int second_offset(int t) const noexcept {
    return row_offset(t >> 4) + (t & 15);
  }
};

template <class Word>
WARPMOD_HD void set_row_bytes(warpmod_ntt_step& step) noexcept {
  const column_shape shape(step);
  WARPMOD_UNROLL
  for (int k = 0; k < 16; ++k) {
    step.row_bytes[k] = static_cast<uint32_t>(shape.row_offset(k)) * uint32_t{sizeof(Word)};
  }
}

template <class B, class Block>
struct column_transform {
  using word = typename B::word;

  const warpmod_ntt_step& step;
  twiddle_table<B> table;
  uint32_t index;  ///< After an outer pass, which of its parts this transform is.
  shared_tile<word> shared;
  column_shape shape{step};
  B b = table.butterflies();

  /// Both point to the block's first column. It leaves values for tiles, or else plain words.
  WARPMOD_HD void forward(const word* from, word* to) const noexcept {
    constexpr direction way = direction::forward;
    Block::each(tile_threads, [&](int t) {
      const auto group = first_twiddles(way).early();
      sixteen<B> x;
      read_rows<traffic::once>(from, t, x);
      enter(b, x);
      forward_round<true>(b, x, group, shape.skipped());
      shape.has_two_rounds() ? shared.write(t, 256, x) : write_rows<between>(to, t, x);
    });
    if (!shape.has_two_rounds()) return;
    Block::sync();
    Block::each(tile_threads, [&](int t) {
      const auto group = second_twiddles(way, t).early();
      sixteen<B> x;
      shared.read(in_row(t), 16, x);
      forward_round<false>(b, x, group);
      if (shape.is_outer()) leave<B::bounds::most>(b, x);
      dense_tile<word, between>{to}.write(shape.second_offset(t), shape.row_length, x);
    });
  }

  /// From what `forward` leaves, in place.
  WARPMOD_HD void inverse(word* data) const noexcept {
    constexpr direction way = direction::inverse;
    if (shape.has_two_rounds()) {
      Block::each(tile_threads, [&](int t) {
        const auto group = second_twiddles(way, t).early();
        sixteen<B> x;
        dense_tile<word, between>{data}.read(shape.second_offset(t), shape.row_length, x);
        if (shape.is_outer()) enter(b, x);
        inverse_round<false>(b, x, group);
        shared.write(in_row(t), 16, x);
      });
      Block::sync();
    }
    Block::each(tile_threads, [&](int t) {
      const auto group = first_twiddles(way).early();
      sixteen<B> x;
      shape.has_two_rounds() ? shared.read(t, 256, x) : read_rows<between>(data, t, x);
      inverse_round<true>(b, x, group, shape.skipped());
      finish_inverse(b, x, group[0], shape.skipped());
      write_rows<traffic::once>(data, t, x);
    });
  }

 private:
  static constexpr traffic between = traffic::between_blocks;

  // The first round's values.

  template <traffic Kind>
  WARPMOD_HD void read_rows(const word* data, int t, sixteen<B>& x) const noexcept {
    const auto* const first = reinterpret_cast<const char*>(data + shape.first_offset(t));
    WARPMOD_UNROLL
    for (int k = 0; k < 16; ++k) {
      x[k] =
          typename B::value(load<Kind>(reinterpret_cast<const word*>(first + step.row_bytes[k])));
    }
  }

  template <traffic Kind>
  WARPMOD_HD void write_rows(word* data, int t, const sixteen<B>& x) const noexcept {
    auto* const first = reinterpret_cast<char*>(data + shape.first_offset(t));
    WARPMOD_UNROLL
    for (int k = 0; k < 16; ++k) {
      store<Kind, word>(reinterpret_cast<word*>(first + step.row_bytes[k]), x[k]);
    }
  }

  [[nodiscard]] WARPMOD_HD auto first_twiddles(direction way) const noexcept {
    return table.of(way, static_cast<int>(step.levels_above), index);
  }
  [[nodiscard]] WARPMOD_HD auto second_twiddles(direction way, int t) const noexcept {
    const int done = shape.levels - 4;
    const auto part = static_cast<uint32_t>(shape.row_part(t >> 4));
    return table.of(way, static_cast<int>(step.levels_above) + done, (index << done) + part);
  }
};

}  // namespace warpmod::detail
