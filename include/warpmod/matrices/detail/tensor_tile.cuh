// A block's product of 128 lines by 128 lines of bytes, on the tensor cores.
//
// Each of four warps takes 64 by 64. Three steps are in shared memory, or on their way there. While
// a warp multiplies half a step, it loads the next half into registers.
#pragma once

#include <warpmod/detail/byte_product.cuh>
#include <warpmod/detail/shared_memory.cuh>
#include <warpmod/matrices/detail/panel.hpp>

namespace warpmod::detail {

class tensor_tile {
 public:
  static constexpr uint32_t stages = 3;
  static constexpr uint32_t stage_bytes = 2 * step_bytes;

  /// `shared` has room for the stages, and is aligned to 128.
  __device__ tensor_tile(const warpmod_matmul_step& step, uint8_t* shared)
      : step_(step), tile_(step, blockIdx.x), shared_(shared) {}

  __device__ void run() {
    WARPMOD_UNROLL
    for (uint32_t step = 0; step < stages; ++step) fetch(step, step * stage_bytes);
    wait_for_copies<stages - 1>();
    operands early = load(0, 0);
    WARPMOD_NO_UNROLL
    for (uint32_t step = 0, stage = 0; step < tile_.steps; ++step) {
      const operands late = load(stage, 1);
      multiply(early);
      wait_for_copies<stages - 2>();  // Then all warps have read this stage, and the next is there.
      fetch(step + stages, stage);
      stage = stage + stage_bytes == stages * stage_bytes ? 0 : stage + stage_bytes;
      early = load(stage, 0);
      multiply(late);
    }
    step_.scheme.sum_bytes == 2 ? store<uint16_t>() : store<uint8_t>();
  }

 private:
  static constexpr uint32_t warp_lines = 64;
  static constexpr uint32_t groups = warp_lines / 16;
  static constexpr uint32_t unit_bytes = 16;
  static constexpr uint32_t line_units = step_terms / unit_bytes;

  /// Flipping this bit of a place moves it by two units, to the other half of its line.
  static constexpr uint32_t other_half = 2 * unit_bytes;

  /// For each side, 32 terms of each group of 16 lines.
  using operands = array<array<array<uint32_t, 4>, groups>, 2>;

  /// Where one of a line's units is in a stage. Units trade places, so that the eight lines of one
  /// load are in different banks. Those are neighbouring rows, or pairs of columns 16 apart.
  __device__ static uint32_t place(uint32_t side, uint32_t line, uint32_t unit) {
    const uint32_t trade = (side == 0 ? line / 2 : line / 16) % line_units;
    return side * step_bytes + line * step_terms + (unit ^ trade) * unit_bytes;
  }

  __device__ static uint32_t lane() { return threadIdx.x % 32; }
  __device__ static uint32_t first_line(uint32_t side) {
    return (side == 0 ? threadIdx.x / 64 : threadIdx.x / 32 % 2) * warp_lines;
  }

  /// A thread copies the same unit of every 32nd line.
  __device__ void fetch(uint32_t step, uint32_t stage) {
    constexpr uint32_t turn_bytes = product_threads * unit_bytes;
    WARPMOD_UNROLL
    for (uint32_t side = 0; side < 2; ++side) {
      WARPMOD_UNROLL
      for (uint32_t i = 0; i < step_bytes / turn_bytes; ++i) {
        const uint32_t to = copied_[side] ^ (side == 1 && i % 2 == 1 ? other_half : 0);
        if (step < tile_.steps)
          start_copy(shared_ + stage + to + i * turn_bytes, sources_[side] + i * turn_bytes);
      }
      sources_[side] += step_bytes;
    }
    end_batch_of_copies();
  }

  [[nodiscard]] __device__ operands load(uint32_t stage, uint32_t half) const {
    operands loaded;
    WARPMOD_UNROLL
    for (uint32_t i = 0; i < groups; ++i) {
      WARPMOD_UNROLL
      for (uint32_t side = 0; side < 2; ++side) {
        const uint32_t lines_on = side == 0 ? 16 * i : 4 * i;
        loaded[side][i] = load_byte_operands(shared_ + stage + (read_[side] ^ half * other_half) +
                                             lines_on * step_terms);
      }
    }
    return loaded;
  }

  __device__ void multiply(const operands& x) {
    WARPMOD_UNROLL
    for (uint32_t i = 0; i < groups; ++i) {
      WARPMOD_UNROLL
      for (uint32_t j = 0; j < 2 * groups; ++j) {
        const array<uint32_t, 4>& b = x[1][j / 2];
        add_byte_product(sums_[i][j], x[0][i], {b[j % 2 * 2], b[j % 2 * 2 + 1]});
      }
    }
  }

  template <class Sum>
  __device__ void store() const {
    constexpr int per_word = 4 / sizeof(Sum);
    const warpmod_byte_constants& product = step_.scheme.constants[tile_.product];
    const uint32_t row_bytes = panel_shape{step_}.sum_row_bytes();
    uint8_t* const first = tile_.sums + (first_line(0) + lane() / 4) * row_bytes +
                           (first_line(1) + lane() % 4 * 16) * sizeof(Sum);
    WARPMOD_UNROLL
    for (int i = 0; i < 2 * int{groups}; ++i) {
      vector_of<uint32_t, 4> words[sizeof(Sum)]{};
      WARPMOD_UNROLL
      for (int k = 0; k < 16; ++k) {
        const uint32_t sum = shortened(sum_at(sums_[i / 2][k / 2], i % 2, k % 2), product);
        words[k / per_word / 4][k / per_word % 4] += sum << k % per_word * bits_of<Sum>;
      }
      for (uint32_t k = 0; k < sizeof(Sum); ++k)
        write_vector(first + 8 * i * row_bytes + 16 * k, words[k]);
    }
  }

  const warpmod_matmul_step& step_;
  byte_tile tile_;
  uint8_t* shared_;
  const uint8_t* sources_[2] = {tile_.planes[0] + threadIdx.x * unit_bytes,
                                tile_.planes[1] + threadIdx.x* unit_bytes};
  uint32_t copied_[2] = {place(0, threadIdx.x / line_units, threadIdx.x % line_units),
                         place(1, threadIdx.x / line_units, threadIdx.x % line_units)};
  /// What this lane names in a warp's first loads. The columns are dealt out so that a lane ends
  /// with 16 neighbouring sums of a row: product j takes columns 2j and 2j + 1 of each 16.
  uint32_t read_[2] = {
      place(0, first_line(0) + lane() % 16, lane() / 16),
      place(1, first_line(1) + lane() % 8 / 2 * 16 + lane() / 16 * 2 + lane() % 2, lane() / 8 % 2)};
  array<uint32_t, 4> sums_[groups][2 * groups]{};
};

}  // namespace warpmod::detail
