// Where the bytes and the sums of a panel are, and the steps before and after the byte products.
//
// A line is a row of a, or a column of b. Planes hold each line's bytes together, 64 at a time.
#pragma once

#include <warpmod/array.hpp>
#include <warpmod/matrices/detail/byte_scheme.hpp>

namespace warpmod::detail {

inline constexpr uint32_t tile_lines = 128;
inline constexpr uint32_t step_terms = 64;
inline constexpr uint32_t step_bytes = tile_lines * step_terms;
inline constexpr uint32_t slice_steps = slice_terms / step_terms;

/// The threads in a block of each kernel but the byte products'.
inline constexpr uint32_t matmul_threads = 256;
inline constexpr uint32_t product_threads = 128;
/// What one of those threads splits, and what it joins.
inline constexpr uint32_t split_terms = 16;
inline constexpr uint32_t joined_columns = 4;

WARPMOD_HD constexpr uint64_t pieces_in(uint64_t length, uint64_t piece) noexcept {
  return (length + piece - 1) / piece;
}

template <class T, int N>
struct alignas(sizeof(T) * N) vector_of : array<T, N> {};

/// Memory that was given as bytes. A device reads or writes a vector in one access.
template <class Vector>
WARPMOD_HD Vector read_vector(const void* from) noexcept {
  Vector values;
  if (on_host) memcpy(&values, from, sizeof values);
  return on_host ? values : *static_cast<const Vector*>(from);
}
template <class Vector>
WARPMOD_HD void write_vector(void* to, Vector values) noexcept {
  if (on_host) memcpy(to, &values, sizeof values);
  if (!on_host) *static_cast<Vector*>(to) = values;
}

/// The shape of a step's panel, in tiles, steps and slices.
struct panel_shape {
  const warpmod_matmul_step& step;

  [[nodiscard]] WARPMOD_HD uint64_t lines(uint32_t side) const noexcept {
    return side == 0 ? step.panel.rows : step.panel.columns;
  }
  [[nodiscard]] WARPMOD_HD uint32_t tiles(uint32_t side) const noexcept {
    return low_half(pieces_in(lines(side), tile_lines));
  }
  [[nodiscard]] WARPMOD_HD uint32_t steps() const noexcept {
    return low_half(pieces_in(step.panel.inner, step_terms));
  }
  [[nodiscard]] WARPMOD_HD uint32_t slices() const noexcept {
    return (steps() + slice_steps - 1) / slice_steps;
  }

  /// Sums are [slice][product][row][column], in whole tiles. A layer is one product of one slice.
  [[nodiscard]] WARPMOD_HD uint32_t sum_row_bytes() const noexcept {
    return tiles(1) * tile_lines * step.scheme.sum_bytes;
  }
  [[nodiscard]] WARPMOD_HD uint32_t layer_bytes() const noexcept {
    return tiles(0) * tile_lines * sum_row_bytes();
  }
  [[nodiscard]] WARPMOD_HD uint8_t* sum_at(uint32_t layer, uint32_t row,
                                           uint32_t column) const noexcept {
    return static_cast<uint8_t*>(step.scratch) +
           (layer * layer_bytes() + row * sum_row_bytes() + column * step.scheme.sum_bytes);
  }
};

/// What a block of WARPMOD_MULTIPLY_BYTES does: one tile of one layer.
struct byte_tile {
  uint32_t product;
  uint32_t steps;
  const uint8_t* planes[2];  ///< The first step of each side. The others follow it.
  uint32_t first_lines[2];
  uint8_t* sums;

