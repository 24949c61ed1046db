// The launches of a product of matrices. A CPU runs the same ones, block by block.
//
// A thin or small product multiplies words directly. Any other is cut into panels that fit the
// scratch memory. For each, it splits the factors' words into planes of bytes, multiplies the
// planes, and joins their sums.
#pragma once

#include <warpmod/detail/launch.hpp>
#include <warpmod/matrices/detail/checks.hpp>
#include <warpmod/matrices/detail/panel.hpp>

namespace warpmod::detail {

using matmul_launch = warpmod_launch<warpmod_matmul_step>;

/// For a product that passes its checks.
class matmul_plan {
 public:
  /// `resident_blocks` is 0 for a CPU. Only tests lower `most_scratch`.
  matmul_plan(const warpmod_matrix_product& product, uint64_t resident_blocks,
              uint64_t most_scratch = WARPMOD_MOST_MATMUL_SCRATCH) noexcept
      : whole_(with_leading(product)),
        resident_threads_(resident_blocks * matmul_threads),
        sizes_(scheme_sizes(product.modulus, product.inner)) {
    // Long sums go first, since their slices are joined one by one anyway.
    while (panel_bytes() > most_scratch) {
      if (most_.inner > slice_terms) {
        most_.inner = halved(most_.inner, slice_terms);
      } else if (most_.lines[0] > tile_lines && 4 * most_.lines[0] > most_.lines[1]) {
        most_.lines[0] = halved(most_.lines[0], tile_lines);
      } else if (most_.lines[1] > tile_lines) {
        most_.lines[1] = halved(most_.lines[1], tile_lines);
      } else {
        break;
      }
    }
  }

  /// For a CPU whose vectors multiply these words faster than their bytes.
  void keep_words_whole() noexcept { keeps_words_ = true; }

  [[nodiscard]] uint64_t scratch_bytes() const noexcept {
    if (!is_direct()) return panel_bytes();
    const uint32_t parts = direct_step().parts;
    return parts == 1 ? 0 : parts * whole_.rows * whole_.columns * whole_.word_bytes;
  }

  /// Calls `enqueue` with each launch, in order. `scratch` is aligned to 16.
  template <class Enqueue>
  void multiply(void* scratch, Enqueue enqueue) const {
    if (whole_.rows == 0 || whole_.columns == 0) return;
    if (is_direct()) return multiply_directly(scratch, enqueue);
    warpmod_matmul_step step = first_step(true);
    auto* const memory = static_cast<uint8_t*>(scratch);
    uint8_t* const room[] = {memory, memory + split_bytes(0)};
    for (uint64_t term = 0; term < whole_.inner; term += most_.inner) {
      for (uint64_t column = 0; column < whole_.columns; column += most_.lines[1]) {
        for (uint64_t row = 0; row < whole_.rows; row += most_.lines[0]) {
          step.panel = panel_at(row, term, column);
          // A side's planes stay in the scratch memory until the panel moves along that side.
          const bool is_new[] = {column == 0 || most_.lines[0] < whole_.rows, row == 0};
          step.scratch = nullptr;
          for (step.side = 0; step.side < 2; ++step.side) {
            const void* const ready = whole_.factors[step.side].planes;
            step.planes[step.side] =
                ready != nullptr ? planes_at(step.side, step.side == 0 ? row : column, term)
                                 : planes_in(room[step.side], most_.lines[step.side], most_.inner);
            if (ready == nullptr && is_new[step.side]) enqueue(splitting(step));
          }
          const panel_shape shape{step};
          step.scratch = room[1] + split_bytes(1);
          step.adds = term != 0;
          const uint32_t tiles = shape.slices() * sizes_.products * shape.tiles(0) * shape.tiles(1);
          enqueue(matmul_launch{WARPMOD_MULTIPLY_BYTES, product_threads, tiles, 0, step});
          const uint64_t threads = step.panel.rows * pieces_in(step.panel.columns, joined_columns);
          enqueue(launch(WARPMOD_JOIN_SUMS, pieces_in(threads, matmul_threads), step));
        }
      }
    }
  }

  /// What a prepared factor keeps: its planes, unless it is thin, and then its words.
  [[nodiscard]] uint64_t prepared_bytes(uint32_t side) const noexcept {
    return kept_plane_bytes(side) + lines(side) * whole_.inner * whole_.word_bytes;
  }

