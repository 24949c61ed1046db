// The blocks of a product's launches, on a CPU.
#pragma once

#include <warpmod/matrices/detail/direct.hpp>

namespace warpmod::detail {

/// WARPMOD_MULTIPLY_BYTES. It widens a few lines at a time to 16 bits, since compilers turn sums of
/// such products into one vector instruction.
class host_byte_product {
 public:
  host_byte_product(const warpmod_matmul_step& step, uint32_t block) noexcept
      : step_(step), tile_(step, block) {}

  void run() noexcept {
    for (uint32_t column = 0; column < lines(1); column += columns) {
      uint32_t sums[tile_lines][columns]{};
      for (uint32_t first = 0; first < tile_.steps; first += most_steps) {
        const uint32_t steps = lesser(tile_.steps - first, most_steps);
        widen(1, column, first, steps, b_);
        for (uint32_t row = 0; row < lines(0); row += rows) {
          widen(0, row, first, steps, a_);
          for (uint32_t i = 0; i < columns; i += 2) add_products(sums + row, i, steps);
        }
      }
      step_.scheme.sum_bytes == 2 ? store<uint16_t>(sums, column) : store<uint8_t>(sums, column);
    }
  }

 private:
  static constexpr uint32_t rows = 4;
  static constexpr uint32_t columns = 16;
  static constexpr uint32_t most_steps = 16;
  using line = int16_t[most_steps * step_terms + 32];  // The padding spreads lines over the cache.

  [[nodiscard]] uint32_t lines(uint32_t side) const noexcept {
    return lesser(low_half(panel_shape{step_}.lines(side)) - tile_.first_lines[side], tile_lines);
  }

  template <uint32_t Lines>
  void widen(uint32_t side, uint32_t first_line, uint32_t first_step, uint32_t steps,
             line (&to)[Lines]) const noexcept {
    const uint8_t* from = tile_.planes[side] + first_step * step_bytes + first_line * step_terms;
    for (uint32_t step = 0; step < steps; ++step, from += step_bytes) {
      for (uint32_t i = 0; i < Lines; ++i)
        widen_step(from + i * step_terms, to[i] + step * step_terms);
    }
  }

  static void widen_step(const uint8_t* __restrict bytes, int16_t* __restrict wide) noexcept {
    for (uint32_t k = 0; k < step_terms; ++k) wide[k] = bytes[k];
  }

  /// Four rows by two columns, whose sums stay in registers.
  void add_products(uint32_t (*sums)[columns], uint32_t column, uint32_t steps) const noexcept {
    int32_t left[rows]{};
    int32_t right[rows]{};
    const line* const b = b_ + column;
    for (uint32_t k = 0; k < steps * step_terms; ++k) {
      left[0] += a_[0][k] * b[0][k], right[0] += a_[0][k] * b[1][k];
      left[1] += a_[1][k] * b[0][k], right[1] += a_[1][k] * b[1][k];
      left[2] += a_[2][k] * b[0][k], right[2] += a_[2][k] * b[1][k];
      left[3] += a_[3][k] * b[0][k], right[3] += a_[3][k] * b[1][k];
    }
    for (uint32_t i = 0; i < rows; ++i) {
      sums[i][column] += static_cast<uint32_t>(left[i]);
      sums[i][column + 1] += static_cast<uint32_t>(right[i]);
    }
  }

  template <class Sum>
  void store(const uint32_t (*sums)[columns], uint32_t column) const noexcept {
    const warpmod_byte_constants product = step_.scheme.constants[tile_.product];
    uint8_t* to = tile_.sums + column * sizeof(Sum);
    for (uint32_t row = 0; row < lines(0); ++row, to += panel_shape{step_}.sum_row_bytes()) {
      array<Sum, columns> shorter;
      for (uint32_t i = 0; i < columns; ++i)
        shorter[i] = static_cast<Sum>(shortened(sums[row][i], product));
      write_vector(to, shorter);
    }
  }

  const warpmod_matmul_step& step_;
  byte_tile tile_;
  alignas(64) line a_[rows];
  alignas(64) line b_[columns];
};

/// A sum of at most 2^32 products of 32-bit words. It has no carries, so vectors can hold it.
struct uncarried_sum {
  uint64_t wrapped = 0;
  uint64_t high_halves = 0;

  void add(uint32_t a, uint32_t b) noexcept {
    const uint64_t product = uint64_t{a} * b;
    wrapped += product;
    high_halves += product >> 32;
  }

  /// The low halves add less than 2^64, so they carry at most once.
  operator product_sum<uint32_t>() const noexcept {
    return {wrapped, high_half(high_halves) + uint32_t{wrapped < high_halves << 32}};
  }
};

/// Sums are reduced after this many terms, long before they could overflow.
inline constexpr uint64_t unreduced_terms = uint64_t{1} << 30;

/// WARPMOD_MULTIPLY_WORDS. It takes a few rows of b at a time, which stay in the cache while it
/// goes down each column.
template <class T>
void multiply_words_on_host(const warpmod_matmul_step& step, uint32_t number) noexcept {
  using sum_type = choose_t<is_wide<T>, product_sum<uint64_t>, uncarried_sum>;
  const direct_block<T> block(step, number);
  const word_sums<T> ring{step.modulus};
  const auto& [a, b] = step.panel.factors;
  const uint64_t width = block.columns();
  const uint64_t band = width < 8 ? 1 << 12 : 8;
  sum_type sums[matmul_threads];
  for (uint64_t row = block.first_row; row < block.first_row + block.rows(); ++row) {
    for (uint64_t first = 0; first < step.panel.inner; first += band) {
      const T* const x = static_cast<const T*>(a.words) + row * a.leading + first;
      const T* const y = static_cast<const T*>(b.words) + first * b.leading + block.first_column;
      const uint64_t terms = lesser(step.panel.inner - first, band);
      for (uint64_t i = 0; i < width; ++i) {
        sum_type sum = sums[i];
        if (first % unreduced_terms == 0 && first != 0) {
          const auto so_far = static_cast<T>(ring.reduce(sum));
          sum = {}, sum.add(so_far, 1);
        }
        if (b.leading == 1) {  // A matrix times a vector, which compilers can vectorize.
          for (uint64_t k = 0; k < terms; ++k) sum.add(x[k], y[k]);
        } else {
          for (uint64_t k = 0; k < terms; ++k) sum.add(x[k], y[k * b.leading + i]);
        }
        sums[i] = sum;
      }
    }
    for (uint64_t i = 0; i < width; ++i) {
      block.put(row, block.first_column + i, ring.reduce(sums[i]));
      sums[i] = {};
    }
  }
}

/// A block of any kernel but the byte products'.
template <class T>
void run_word_block(uint32_t kernel, const warpmod_matmul_step& step, uint32_t block) noexcept {
  if (kernel == WARPMOD_MULTIPLY_WORDS) return multiply_words_on_host<T>(step, block);
  for (uint32_t thread = 0; thread < matmul_threads; ++thread) {
    kernel == WARPMOD_SPLIT_WORDS ? split_words<T>(step, block, thread)
                                  : join_sums<T>(step, block, thread);
  }
}

}  // namespace warpmod::detail
