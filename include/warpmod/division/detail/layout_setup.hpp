// Checking a shape, and filling in the parts of a strided layout.
#pragma once

#include <warpmod/status.h>
#include <warpmod/division/detail/divisor_setup.hpp>
#include <warpmod/division/dim_list.hpp>

namespace warpmod::detail {

/// What a caller asks of a layout.
struct layout_request {
  const dim_list& extents;
  const dim_list* strides;  ///< One list per operand.
  int operands;
};

/// The number of elements, or 2^52 if there are at least that many.
WARPMOD_HD constexpr uint64_t element_count(const dim_list& extents) noexcept {
  constexpr uint128 limit{uint64_t{1} << 52, 0};
  uint64_t size = 1;
  for (int i = 0; i < extents.size(); ++i) {
    size = lesser(mul_wide(size, static_cast<uint64_t>(extents[i])), limit).low;
  }
  return size;
}

/// Whether the least and the greatest offset of a shape with some elements are values of Offset.
template <class Offset>
WARPMOD_HD constexpr bool offsets_fit(const dim_list& extents, const dim_list& strides) noexcept {
  uint128 above{};
  uint128 below{};
  for (int i = 0; i < extents.size(); ++i) {
    if (extents[i] > 1 && strides.is_clamped(i)) return false;
    uint128& reach = strides[i] < 0 ? below : above;
    reach = reach + mul_wide(static_cast<uint64_t>(extents[i] - 1), magnitude(strides[i]));
  }
  return !(uint128{max_of<Offset>, 0} < above) &&
         !(uint128{is_signed<Offset> ? max_of<Offset> + 1 : 0, 0} < below);
}

template <class Index, class Offset>
WARPMOD_HD constexpr warpmod_status check_layout(layout_request request, int least_rank,
                                                 int capacity) noexcept {
  const dim_list& extents = request.extents;
  if (extents.size() < least_rank || extents.size() > capacity) return WARPMOD_BAD_RANK;
  for (int j = 0; j < request.operands; ++j) {
    if (request.strides[j].size() != extents.size()) return WARPMOD_BAD_STRIDE_COUNT;
  }
  int64_t longest = 0;
  for (int i = 0; i < extents.size(); ++i) {
    if (extents[i] < 0) return WARPMOD_NEGATIVE_EXTENT;
    longest = greater(longest, extents[i]);
  }
  const uint64_t size = element_count(extents);
  if (size == 0) return WARPMOD_OK;
  if (size >> 52 != 0) return WARPMOD_TOO_MANY_ELEMENTS;
  if (!fits<Index>(size - 1) || !fits<Index>(longest)) return WARPMOD_INDEX_OVERFLOW;
  for (int j = 0; j < request.operands; ++j) {
    if (!offsets_fit<Offset>(extents, request.strides[j])) return WARPMOD_OFFSET_OVERFLOW;
  }
  return WARPMOD_OK;
}

/// stride - inner_extent * inner_stride: what one step of an axis adds, once the axis inside it has
/// been counted as if it never wrapped.
WARPMOD_HD constexpr warpmod_weight make_weight(int64_t stride, uint64_t inner_extent,
                                                int64_t inner_stride) noexcept {
  const auto value = [](int64_t x) {
    return x < 0 ? negate(convert(magnitude(x))) : convert(magnitude(x));
  };
  const f64 weight = fma(negate(convert(inner_extent)), value(inner_stride), value(stride));
  return {static_cast<uint64_t>(stride) - inner_extent * static_cast<uint64_t>(inner_stride),
          mul(weight, power_of_two(-16)).bits};
}

/// Fills `capacity` axes, fastest first, for a request that passed check_layout. Spare axes have
/// extent 1, so a loop over the rank and a loop over the capacity agree.
template <class State>
WARPMOD_HD constexpr warpmod_shape fill_layout(layout_request request, dimension_order order,
                                               int capacity, State* axes,
                                               warpmod_weight* weights) noexcept {
  const int rank = request.extents.size();
  const uint64_t size = element_count(request.extents);
  const auto dimension = [&](int axis) { return order == last_fastest ? rank - 1 - axis : axis; };
  const auto extent = [&](int axis) {
    const bool real = size != 0 && axis >= 0 && axis < rank;
    return real ? static_cast<uint64_t>(request.extents[dimension(axis)]) : 1;
  };
  const auto stride = [&](int operand, int axis) {
    return extent(axis) > 1 ? request.strides[operand][dimension(axis)] : 0;
  };

  uint64_t longest_stride = 0;
  for (int k = 0; k < capacity; ++k) {
    axes[k] = make_divisor(static_cast<decltype(axes->negated)>(extent(k)));
    for (int j = 0; j < request.operands; ++j) {
      weights[j * capacity + k] = make_weight(stride(j, k), extent(k - 1), stride(j, k - 1));
      longest_stride = greater(longest_stride, magnitude(stride(j, k)));
    }
  }
  const bool estimable = bit_width(size) + bit_width(longest_stride) <= 70;
  return {size, static_cast<uint32_t>(rank), order == last_fastest, estimable, {}};
}

}  // namespace warpmod::detail
