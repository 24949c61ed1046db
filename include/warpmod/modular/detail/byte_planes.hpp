// Dot products modulo m as sums of byte products, which is what tensor cores multiply.
//
// A row of bytes x[i] with places w[i] stands for the sum of x[i] * w[i]. Plane k is byte k of
// every place. So the row is the sum over k of 256^k times its dot product with plane k.
#pragma once

#include <warpmod/array.hpp>
#include <warpmod/modular/detail/reduction.hpp>

namespace warpmod::detail {

/// The longest row whose sums `plane_modulus` takes.
inline constexpr uint32_t most_row_bytes = 256;

/// Any modulus m >= 1 of W bits, for splitting places into planes and joining the planes' sums.
///
/// Both work on d = m * 2^shift, which has its top bit set, so that no step depends on m's size.
template <class Word>
class plane_modulus {
 public:
  static constexpr int planes = sizeof(Word);

  WARPMOD_HD constexpr explicit plane_modulus(Word m) noexcept
      : shift_(static_cast<uint32_t>(bits_of<Word> - bit_width(m))), negated_(0 - (m << shift_)) {
    // floor((2^128 - 1) / (d * 2^(64 - W))) is 2^64 + this, and its top 17 bits are wanted.
    const uint64_t fraction = normalized_reciprocal(uint64_t{m} << (64 - bit_width(m)));
    reciprocal_ = (1U << 16) + static_cast<uint32_t>(fraction >> 48);
  }

  [[nodiscard]] WARPMOD_HD constexpr Word modulus() const noexcept {
    return (0 - negated_) >> shift_;
  }

  /// One byte of a place, which is at most m.
  [[nodiscard]] WARPMOD_HD constexpr uint32_t plane_of(Word place, int plane) const noexcept {
    return static_cast<uint32_t>((place << shift_) >> (8 * plane)) & 0xff;
  }

  /// 2^48 x / m, for x < m. It is never over, and less than 2^33 under.
  [[nodiscard]] WARPMOD_HD constexpr uint64_t ratio_of(Word x) const noexcept {
    return mul_wide(top_bits(x << shift_), reciprocal_);
  }

  /// A row modulo m, from its dot product with each plane.
  ///
  /// 1. A sum is at most 256 * 255^2, so two neighbouring planes fit 32 bits. The whole, V, is at
  ///    most 256 * 255 * d.
  /// 2. `top` is V / 2^(W - 16), less than 3 short, and at most 2^32 * 255/256. So its product with
  ///    the reciprocal is V / d with 32 bits after the point, less than 255/256 + 2^-13 short.
  /// 3. With q and f the whole part and the fraction of that, V - (q + 1) d is in [(f - 1) d, f d).
  ///    Modulo 2^W, it is then below f * 2^W unless it is negative.
  [[nodiscard]] WARPMOD_HD constexpr Word reduce(array<uint32_t, planes> sums) const noexcept {
    uint32_t pairs[planes / 2]{};
    WARPMOD_UNROLL
    for (int i = 0; i < planes / 2; ++i) pairs[i] = sums[2 * i] + (sums[2 * i + 1] << 8);
    Word low = 0;  // V modulo 2^W.
    if constexpr (is_wide<Word>) {
      low = join(pairs[2], pairs[0]) + (join(pairs[3], pairs[1]) << 16);
    } else {
      low = pairs[0] + (pairs[1] << 16);
    }
    const uint32_t top = pairs[planes / 2 - 1] + (pairs[planes / 2 - 2] >> 16);
    const uint64_t estimate = mad_wrapping(top, reciprocal_, uint64_t{1} << 32);  // q + 1 + f.
    const Word r = low + high_half(estimate) * negated_;
    return add_if(top_bits(r) >= low_half(estimate), r, 0 - negated_) >> shift_;
  }

 private:
  WARPMOD_HD static constexpr uint32_t top_bits(Word x) noexcept {
    return static_cast<uint32_t>(x >> (bits_of<Word> - 32));
  }

  uint32_t shift_;
  uint32_t reciprocal_ = 0;  ///< 2^(W + 16) / d, at most 1 short.
  Word negated_;  ///< -d, since a product is added in one instruction and subtracted in two.
};

}  // namespace warpmod::detail
