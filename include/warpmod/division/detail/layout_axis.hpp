// The division by one axis of a layout, in each of its widths.
#pragma once

#include <warpmod/division/detail/unsigned_division.hpp>

namespace warpmod::detail {

/// A layout keeps two lists of axes: the caller's for coordinates, and merged ones for offsets.
enum axis_list : int { own_axes, merged_axes };

/// The integer method divides an axis in 52, 32 or 23 bits, and narrows as the quotients shrink.
/// Each place where it may do so costs a branch, and a copy of the code for the axes after it. More
/// places than these made kernels slower.
struct narrowing {
  int first_bits;  ///< The width of the first axis.

  /// No axis after this one is narrower than the one before.
  static constexpr int last_axis = 3;

  WARPMOD_HD static constexpr int below(int bits) noexcept { return bits == 52 ? 32 : 23; }

  /// Whether axis k may be a step narrower than `bits`, the width of the axis before it.
  [[nodiscard]] WARPMOD_HD constexpr bool is_allowed(int k, int bits) const noexcept {
    if (first_bits == 52) return (bits == 52 && k == 1) || (bits == 32 && k == 2);
    return bits == 32 && k >= 1 && k <= last_axis;
  }
};

template <class Axis>
inline constexpr int first_bits_of = is_wide<decltype(Axis::extent)> ? 52 : 32;

/// Whether the indices of axis k, of that many bits, have one to spare. Merged axes have extents of
/// 2 or more, so the first one halves a 32-bit index. A 31-bit division needs no addend.
template <class Axis>
WARPMOD_HD constexpr bool is_halved(axis_list list, int k, int bits) noexcept {
  return first_bits_of<Axis> == 32 && bits == 32 && list == merged_axes && k > 0;
}

/// An axis with the quotient 0 in every width. A multiplier of 0 is not enough in 52 bits, where it
/// stands for a float of 2, so the shift drops what that adds.
template <class Axis>
WARPMOD_HD constexpr Axis unused_axis() noexcept {
  Axis axis{};
  axis.shifts[own_axes] = axis.shifts[merged_axes] = 31;
  return axis;
}

/// Sets up the division of indices of that many bits by `extent`, which is not 0.
template <class Axis>
WARPMOD_HD constexpr void set_division(Axis& axis, axis_list list, int bits,
                                       uint64_t extent) noexcept {
  using word = decltype(Axis::extent);
  const fixed_reciprocal reciprocal(extent);
  axis.reciprocals[list] = reciprocal.rounded_up().bits;
  axis.shifts[list] = static_cast<uint8_t>(reciprocal.shift);
  if (bits == 52) {
    axis.multipliers[list] = static_cast<word>(reciprocal.below >> 8);
    axis.shifts[list] = static_cast<uint8_t>(index_shift(axis.shifts[list]));
  } else if (bits == 23) {
    axis.multipliers[list] = float_above(reciprocal.rounded_up()).bits;
  } else if (bits == 31) {
    // Rounded up, it errs by less than 2^-shift / 2 over 2^31 indices, and so by less than
    // 1/extent. For a power of two that would be 2^32, so it takes half, and one shift fewer.
    const uint32_t above = high_half(reciprocal.below) + 1;
    axis.multipliers[list] = above != 0 ? above : 1U << 31;
    axis.shifts[list] = static_cast<uint8_t>(reciprocal.shift - int{above == 0});
  } else if (extent >> 32 == 0) {
    const auto [multiplier, addend] =
        choose_magic(high_half(reciprocal.below), low_half(extent), reciprocal.shift);
    axis.multipliers[list] = multiplier;
    axis.adds = static_cast<uint8_t>(axis.adds | int{addend != 0} << list);
  } else {
    axis.shifts[list] = 0;  // The extent is 2^32, so the quotient is 0.
  }
}

template <axis_list List, class Axis>
WARPMOD_HD constexpr uint64_t quotient_by_fp64(uint64_t n, const Axis& axis) noexcept {
  return floor_product(subnormal(n), f64{axis.reciprocals[List]}).bits;
}

/// The integer method's quotient, for an axis that was set up for indices of that many bits.
template <int Bits, axis_list List, class Axis>
WARPMOD_HD constexpr uint64_t quotient_of(uint64_t n, const Axis& axis) noexcept {
  const uint64_t multiplier = axis.multipliers[List];
  if constexpr (Bits == 52) {
    return index_quotient(n, multiplier, axis.shifts[List]);
  } else if constexpr (Bits == 32) {
    const uint32_t addend = (to_word(axis.adds) >> List & 1) != 0 ? low_half(multiplier) : 0;
    return mad_high(low_half(n), low_half(multiplier), addend) >> axis.shifts[List];
  } else if constexpr (Bits == 31) {
    return mul_high(low_half(n), low_half(multiplier)) >> axis.shifts[List];
  } else {
    return floor_product(low_half(n), f32{low_half(multiplier)});
  }
}

}  // namespace warpmod::detail
