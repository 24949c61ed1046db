// A product of matrices modulo m, as a few products of matrices of bytes.
//
// Each word is reduced, and split into one byte for each plane. There are two ways:
//
//     digits     for m <= 2^16: the two bytes of the word, and all four products of them
//     residues   the word modulo small coprime numbers p, and one product for each
//
// The residues give the exact integer sum of products by the Chinese remainder theorem, if it is
// below their product P. So 64-bit words take 18 products, where their bytes would take 64. The
// Ozaki Scheme II, of GEMMul8, multiplies floating-point matrices in this way.
#pragma once

#include <warpmod/matrices/detail/step.hpp>
#include <warpmod/modular/fast_modulus.hpp>

namespace warpmod::detail {

/// A sum has at most this many terms before it is reduced. A longer one is cut into slices.
inline constexpr uint32_t slice_terms = 4096;

inline constexpr int share_bits = 19;

/// One plane's byte of a word, which for digits is below 2^16.
///
/// The sum is 2^32 times the fraction of x / radix. It is less than 2^24 over, and not under once
/// its low byte is dropped. So its product with the radix has the remainder as its whole part.
template <class Word>
WARPMOD_HD constexpr uint32_t byte_of(Word x, const warpmod_byte_constants& plane) noexcept {
  uint32_t fraction = 255;
  WARPMOD_UNROLL
  for (int i = 0; 22 * i < bits_of<Word>; ++i)
    fraction += (static_cast<uint32_t>(x >> 22 * i) & 0x3fffff) * plane.fractions[i];
  return (fraction >> 8) * plane.radix >> 24;
}

/// A sum of byte products, which is below 2^28, modulo its product's modulus.
WARPMOD_HD constexpr uint32_t shortened(uint32_t sum,
                                        const warpmod_byte_constants& product) noexcept {
  return lower_once(sum - mul_high(sum, product.reciprocal) * product.modulus, product.modulus);
}

/// The plane of one side that a product takes.
WARPMOD_HD constexpr uint32_t plane_for(const warpmod_byte_scheme& scheme, uint32_t product,
                                        uint32_t side) noexcept {
  return scheme.sum_bytes == 2 ? product >> side & 1 : product;
}

/// Joins the shortened sums of one entry, for up to 2^16 slices.
///
/// With residues, let e be the multiple of P / p that is 1 modulo p. The sum of y * e over the
/// products is the slice's exact sum, plus a multiple of P. That multiple is the whole part of the
/// sum of y * e / P, since the exact sum is below 0.98 P, and the shares are less than 0.01 over.
template <class Word>
class joined_sum {
 public:
  WARPMOD_HD constexpr explicit joined_sum(Word start = 0) noexcept
      : low_(low_half(uint64_t{start})), high_(high_half(uint64_t{start})) {}

  WARPMOD_HD constexpr void add(uint32_t sum, const warpmod_byte_constants& product) noexcept {
    multiple_ += sum * product.share;
    add_times(sum, product.weight);
  }

  WARPMOD_HD constexpr void end_slice(const warpmod_byte_scheme& scheme) noexcept {
    add_times(multiple_ >> share_bits, scheme.overflow);
    multiple_ = 0;
  }

  [[nodiscard]] WARPMOD_HD constexpr Word modulo(const warpmod_modulus64& m) const noexcept {
    if constexpr (sizeof(Word) == 8) {
      return reduce(uint128{low_, 0} + (uint128{high_, 0} << 32), m, integer);
    } else {
      return static_cast<Word>(reduce(low_, m, integer));
    }
  }

 private:
  WARPMOD_HD constexpr void add_times(uint32_t x, uint64_t weight) noexcept {
    low_ = mad_wrapping(x, low_half(weight), low_);
    if constexpr (sizeof(Word) == 8) high_ = mad_wrapping(x, high_half(weight), high_);
  }

  uint64_t low_;   ///< The products with the weights' low halves,
  uint64_t high_;  ///< and with their high ones.
  uint32_t multiple_ = 0;
};

#ifndef __CUDACC_RTC__

inline constexpr uint32_t small_moduli[WARPMOD_MOST_BYTE_PRODUCTS] = {
    256, 255, 253, 251, 247, 241, 239, 233, 229, 227, 223, 217, 211, 199, 197, 193, 191, 181};

/// The most bits that a sum may have, to stay below 0.98 times the product of the first i + 1.
inline constexpr int sum_bits[WARPMOD_MOST_BYTE_PRODUCTS] = {
    7, 15, 23, 31, 39, 47, 55, 63, 71, 79, 87, 94, 102, 110, 117, 125, 132, 140};

/// How many planes and products there are, with none of their constants.
inline warpmod_byte_scheme scheme_sizes(uint64_t m, uint64_t inner) noexcept {
  if (m <= 1U << 16) return {m <= 256 ? 1U : 2U, m <= 256 ? 1U : 4U, 2, 0, {}};
  const auto terms = greater<uint64_t>(lesser<uint64_t>(inner, slice_terms), 1);
  uint32_t count = 1;
  while (sum_bits[count - 1] < 2 * bit_width(m - 1) + bit_width(terms - 1)) ++count;
  return {count, count, 1, 0, {}};
}

inline warpmod_byte_scheme make_scheme(const fast_modulus<uint64_t>& m, uint64_t inner) noexcept {
  warpmod_byte_scheme scheme = scheme_sizes(m.modulus(), inner);
  for (uint32_t i = 0; i < scheme.products; ++i) {
    warpmod_byte_constants& own = scheme.constants[i];
    if (scheme.sum_bytes == 2) {
      own = {{i == 0 ? 1U << 24 : 1U << 16},     256, low_half(m.modulus()), 0, 0,
             m.reduce(1U << 8 * (i % 2 + i / 2))};
    } else {
      const uint32_t p = small_moduli[i];
      const auto scaled = [p](uint64_t x, int bits) { return low_half(((x << bits) + p - 1) / p); };
      const fast_modulus<uint32_t> modulo_p(p);
      uint32_t small_cofactor = 1;  // P / p, modulo p and modulo m.
      uint64_t cofactor = 1;
      for (uint32_t k = 0; k < scheme.products; ++k) {
        if (k == i) continue;
        small_cofactor = modulo_p.mul(small_cofactor, small_moduli[k]);
        cofactor = m.mul(cofactor, small_moduli[k]);
      }
      const uint32_t inverse = modulo_p.inverse(small_cofactor).value;
      own = {{}, p, p, 0, scaled(inverse, share_bits), m.mul(cofactor, inverse)};
      for (int k = 0; k < 3; ++k) own.fractions[k] = scaled(modulo_p.reduce(1ULL << 22 * k), 32);
      scheme.overflow = m.neg(m.mul(cofactor, p));
    }
    own.reciprocal = ~0U / own.modulus;
  }
  return scheme;
}

#endif

}  // namespace warpmod::detail
