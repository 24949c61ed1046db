// A thin or small product, as a sum of products of words for each entry.
#pragma once

#include <warpmod/matrices/detail/panel.hpp>
#include <warpmod/modular/strided.hpp>

namespace warpmod::detail {

/// What `dot_product` needs of a ring, for words of T and a modulus that may be one more than fits.
template <class T>
struct word_sums {
  using word = word_t<T>;
  using element = uint64_t;

  const warpmod_modulus64& m;

  WARPMOD_HD static word raw(T x) noexcept { return x; }

  [[nodiscard]] WARPMOD_HD uint64_t add(uint64_t a, uint64_t b) const noexcept {
    return add_mod(a, b, m.modulus);
  }

  [[nodiscard]] WARPMOD_HD uint64_t reduce(product_sum<word> sum) const noexcept {
    if constexpr (is_wide<T>) {
      return detail::reduce(sum, m, integer);
    } else {
      return sum.carries == 0 ? detail::reduce(sum.low, m, integer)
                              : detail::reduce(uint128{sum.low, sum.carries}, m, integer);
    }
  }

  template <class Method>
  [[nodiscard]] WARPMOD_HD uint64_t from_products(const accumulator<word>& sum,
                                                  Method /*method*/) const noexcept {
    return reduce(sum.total());
  }
};

/// What a block of WARPMOD_MULTIPLY_WORDS does: some entries, and one part of their sums.
template <class T>
struct direct_block {
  const warpmod_matmul_step& step;
  uint64_t first_row;
  uint64_t first_column;
  uint32_t part;

  /// Blocks that read the same part of the larger factor are neighbours.
  WARPMOD_HD direct_block(const warpmod_matmul_step& of, uint32_t block) noexcept : step(of) {
    const uint32_t down = low_half(pieces_in(step.panel.rows, step.height));
    const uint32_t across = low_half(pieces_in(step.panel.columns, step.width));
    const bool is_flat = step.panel.rows < step.panel.columns;
    first_row = uint64_t{is_flat ? block % down : block / across % down} * step.height;
    first_column = uint64_t{is_flat ? block / down % across : block % across} * step.width;
    part = block / down / across;
  }

  /// Those of its rows and columns that are inside c.
  [[nodiscard]] WARPMOD_HD uint32_t rows() const noexcept {
    return low_half(lesser<uint64_t>(step.panel.rows - first_row, step.height));
  }
  [[nodiscard]] WARPMOD_HD uint32_t columns() const noexcept {
    return low_half(lesser<uint64_t>(step.panel.columns - first_column, step.width));
  }

  /// The terms of one entry's sum that fall to one of the block's `lanes`, modulo m.
  [[nodiscard]] WARPMOD_HD uint64_t share(uint64_t row, uint64_t column, uint32_t lane,
                                          uint32_t lanes) const noexcept {
    const word_sums<T> sums{step.modulus};
    if (step.parts == 0) {
      uint64_t total = 0;
      for (uint64_t i = lane; i < step.panel.inner; i += lanes)
        total = sums.add(total, part_of(i, row, column));
      return total;
    }
    const uint64_t first = part * lanes + lane;
    const uint64_t apart = step.parts * lanes;
    if (first >= step.panel.inner) return 0;
    const auto& [a, b] = step.panel.factors;
    return dot_product(
        sums, strided<T>{static_cast<const T*>(a.words) + row * a.leading + first, apart},
        strided<T>{static_cast<const T*>(b.words) + first * b.leading + column, apart * b.leading},
        pieces_in(step.panel.inner - first, apart), integer);
  }

  WARPMOD_HD void put(uint64_t row, uint64_t column, uint64_t sum) const noexcept {
    T* const c = static_cast<T*>(step.panel.c);
    (step.parts > 1 ? part_of(part, row, column) : c[row * step.panel.c_leading + column]) =
        static_cast<T>(sum);
  }

 private:
  [[nodiscard]] WARPMOD_HD T& part_of(uint64_t i, uint64_t row, uint64_t column) const noexcept {
    return static_cast<T*>(step.scratch)[(i * step.panel.rows + row) * step.panel.columns + column];
  }
};

}  // namespace warpmod::detail
