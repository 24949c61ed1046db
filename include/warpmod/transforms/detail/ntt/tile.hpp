// The last 12 levels of a transform, or all of a smaller one: three rounds in shared memory.
//
// Thread t holds 16 values in each. They are 256 apart in the first round, 16 apart in the second
// and next to each other in the third. After the first round, a warp keeps to its own 512 values.
#pragma once

#include <warpmod/transforms/detail/ntt/round.hpp>
#include <warpmod/transforms/detail/ntt/tile_memory.hpp>

namespace warpmod::detail {

inline constexpr int tile_threads = tile_size / 16;

/// Where thread t starts, if its values are 16 apart, or 32 apart in its warp's 512.
WARPMOD_HD constexpr int in_row(int t) noexcept { return (t >> 4) * 256 + (t & 15); }
WARPMOD_HD constexpr int in_warp(int t) noexcept { return (t >> 5) * 512 + (t & 31); }

/// A Block has `each(count, work)`, which calls `work(t)` for each t < count, `sync()` and
/// `sync_warp()`. With IsWhole the tile holds whole transforms, from plain words to plain words.
/// Otherwise it is part `index` of a larger one, whose columns hold values.
template <class B, class Block, bool IsWhole, int Size = tile_size>
struct tile_transform {
  using word = typename B::word;

  twiddle_table<B> table;
  uint32_t index;
  shared_tile<word, Size> shared;
  B b = table.butterflies();

  template <class From, class To>
  WARPMOD_HD void forward(const From& from, const To& to) const noexcept {
    forward_rounds(from);
    store_values(to);
  }

  template <class From, class To>
  WARPMOD_HD void inverse(const From& from, const To& to) const noexcept {
    load_values(from);
    inverse_rounds(to);
  }

  /// As `inverse`, after a product with `factor()` if `multiplies`.
  template <class From, class Factor, class To>
  WARPMOD_HD void inverse(const From& from, bool multiplies, Factor factor,
                          const To& to) const noexcept {
    load_values(from);
    if (multiplies) multiply(factor());
    inverse_rounds(to);
  }

  /// Forward, times `factor()`, and back.
  template <class From, class Factor, class To>
  WARPMOD_HD void product(const From& from, Factor factor, const To& to) const noexcept {
    forward_rounds(from);
    multiply(factor());
    inverse_rounds(to);
  }

 private:
  /// The threads that have values, where a thread's are `step` apart.
  WARPMOD_HD static constexpr int threads_for(int step) noexcept {
    return greater(Size / 16, lesser(step, Size));
  }

  /// Where round 0, 1 or 2 starts.
  [[nodiscard]] WARPMOD_HD int level(int round) const noexcept {
    const int start = table.layout.shape.levels - tile_levels + 4 * round;
    return IsWhole ? start : greater(start, 1);  // No change, but the compiler learns of it.
  }
  [[nodiscard]] WARPMOD_HD int skipped(int round) const noexcept {
    return IsWhole ? skipped_at(level(round)) : 0;
  }

  [[nodiscard]] WARPMOD_HD auto twiddles(direction way, int round, int part) const noexcept {
    const uint32_t block = (index << 4 * round) + static_cast<uint32_t>(part);
    if (round == 2 && !IsWhole) return table.of_last_round(way, block);
    return table.of(way, level(round), block);
  }

  [[nodiscard]] WARPMOD_HD bool is_twisted() const noexcept {
    return !IsWhole && table.is_twisted();
  }

  template <class From>
  WARPMOD_HD void load_values(const From& from) const noexcept {
    Block::each(threads_for(32), [&](int t) {
      sixteen<B> x;
      from.read(in_warp(t), 32, x);
      enter(b, x);
      shared.write(in_warp(t), 32, x);
    });
  }

  template <class To>
  WARPMOD_HD void store_values(const To& to) const noexcept {
    Block::each(threads_for(32), [&](int t) {
      sixteen<B> x;
      shared.read(in_warp(t), 32, x);
      leave<B::bounds::most>(b, x);
      to.write(in_warp(t), 32, x);
    });
  }

  /// A loop, since a product of two values is long, and each kernel would have 16 copies of it.
  template <class Factor>
  WARPMOD_HD void multiply(const Factor& factor) const noexcept {
    constexpr int in_flight = 4;
    Block::each(threads_for(32), [&](int t) {
      WARPMOD_NO_UNROLL
      for (int first = in_warp(t); first < in_warp(t) + 16 * 32; first += in_flight * 32) {
        word y[in_flight]{};
        WARPMOD_UNROLL
        for (int k = 0; k < in_flight; ++k) {
          if (!factor.squares) y[k] = factor[first + 32 * k];
        }
        WARPMOD_UNROLL
        for (int k = 0; k < in_flight; ++k) {
          word& stored = shared.words[padded(first) + padded(32 * k)];
          const typename B::value x(stored);
          if (factor.squares) y[k] = b.to(x);
          stored = b.mul(x, y[k] < b.modulus() ? b.assume_reduced(y[k]) : b.from(y[k]));
        }
      }
    });
  }

  template <class From>
  WARPMOD_HD void forward_rounds(const From& from) const noexcept {
    constexpr direction way = direction::forward;
    Block::each(threads_for(256), [&](int t) {
      const auto group = twiddles(way, 0, 0).early();
      sixteen<B> x;
      from.read(t, 256, x);
      if (IsWhole) enter(b, x);
      forward_round<IsWhole>(b, x, group, skipped(0));
      shared.write(t, 256, x);
    });
    Block::sync();
    Block::each(threads_for(16), [&](int t) {
      const auto group = twiddles(way, 1, t >> 4).early();
      sixteen<B> x;
      shared.read(in_row(t), 16, x);
      forward_round<false>(b, x, group, skipped(1));
      shared.write(in_row(t), 16, x);
    });
    Block::sync_warp();
    Block::each(threads_for(1), [&](int t) {
      const auto group = twiddles(way, 2, t).early();
      sixteen<B> x;
      shared.read(16 * t, 1, x);
      if (is_twisted()) twist(b, x, table.twist(way, index));
      forward_round<false>(b, x, group, skipped(2));
      shared.write(16 * t, 1, x);
    });
    Block::sync_warp();
  }

  template <class To>
  WARPMOD_HD void inverse_rounds(const To& to) const noexcept {
    constexpr direction way = direction::inverse;
    Block::sync_warp();
    Block::each(threads_for(1), [&](int t) {
      const auto group = twiddles(way, 2, t).early();
      sixteen<B> x;
      shared.read(16 * t, 1, x);
      inverse_round<false>(b, x, group, skipped(2));
      if (is_twisted()) twist(b, x, table.twist(way, index));
      shared.write(16 * t, 1, x);
    });
    Block::sync_warp();
    Block::each(threads_for(16), [&](int t) {
      const auto group = twiddles(way, 1, t >> 4).early();
      sixteen<B> x;
      shared.read(in_row(t), 16, x);
      inverse_round<false>(b, x, group, skipped(1));
      shared.write(in_row(t), 16, x);
    });
    Block::sync();
    Block::each(threads_for(256), [&](int t) {
      const auto group = twiddles(way, 0, 0).early();
      sixteen<B> x;
      shared.read(t, 256, x);
      inverse_round<IsWhole>(b, x, group, skipped(0));
      if constexpr (IsWhole) finish_inverse(b, x, group[0], skipped(0));
      to.write(t, 256, x);
    });
  }
};

}  // namespace warpmod::detail