  /// Prepares one factor in `memory`, which is aligned to 16, and describes it.
  template <class Enqueue>
  warpmod_matrix prepare(uint32_t side, void* memory, Enqueue enqueue) const {
    auto* const planes = static_cast<uint8_t*>(memory);
    const bool has_planes = kept_plane_bytes(side) != 0;
    warpmod_matmul_step step = first_step(has_planes);
    step.side = side;
    step.planes[side] = planes_in(planes, lines(side), whole_.inner);
    step.scratch = planes + kept_plane_bytes(side);
    if (prepared_bytes(side) != 0) enqueue(splitting(step));
    const matrix_extent extent = extents_of(whole_)[side];
    return {step.scratch,      0,           has_planes ? planes : nullptr,
            whole_.modulus,    extent.rows, extent.columns,
            whole_.word_bytes, side};
  }

 private:
  struct panel_size {
    uint64_t lines[2];
    uint64_t inner;
  };

  static uint64_t padded(uint64_t length, uint64_t unit) noexcept {
    return pieces_in(length, unit) * unit;
  }
  static uint64_t halved(uint64_t length, uint64_t unit) noexcept {
    return padded(pieces_in(length, 2), unit);
  }
  static matmul_launch launch(warpmod_matmul_kernel kernel, uint64_t blocks,
                              const warpmod_matmul_step& step) noexcept {
    return {kernel, matmul_threads, blocks, 0, step};
  }
  static matmul_launch splitting(const warpmod_matmul_step& step) noexcept {
    const uint64_t bytes = padded(panel_shape{step}.lines(step.side), tile_lines) *
                           padded(step.panel.inner, step_terms);
    return launch(WARPMOD_SPLIT_WORDS, bytes / split_terms / matmul_threads, step);
  }
  static warpmod_planes planes_in(uint8_t* memory, uint64_t lines, uint64_t inner) noexcept {
    const uint64_t tile_bytes = tile_lines * padded(inner, step_terms);
    return {memory, pieces_in(lines, tile_lines) * tile_bytes, tile_bytes};
  }

  [[nodiscard]] bool is_for_cpu() const noexcept { return resident_threads_ == 0; }
  [[nodiscard]] uint64_t lines(uint32_t side) const noexcept {
    return side == 0 ? whole_.rows : whole_.columns;
  }

  /// Splitting and joining cost as much for each word as about this many direct products.
  [[nodiscard]] bool is_thin(uint64_t length) const noexcept {
    return keeps_words_ || length <= (is_for_cpu() ? 64 : 16);
  }
  [[nodiscard]] bool is_direct() const noexcept {
    if (is_thin(lesser(lesser(whole_.rows, whole_.columns), whole_.inner))) return true;
    const uint64_t repays_set_up = is_for_cpu() ? 1 << 22 : 1 << 24;
    return whole_.rows * whole_.columns < repays_set_up / whole_.inner;
  }

  [[nodiscard]] uint64_t kept_plane_bytes(uint32_t side) const noexcept {
    if (is_thin(lesser(lines(side), whole_.inner))) return 0;
    return sizes_.planes * planes_in(nullptr, lines(side), whole_.inner).plane_bytes;
  }
  [[nodiscard]] uint64_t split_bytes(uint32_t side) const noexcept {
    const bool is_ready = whole_.factors[side].planes != nullptr;
    return is_ready ? 0 : sizes_.planes * most_.lines[side] * most_.inner;
  }
  [[nodiscard]] uint64_t panel_bytes() const noexcept {
    const uint64_t layers = pieces_in(most_.inner, slice_terms) * sizes_.products;
    return split_bytes(0) + split_bytes(1) +
           layers * most_.lines[0] * most_.lines[1] * sizes_.sum_bytes;
  }

  [[nodiscard]] warpmod_matmul_step first_step(bool has_planes) const noexcept {
    const fast_modulus<uint64_t> m(whole_.modulus);
    warpmod_matmul_step step{};
    step.panel = whole_;
    step.modulus = m.state();
    if (has_planes) step.scheme = make_scheme(m, whole_.inner);
    return step;
  }

