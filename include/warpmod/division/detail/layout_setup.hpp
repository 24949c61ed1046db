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

/// An axis as it was asked for. Outside the rank it has extent 1 and stride 0.
struct axis_request {
  uint64_t extent;
  int64_t stride;

  /// An axis of extent 1 never steps, so its stride may be too large to round well.
  [[nodiscard]] WARPMOD_HD constexpr int64_t stride_taken() const noexcept {
    return extent > 1 ? stride : 0;
  }
};

/// stride - inner extent * inner stride: what one step of an axis adds, once the axis inside it has
/// been counted as if it never wrapped. Both forms of the weights sum to the same offsets.
WARPMOD_HD constexpr warpmod_weight make_weight(axis_request axis, axis_request inner) noexcept {
  const auto value = [](int64_t x) {
    return x < 0 ? negate(convert(magnitude(x))) : convert(magnitude(x));
  };
  const f64 weight =
      fma(negate(convert(inner.extent)), value(inner.stride_taken()), value(axis.stride_taken()));
  return {static_cast<uint64_t>(axis.stride) - inner.extent * static_cast<uint64_t>(inner.stride),
          mul(weight, power_of_two(-16)).bits};
}

/// The caller's number for axis k, which counts from the fastest.
WARPMOD_HD constexpr int dimension_of(int k, int rank, bool is_last_fastest) noexcept {
  return is_last_fastest ? rank - 1 - k : k;
}

/// Fills `capacity` axes, fastest first, for a request that passed check_layout. Spare axes have
/// extent 1, so a loop over the rank and a loop over the capacity agree.
template <class State>
WARPMOD_HD constexpr warpmod_shape fill_layout(layout_request request, dimension_order order,
                                               int capacity, State* axes,
                                               warpmod_weight* weights) noexcept {
  const int rank = request.extents.size();
  const uint64_t size = element_count(request.extents);
  const auto axis = [&](int operand, int k) {
    if (k < 0 || k >= rank) return axis_request{1, 0};
    const int dimension = dimension_of(k, rank, order == last_fastest);
    return axis_request{static_cast<uint64_t>(request.extents[dimension]),
                        request.strides[operand][dimension]};
  };

  uint64_t longest_stride = 0;
  for (int k = 0; k < capacity; ++k) {
    const uint64_t extent = axis(0, k).extent;
    axes[k] = make_divisor(static_cast<decltype(axes->negated)>(size == 0 ? 1 : extent));
    // An empty shape divides nothing, and its extents need not be divisors. Keep them for
    // describing.
    if (size == 0) axes[k].reciprocal = extent;
    for (int j = 0; j < request.operands; ++j) {
      weights[j * capacity + k] = make_weight(axis(j, k), axis(j, k - 1));
      longest_stride = greater(longest_stride, magnitude(axis(j, k).stride_taken()));
    }
  }
  const bool estimable = bit_width(size) + bit_width(longest_stride) <= 70;
  return {size, static_cast<uint32_t>(rank), order == last_fastest, estimable, {}};
}

/// Undoes fill_layout for one operand: writes `rank` extents and strides, in the caller's order.
template <class State>
WARPMOD_HD constexpr void describe_layout(const warpmod_shape& shape, const State* axes,
                                          const warpmod_weight* weights, uint64_t* extents,
                                          int64_t* strides) noexcept {
  const int rank = static_cast<int>(shape.rank);
  uint64_t inner_span = 0;
  for (int k = 0; k < rank; ++k) {
    const int dimension = dimension_of(k, rank, shape.last_fastest != 0);
    const uint64_t stride = weights[k].wrapped + inner_span;
    extents[dimension] = shape.size == 0 ? axes[k].reciprocal : 0 - axes[k].negated;
    strides[dimension] = static_cast<int64_t>(stride);
    inner_span = extents[dimension] * stride;
  }
}

}  // namespace warpmod::detail