  WARPMOD_HD byte_tile(const warpmod_matmul_step& step, uint32_t block) noexcept {
    const panel_shape shape{step};
    const uint32_t tiles[] = {block / shape.tiles(1) % shape.tiles(0), block % shape.tiles(1)};
    const uint32_t layer = block / shape.tiles(1) / shape.tiles(0);
    const uint32_t first_step = layer / step.scheme.products * slice_steps;
    product = layer % step.scheme.products;
    steps = lesser(shape.steps() - first_step, uint32_t{slice_steps});
    WARPMOD_UNROLL
    for (uint32_t side = 0; side < 2; ++side) {
      const warpmod_planes& all = step.planes[side];
      planes[side] = all.data + plane_for(step.scheme, product, side) * all.plane_bytes +
                     tiles[side] * all.tile_bytes + first_step * step_bytes;
      first_lines[side] = tiles[side] * tile_lines;
    }
    sums = shape.sum_at(layer, first_lines[0], first_lines[1]);
  }
};

/// One thread of WARPMOD_SPLIT_WORDS: 16 words of a line, to 16 bytes of each plane. Past the
/// matrix's edges it writes zeros. If there is a `scratch`, that gets the reduced words, with no
/// gaps.
template <class T>
WARPMOD_HD void split_words(const warpmod_matmul_step& step, uint32_t block,
                            uint32_t thread) noexcept {
  constexpr uint32_t quarters = step_terms / split_terms;
  constexpr uint32_t blocks_per_step = step_bytes / split_terms / matmul_threads;
  const panel_shape shape{step};
  const uint32_t tile = block / blocks_per_step / shape.steps();
  const uint32_t own_step = block / blocks_per_step % shape.steps();
  const uint32_t place = block % blocks_per_step * matmul_threads + thread;
  const uint64_t line = uint64_t{tile} * tile_lines + place / quarters;
  // The terms of a sum may be in any order. A GPU's lanes read neighbouring ones.
  constexpr uint32_t apart = on_host ? 1 : quarters;
  const uint64_t first =
      uint64_t{own_step} * step_terms + place % quarters * (on_host ? split_terms : 1);
  const uint64_t left = line < shape.lines(step.side) ? step.panel.inner : 0;
  if (step.scheme.planes == 0 && first >= left) return;

  const bool is_left = step.side == 0;
  const warpmod_matrix& factor = step.panel.factors[step.side];
  const T* const words = static_cast<const T*>(factor.words);
  const uint64_t start = is_left ? line * factor.leading + first : first * factor.leading + line;
  const uint64_t stride = apart * (is_left ? 1 : factor.leading);
  T x[split_terms];
  WARPMOD_UNROLL
  for (uint32_t i = 0; i < split_terms; ++i)
    x[i] = first + i * apart < left ? words[start + i * stride] : T{0};
  WARPMOD_UNROLL
  for (T& word : x) {
    if (word >= step.modulus.modulus) word = static_cast<T>(reduce(word, step.modulus, integer));
  }

  if (step.scratch != nullptr) {
    WARPMOD_UNROLL
    for (uint32_t i = 0; i < split_terms; ++i) {
      const uint64_t term = first + i * apart;
      const uint64_t index = is_left ? line * left + term : term * step.panel.columns + line;
      if (term < left) static_cast<T*>(step.scratch)[index] = x[i];
    }
  }
  const warpmod_planes& planes = step.planes[step.side];
  const uint64_t offset =
      tile * planes.tile_bytes + uint64_t{own_step} * step_bytes + place * split_terms;
  WARPMOD_NO_UNROLL
  for (uint32_t plane = 0; plane < step.scheme.planes; ++plane) {
    vector_of<uint8_t, split_terms> bytes;
    for (uint32_t i = 0; i < split_terms; ++i)
      bytes[i] = static_cast<uint8_t>(byte_of(x[i], step.scheme.constants[plane]));
    write_vector(planes.data + plane * planes.plane_bytes + offset, bytes);
  }
}

/// One thread of WARPMOD_JOIN_SUMS: four neighbouring entries of c. Sum is the type of the sums.
template <class T, class Sum>
WARPMOD_HD void join_sums(const warpmod_matmul_step& step, uint32_t thread) noexcept {
  const panel_shape shape{step};
  const auto columns = static_cast<uint32_t>(step.panel.columns);
  const uint32_t per_row = (columns + joined_columns - 1) / joined_columns;
  const uint32_t row = thread / per_row;
  const uint32_t first = thread % per_row * joined_columns;
  if (row >= step.panel.rows) return;
  T* const c = static_cast<T*>(step.panel.c) + row * step.panel.c_leading + first;

  joined_sum<T> entries[joined_columns];
  WARPMOD_UNROLL
  for (uint32_t i = 0; i < joined_columns; ++i)
    entries[i] = joined_sum<T>(step.adds && first + i < columns ? c[i] : T{0});
  const uint8_t* at = shape.sum_at(0, row, first);
  WARPMOD_NO_UNROLL
  for (uint32_t slice = 0; slice < shape.slices(); ++slice) {
    constexpr uint32_t together =
        on_host ? 1 : 6;  // A GPU's loads go out before the first is used.
    WARPMOD_NO_UNROLL
    for (uint32_t done = 0; done < step.scheme.products; done += together) {
      const uint32_t count = lesser(step.scheme.products - done, together);
      using packed = choose_t<sizeof(Sum) == 1, uint32_t, uint64_t>;
      packed loaded[together]{};
      WARPMOD_UNROLL
      for (uint32_t k = 0; k < together; ++k) {
        if (k < count) loaded[k] = read_vector<packed>(at + k * shape.layer_bytes());
      }
      at += count * shape.layer_bytes();
      WARPMOD_UNROLL
      for (uint32_t k = 0; k < together; ++k) {
        if (k == count) break;
        const auto sums = bit_copy<array<Sum, joined_columns>>(loaded[k]);
        for (uint32_t i = 0; i < joined_columns; ++i)
          entries[i].add(sums[i], step.scheme.constants[done + k]);
      }
    }
    for (joined_sum<T>& entry : entries) entry.end_slice(step.scheme);
  }
  WARPMOD_UNROLL
  for (uint32_t i = 0; i < joined_columns; ++i) {
    if (first + i < columns) c[i] = entries[i].modulo(step.modulus);
  }
}

template <class T>
WARPMOD_HD void join_sums(const warpmod_matmul_step& step, uint32_t block,
                          uint32_t thread) noexcept {
  if (sizeof(T) == 2 || step.scheme.sum_bytes == 2) {
    join_sums<T, uint16_t>(step, block * matmul_threads + thread);
  } else {
    join_sums<T, uint8_t>(step, block * matmul_threads + thread);
  }
}

}  // namespace warpmod::detail