  [[nodiscard]] warpmod_matrix_product panel_at(uint64_t row, uint64_t term,
                                                uint64_t column) const noexcept {
    warpmod_matrix_product panel = whole_;
    auto& [a, b] = panel.factors;
    a.words = static_cast<const char*>(a.words) + (row * a.leading + term) * panel.word_bytes;
    b.words = static_cast<const char*>(b.words) + (term * b.leading + column) * panel.word_bytes;
    panel.c = static_cast<char*>(panel.c) + (row * panel.c_leading + column) * panel.word_bytes;
    panel.rows = lesser(whole_.rows - row, most_.lines[0]);
    panel.inner = lesser(whole_.inner - term, most_.inner);
    panel.columns = lesser(whole_.columns - column, most_.lines[1]);
    return panel;
  }

  /// The planes of a prepared factor, from one line and one term.
  [[nodiscard]] warpmod_planes planes_at(uint32_t side, uint64_t line,
                                         uint64_t term) const noexcept {
    auto* const all = static_cast<uint8_t*>(const_cast<void*>(whole_.factors[side].planes));
    warpmod_planes planes = planes_in(all, lines(side), whole_.inner);
    planes.data += line / tile_lines * planes.tile_bytes + term * tile_lines;
    return planes;
  }

  /// Sets the shape of a block. On a GPU, the threads that are left share each sum.
  void shape_blocks(warpmod_matmul_step& step) const noexcept {
    const uint64_t inner = step.panel.inner;
    const uint64_t entries = step.panel.rows * step.panel.columns;
    uint32_t width = 1;
    while (width < step.panel.columns && width < matmul_threads) width *= 2;
    if (is_for_cpu()) {
      constexpr uint64_t task_products = 1 << 16;
      step.width = keeps_words_ ? lesser(width, 32U) : width;
      step.height = low_half(task_products / (inner + 1) / step.width) + (keeps_words_ ? 96 : 1);
      return;
    }
    // More lanes pay until a warp's reads are contiguous, and until the device is full.
    uint32_t lanes = 1;
    while (lanes * lesser(width, 32U) < matmul_threads && 8 * lanes <= inner &&
           (lanes * width < 32 || entries * lanes < resident_threads_)) {
      lanes *= 2;
    }
    step.width = lesser(width, matmul_threads / lanes);
    step.height = matmul_threads / lanes / step.width;
  }

  static uint64_t direct_blocks(const warpmod_matmul_step& step) noexcept {
    return pieces_in(step.panel.rows, step.height) * pieces_in(step.panel.columns, step.width);
  }

  /// Where the entries are too few to fill the device, several blocks share each long sum.
  [[nodiscard]] warpmod_matmul_step direct_step() const noexcept {
    warpmod_matmul_step step = first_step(false);
    shape_blocks(step);
    const uint64_t threads = greater<uint64_t>(direct_blocks(step), 1) * matmul_threads;
    const uint64_t terms_per_thread = whole_.inner * step.width * step.height / matmul_threads;
    step.parts = greater(low_half(lesser(resident_threads_ / threads, terms_per_thread / 64)), 1U);
    return step;
  }

  template <class Enqueue>
  void multiply_directly(void* scratch, Enqueue enqueue) const {
    warpmod_matmul_step step = direct_step();
    step.scratch = scratch;
    enqueue(launch(WARPMOD_MULTIPLY_WORDS, direct_blocks(step) * step.parts, step));
    if (step.parts == 1) return;
    step.panel.inner = step.parts;
    step.parts = 0;
    shape_blocks(step);
    enqueue(launch(WARPMOD_MULTIPLY_WORDS, direct_blocks(step), step));
  }

  static constexpr uint64_t longest_panel = 1 << 20;

  warpmod_matrix_product whole_;
  uint64_t resident_threads_;
  warpmod_byte_scheme sizes_;
  bool keeps_words_ = false;
  panel_size most_{{padded(lesser(whole_.rows, uint64_t{longest_panel}), tile_lines),
                    padded(lesser(whole_.columns, uint64_t{longest_panel}), tile_lines)},
                   padded(lesser(whole_.inner, uint64_t{longest_panel}), step_terms)};
};

}  // namespace warpmod::detail
