// Where a tile's values are. Each kind of place moves 16 at a time: `start`, and then every `step`.
#pragma once

#include <warpmod/array.hpp>
#include <warpmod/detail/global_memory.hpp>
#include <warpmod/transforms/detail/ntt/twiddle_table.hpp>

namespace warpmod::detail {

/// A spare word after each 16 lets a warp read by rows or by columns with no bank conflict.
WARPMOD_HD constexpr int padded(int index) noexcept { return index + (index >> 4); }

/// Shared memory with room for Size values. Those past it read as 0.
template <class Word, int Size = tile_size>
struct shared_tile {
  Word* words;

  template <class Value>
  WARPMOD_HD void read(int start, int step, array<Value, 16>& x) const noexcept {
    WARPMOD_UNROLL
    for (int k = 0; k < 16; ++k) {
      x[k] = Value(k * step < Size ? words[padded(start) + padded(k * step)] : Word{0});
    }
  }

  template <class Value>
  WARPMOD_HD void write(int start, int step, const array<Value, 16>& x) const noexcept {
    WARPMOD_UNROLL
    for (int k = 0; k < 16; ++k) {
      if (k * step < Size) words[padded(start) + padded(k * step)] = x[k];
    }
  }
};

/// Global memory. `Word` is const where it is only read.
template <class Word, traffic Kind>
struct dense_tile {
  Word* words;

  template <class Value, class Index>
  WARPMOD_HD void read(Index start, Index step, array<Value, 16>& x) const noexcept {
    const Word* const first = words + start;
    WARPMOD_UNROLL
    for (int k = 0; k < 16; ++k) x[k] = Value(load<Kind>(first + k * step));
  }

  template <class Value, class Index>
  WARPMOD_HD void write(Index start, Index step, const array<Value, 16>& x) const noexcept {
    Word* const first = words + start;
    WARPMOD_UNROLL
    for (int k = 0; k < 16; ++k) store<Kind, Word>(first + k * step, x[k]);
  }
};

/// One prime's part of several polynomials, as a tile. Values past the last read as 0.
template <class Word>
struct gathered_tile {
  Word* words;
  uint64_t gap;  ///< From the end of one transform to the start of the next.
  int levels;
  int count;

  template <class Value>
  WARPMOD_HD void read(int start, int step, array<Value, 16>& x) const noexcept {
    if (is_dense()) return dense_tile<Word, traffic::once>{words}.read(start, step, x);
    WARPMOD_UNROLL
    for (int k = 0; k < 16; ++k) {
      const int i = start + k * step;
      x[k] = Value(i < count ? load<traffic::once>(address(i)) : 0);
    }
  }

  template <class Value>
  WARPMOD_HD void write(int start, int step, const array<Value, 16>& x) const noexcept {
    if (is_dense()) return dense_tile<Word, traffic::once>{words}.write(start, step, x);
    WARPMOD_UNROLL
    for (int k = 0; k < 16; ++k) {
      const int i = start + k * step;
      if (i < count) store<traffic::once, Word>(address(i), x[k]);
    }
  }

  [[nodiscard]] WARPMOD_HD bool is_dense() const noexcept {
    return levels == tile_levels || (count == tile_size && gap == 0);
  }
  [[nodiscard]] WARPMOD_HD Word* address(int i) const noexcept {
    return words + i + static_cast<uint32_t>(i >> levels) * gap;
  }
};

}  // namespace warpmod::detail
