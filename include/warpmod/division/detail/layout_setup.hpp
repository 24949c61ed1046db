// Checking a shape, and filling in the parts of a strided layout.
#pragma once

#include <warpmod/status.h>
#include <warpmod/division/detail/layout_axis.hpp>
#include <warpmod/division/dim_list.hpp>

namespace warpmod::detail {

/// What a caller asks of a layout.
template <class Lists = const dim_list*>
struct layout_request {
  const dim_list& extents;
  Lists strides;  ///< strides[j] is the dim_list of operand j.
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

template <class Index, class Offset, class Lists>
WARPMOD_HD constexpr warpmod_status check_layout(layout_request<Lists> request, int least_rank,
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

/// One operand's view of an axis.
struct axis_request {
  uint64_t extent;
  int64_t stride;
};

/// Whether `outer` carries on where `inner` ends, so that the two are one axis.
WARPMOD_HD constexpr bool continues(axis_request inner, int64_t outer_stride) noexcept {
  return (inner.stride < 0) == (outer_stride < 0) &&
         mul_wide(inner.extent, magnitude(inner.stride)) == uint128{magnitude(outer_stride), 0};
}

/// stride - inner extent * inner stride: what one step of an axis adds, once the axis inside it has
/// been counted as if it never wrapped. Both forms of the weights sum to the same offsets.
WARPMOD_HD constexpr warpmod_weight make_weight(axis_request axis, axis_request inner) noexcept {
  const auto value = [](int64_t x) {
    return x < 0 ? negate(convert(magnitude(x))) : convert(magnitude(x));
  };
  const f64 weight = fma(negate(convert(inner.extent)), value(inner.stride), value(axis.stride));
  return {static_cast<uint64_t>(axis.stride) - inner.extent * static_cast<uint64_t>(inner.stride),
          mul(weight, power_of_two(-16)).bits};
}

/// The caller's number for axis k, which counts from the fastest.
WARPMOD_HD constexpr int dimension_of(int k, int rank, bool is_last_fastest) noexcept {
  return is_last_fastest ? rank - 1 - k : k;
}

/// Marks the axes that start a merged one: those of extent 2 or more, unless they continue the one
/// before in every operand. Returns how many there are, and writes their merged extents.
template <class Lists, class Axis>
WARPMOD_HD constexpr int merge_axes(layout_request<Lists> request, bool is_last_fastest, Axis* axes,
                                    uint64_t* merged_extents) noexcept {
  const int rank = request.extents.size();
  int merged = 0;
  int leader = 0;  // The dimension that started the last merged axis.
  for (int k = 0; k < rank; ++k) {
    const int dimension = dimension_of(k, rank, is_last_fastest);
    const auto extent = static_cast<uint64_t>(request.extents[dimension]);
    if (extent == 1) continue;
    bool joins = merged > 0;
    for (int j = 0; joins && j < request.operands; ++j) {
      const dim_list& strides = request.strides[j];
      joins = continues({merged_extents[merged - 1], strides[leader]}, strides[dimension]);
    }
    if (joins) {
      merged_extents[merged - 1] *= extent;
    } else {
      axes[k].leads = 1;
      leader = dimension;
      merged_extents[merged++] = extent;
    }
  }
  return merged;
}

/// Sets up one list of divisions, and counts their widths, which never grow. The last axis needs no
/// division, but a walk may go past it, and must do so in a width that holds its coordinate.
template <class Axis>
WARPMOD_HD constexpr void set_divisions(warpmod_shape& shape, axis_list list, Axis* axes,
                                        const uint64_t* extents) noexcept {
  uint64_t size = shape.size;
  int bits = first_bits_of<Axis>;
  for (int k = 0; k < shape.ranks[list]; ++k) {
    const int narrower = narrowing::below(bits);
    if (narrowing{first_bits_of<Axis>}.is_allowed(k, bits) && (size - 1) >> narrower == 0)
      bits = narrower;
    if (bits > 32) ++shape.past_32_bits[list];
    if (bits > 23) ++shape.past_23_bits[list];
    if (k + 1 == shape.ranks[list]) break;
    set_division(axes[k], list, is_halved<Axis>(list, k, bits) ? 31 : bits, extents[k]);
    size = floor_product(subnormal(size), f64{axes[k].reciprocals[list]}).bits;
  }
}

/// Fills one operand's weights, and returns the largest magnitude of a stride that it takes.
///
/// The merged axes come first. Past them every quotient is 0, so those places are free to keep the
/// other axes' strides for describe_layout.
template <class Axis>
WARPMOD_HD constexpr uint64_t fill_weights(const warpmod_shape& shape, const Axis* axes,
                                           const uint64_t* merged_extents, const dim_list& strides,
                                           warpmod_weight* weights) noexcept {
  const int rank = shape.ranks[own_axes];
  int merged = 0;
  int spare = shape.ranks[merged_axes];
  axis_request inner{1, 0};
  uint64_t longest = 0;
  for (int k = 0; k < rank; ++k) {
    const int64_t stride = strides[dimension_of(k, rank, shape.last_fastest != 0)];
    if (axes[k].leads != 0) {
      const axis_request axis{merged_extents[merged], stride};
      weights[merged++] = make_weight(axis, inner);
      inner = axis;
      longest = greater(longest, magnitude(stride));
    } else {
      weights[spare++] = {static_cast<uint64_t>(stride), 0};
    }
  }
  return longest;
}

/// Fills `capacity` axes, fastest first, for a request that passed check_layout. A walk over the
/// rank and a walk over the capacity agree.
template <class Lists, class Axis>
WARPMOD_HD constexpr warpmod_shape fill_layout(layout_request<Lists> request, dimension_order order,
                                               int capacity, Axis* axes,
                                               warpmod_weight* weights) noexcept {
  const int rank = request.extents.size();
  warpmod_shape shape{};
  shape.size = element_count(request.extents);
  shape.ranks[own_axes] = static_cast<uint8_t>(rank);
  shape.last_fastest = order == last_fastest;

  uint64_t extents[max_rank]{};
  for (int k = 0; k < capacity; ++k) axes[k] = unused_axis<Axis>();
  for (int k = 0; k < rank; ++k) {
    extents[k] =
        static_cast<uint64_t>(request.extents[dimension_of(k, rank, order == last_fastest)]);
    axes[k].extent = static_cast<decltype(Axis::extent)>(extents[k]);
    // An empty shape divides nothing, and its extents need not fit. Keep them for describing.
    if (shape.size == 0) axes[k].reciprocals[own_axes] = extents[k];
  }
  if (shape.size != 0) {
    set_divisions(shape, own_axes, axes, extents);
    shape.ranks[merged_axes] =
        static_cast<uint8_t>(merge_axes(request, order == last_fastest, axes, extents));
    set_divisions(shape, merged_axes, axes, extents);
  }

  uint64_t longest_stride = 0;
  for (int j = 0; j < request.operands; ++j) {
    warpmod_weight* own = weights + j * capacity;
    for (int k = rank; k < capacity; ++k) own[k] = {};
    longest_stride =
        greater(longest_stride, fill_weights(shape, axes, extents, request.strides[j], own));
  }
  shape.estimable = bit_width(shape.size) + bit_width(longest_stride) <= 70;
  return shape;
}

/// Undoes fill_layout for one operand: writes `rank` extents and strides, in the caller's order.
template <class Axis>
WARPMOD_HD constexpr void describe_layout(const warpmod_shape& shape, const Axis* axes,
                                          const warpmod_weight* weights, uint64_t* extents,
                                          int64_t* strides) noexcept {
  const int rank = shape.ranks[own_axes];
  int merged = 0;
  int spare = shape.ranks[merged_axes];
  uint64_t inner_span = 0;  // Stride times extent, for the merged axis so far.
  for (int k = 0; k < rank; ++k) {
    const int dimension = dimension_of(k, rank, shape.last_fastest != 0);
    const bool leads = axes[k].leads != 0;
    if (leads) inner_span += weights[merged++].wrapped;
    strides[dimension] = static_cast<int64_t>(leads ? inner_span : weights[spare++].wrapped);
    extents[dimension] = shape.size == 0 ? axes[k].reciprocals[own_axes] : axes[k].extent;
    inner_span *= extents[dimension];
  }
}

}  // namespace warpmod::detail
