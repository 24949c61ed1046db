// What a product of matrices refuses.
#pragma once

#include <warpmod/array.hpp>
#include <warpmod/detail/overlap.hpp>
#include <warpmod/detail/word.hpp>
#include <warpmod/matrices/detail/step.hpp>

namespace warpmod::detail {

/// The length of what is only a pointer, or is prepared.
inline constexpr uint64_t unknown_length = ~uint64_t{0};

/// Where the words of a matrix are.
struct matrix_extent {
  const void* words;
  uint64_t rows;
  uint64_t columns;
  uint64_t leading;  ///< Or 0, for rows with no gaps.

  [[nodiscard]] uint64_t stride() const noexcept { return leading != 0 ? leading : columns; }

  /// The words from the first to the last, for a matrix that passes `check`.
  [[nodiscard]] uint64_t span() const noexcept {
    return rows == 0 || columns == 0 ? 0 : (rows - 1) * stride() + columns;
  }

  /// A buffer with gaps may be longer than it needs, as part of a larger matrix.
  [[nodiscard]] warpmod_status check(uint32_t word_bytes, uint64_t length) const noexcept {
    constexpr uint128 most_words{uint64_t{1} << 48, 0};
    if (stride() < columns) return WARPMOD_SHORT_LEADING_DIMENSION;
    if (most_words < mul_wide(greater<uint64_t>(rows, 1), greater<uint64_t>(stride(), 1)))
      return WARPMOD_MATRIX_TOO_LARGE;
    if (length != unknown_length && (leading == 0 ? length != span() : length < span()))
      return WARPMOD_BAD_LENGTH;
    const bool is_there = words != nullptr && address_of(words) % word_bytes == 0;
    return is_there || span() == 0 ? WARPMOD_OK : WARPMOD_BAD_ARGUMENT;
  }

  /// Two blocks of one matrix may lie side by side, so that their rows alternate.
  [[nodiscard]] bool overlaps(const matrix_extent& other, uint32_t word_bytes) const noexcept {
    if (!overlap(words, span() * word_bytes, other.words, other.span() * word_bytes)) return false;
    if (address_of(other.words) < address_of(words)) return other.overlaps(*this, word_bytes);
    const uint64_t column = (address_of(other.words) - address_of(words)) / word_bytes % stride();
    return other.stride() != stride() || column < columns || column + other.columns > stride();
  }
};

/// Of a, b and c.
inline array<matrix_extent, 3> extents_of(const warpmod_matrix_product& product) noexcept {
  const auto& [a, b] = product.factors;
  return {{{a.words, product.rows, product.inner, a.leading},
           {b.words, product.inner, product.columns, b.leading},
           {product.c, product.rows, product.columns, product.c_leading}}};
}

inline warpmod_matrix_product with_leading(warpmod_matrix_product product) noexcept {
  const array<matrix_extent, 3> extents = extents_of(product);
  for (int side = 0; side < 2; ++side) product.factors[side].leading = extents[side].stride();
  product.c_leading = extents[2].stride();
  return product;
}

/// A prepared factor's planes lie just before its words.
inline bool overlaps_planes(const warpmod_matrix& factor, const void* other,
                            uint64_t bytes) noexcept {
  return factor.planes != nullptr &&
         overlap(factor.planes, address_of(factor.words) - address_of(factor.planes), other, bytes);
}

/// One of a, b and c. It is all that preparing a factor needs.
inline warpmod_matmul_verdict check_matrix(const warpmod_matrix_product& product, uint32_t which,
                                           uint64_t length = unknown_length) noexcept {
  const uint32_t bytes = product.word_bytes;
  if (bytes != 2 && bytes != 4 && bytes != 8) return {WARPMOD_BAD_ARGUMENT};
  if (product.modulus == 0) return {WARPMOD_ZERO_MODULUS};
  if (bit_width(product.modulus - 1) > static_cast<int>(8 * bytes))
    return {WARPMOD_MODULUS_TOO_LARGE_FOR_WORDS};
  const matrix_extent extent = extents_of(product)[which];
  if (which < 2) {
    const warpmod_matrix& own = product.factors[which];
    const bool is_prepared = own.modulus != 0 || own.planes != nullptr;
    const bool matches = own.modulus == product.modulus && own.word_bytes == bytes &&
                         own.side == which && own.rows == extent.rows &&
                         own.columns == extent.columns && own.leading == 0;
    if (is_prepared && !matches) return {WARPMOD_OTHER_PREPARATION};
  }
  return {extent.check(bytes, length), which, extent.span()};
}

inline warpmod_matmul_verdict check_product(const warpmod_matrix_product& product,
                                            array<uint64_t, 3> lengths = {
                                                unknown_length, unknown_length,
                                                unknown_length}) noexcept {
  for (uint32_t which = 0; which < 3; ++which) {
    const warpmod_matmul_verdict verdict = check_matrix(product, which, lengths[which]);
    if (verdict.status != WARPMOD_OK) return verdict;
  }
  const array<matrix_extent, 3> extents = extents_of(product);
  const matrix_extent& c = extents[2];
  for (int side = 0; side < 2; ++side) {
    if (c.overlaps(extents[side], product.word_bytes) ||
        overlaps_planes(product.factors[side], c.words, c.span() * product.word_bytes)) {
      return {WARPMOD_OVERLAP};
    }
  }
  return {WARPMOD_OK};
}

}  // namespace warpmod::detail
