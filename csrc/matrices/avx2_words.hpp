// WARPMOD_MULTIPLY_WORDS for 16 and 32-bit words, with AVX2. Compilers find half this speed.
#pragma once

#include <algorithm>

#include <warpmod/matrices/detail/host_blocks.hpp>

#include "vectors.hpp"

#ifdef WARPMOD_X86_VECTORS
#include <immintrin.h>

namespace warpmod::batch {

/// It copies a strip of b, eight columns wide, and takes three rows of a at a time down that.
template <class T>
class avx2_words {
 public:
  /// With one column, most lanes would be idle.
  static bool suits(const warpmod_matmul_step& step) {
    return step.panel.columns >= 2 && step.panel.inner <= detail::unreduced_terms;
  }

  avx2_words(const warpmod_matmul_step& step, uint32_t number)
      : step_(step), block_(step, number) {}

  __attribute__((target("avx2"))) void run() {
    const detail::word_sums<T> ring{step_.modulus};
    for (uint32_t row = 0; row < block_.rows(); row += most_rows) {
      const uint32_t rows = detail::lesser(block_.rows() - row, most_rows);
      for (uint32_t column = 0; column < block_.columns(); column += lanes) {
        const uint32_t columns = detail::lesser(block_.columns() - column, lanes);
        std::fill_n(sums_, rows + 2, row_sums{});
        for (uint64_t first = 0; first < step_.panel.inner; first += most_terms) {
          const uint64_t terms = detail::lesser(step_.panel.inner - first, most_terms);
          copy_strip(first, terms, block_.first_column + column, columns);
          for (uint32_t i = 0; i < rows; i += 3) add_rows(row + i, first, terms, sums_ + i);
        }
        for (uint32_t i = 0; i < rows; ++i) {
          for (uint32_t j = 0; j < columns; ++j) {
            const detail::uncarried_sum sum{sums_[i].wrapped[j % 2][j / 2],
                                            sums_[i].high_halves[j % 2][j / 2]};
            block_.put(block_.first_row + row + i, block_.first_column + column + j,
                       ring.reduce(sum));
          }
        }
      }
    }
  }

 private:
  static constexpr uint32_t lanes = 8;
  static constexpr uint32_t most_rows = 126;
  static constexpr uint64_t most_terms = 512;
  using four = uint64_t __attribute__((vector_size(32)));

  /// An uncarried_sum for each even column, and for each odd one.
  struct row_sums {
    four wrapped[2];
    four high_halves[2];
  };

  __attribute__((target("avx2"))) void copy_strip(uint64_t first, uint64_t terms, uint64_t column,
                                                  uint32_t columns) {
    const warpmod_matrix& b = step_.panel.factors[1];
    const T* from = static_cast<const T*>(b.words) + first * b.leading + column;
    for (uint64_t k = 0; k < terms; ++k) {
      const T* const row = from + k * b.leading;
      if (columns == lanes) {
        const auto words = detail::read_vector<array<T, lanes>>(row);
        std::copy_n(words.values, lanes, strip_[k]);
      } else {
        for (uint32_t j = 0; j < lanes; ++j) strip_[k][j] = j < columns ? row[j] : 0;
      }
    }
  }

  /// Past the block's last row it repeats that one.
  __attribute__((target("avx2"))) void add_rows(uint32_t row, uint64_t first, uint64_t terms,
                                                row_sums* sums) const {
    const warpmod_matrix& a = step_.panel.factors[0];
    const T* words[3];
    for (uint32_t i = 0; i < 3; ++i) {
      const uint64_t own = block_.first_row + detail::lesser(row + i, block_.rows() - 1);
      words[i] = static_cast<const T*>(a.words) + own * a.leading + first;
    }
    row_sums own[] = {sums[0], sums[1], sums[2]};
    for (uint64_t k = 0; k < terms; ++k) {
      for (int odd = 0; odd < 2; ++odd) {
        // The multiplier takes every other word, so for the odd columns it starts one word on.
        const __m256i y = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(strip_[k] + odd));
        for (int i = 0; i < 3; ++i) {
          const __m256i x = _mm256_set1_epi32(static_cast<int>(words[i][k]));
          const auto product = reinterpret_cast<four>(_mm256_mul_epu32(x, y));
          own[i].wrapped[odd] += product;
          if constexpr (sizeof(T) == 4) own[i].high_halves[odd] += product >> 32;
        }
      }
    }
    std::copy_n(own, 3, sums);
  }

  const warpmod_matmul_step& step_;
  detail::direct_block<T> block_;
  row_sums sums_[most_rows + 2];
  alignas(32) uint32_t strip_[most_terms + 1][lanes];
};

}  // namespace warpmod::batch
#endif
