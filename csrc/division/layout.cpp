#include "division/layout.hpp"

#include "crate.hpp"
#include "host.hpp"

namespace warpmod::batch {
namespace {

// Callers may keep the axes in an array of divisor states, as the crate does.
static_assert(sizeof(warpmod_axis32) == sizeof(warpmod_divisor32));
static_assert(sizeof(warpmod_axis64) == sizeof(warpmod_divisor64));

/// One operand of a layout whose rank and capacity are known only at run time.
template <class Index, class Offset>
struct operand_view {
  using index = Index;
  using offset = Offset;
  using axis = detail::axis_state_t<Index>;

  warpmod_layout parts;
  uint64_t operand;

  [[nodiscard]] axis* axes() const { return static_cast<axis*>(parts.axes); }
  [[nodiscard]] warpmod_weight* weights() const { return parts.weights + operand * parts.capacity; }
  [[nodiscard]] uint64_t size() const { return parts.shape->size; }
  [[nodiscard]] detail::layout_walk<axis, max_rank> walk() const { return {*parts.shape, axes()}; }
  template <class Method>
  [[nodiscard]] Offset offset_in(int /*operand*/, Index linear, Method method) const {
    return walk().template offset<Offset>(static_cast<uint64_t>(linear), weights(), method);
  }
};

/// The strides of each operand in turn.
struct stride_lists {
  const int64_t* strides;
  size_t rank;

  dim_list operator[](int j) const { return {strides + static_cast<size_t>(j) * rank, rank}; }
};

/// Calls `visit` with a view of one operand, if the description makes sense.
template <class Visit>
warpmod_status with_view(const warpmod_layout* layout, uint64_t operand, Visit visit) {
  if (layout == nullptr || layout->shape == nullptr || layout->axes == nullptr ||
      layout->weights == nullptr || layout->capacity == 0 || layout->capacity > max_rank ||
      operand >= layout->operands || layout->operands > INT32_MAX / max_rank) {
    return WARPMOD_BAD_ARGUMENT;
  }
  return with_row(registers{}, layout->index, [&](auto index) {
    using Index = typename decltype(index)::type;
    return with_row(registers{}, layout->offset, [&](auto offset) {
      return visit(operand_view<Index, typename decltype(offset)::type>{*layout, operand});
    });
  });
}

}  // namespace
}  // namespace warpmod::batch

using namespace warpmod;
using namespace warpmod::batch;

warpmod_status warpmod_layout_init(const warpmod_layout* layout, const uint64_t* extents,
                                   const int64_t* strides, size_t rank, int last_fastest) {
  if (rank != 0 && (extents == nullptr || strides == nullptr)) return WARPMOD_BAD_ARGUMENT;
  return with_view(layout, 0, [&](auto view) {
    using viewed = decltype(view);
    const int capacity = static_cast<int>(layout->capacity);
    const dim_list extent_list(extents, rank);
    const detail::layout_request<stride_lists> request{
        extent_list, {strides, rank}, static_cast<int>(layout->operands)};
    const warpmod_status status =
        detail::check_layout<typename viewed::index, typename viewed::offset>(request, 0, capacity);
    if (status != WARPMOD_OK) return status;
    *layout->shape = detail::fill_layout(request, static_cast<dimension_order>(last_fastest != 0),
                                         capacity, view.axes(), view.weights());
    return WARPMOD_OK;
  });
}

warpmod_status warpmod_layout_apply(const warpmod_layout* layout, const warpmod_batch* batch) {
  if (batch == nullptr) return WARPMOD_BAD_ARGUMENT;
  return with_view(layout, batch->parameter, [&](auto view) {
    using viewed = decltype(view);
    if (batch->type != layout->index) return WARPMOD_BAD_ARGUMENT;
    // An offset has the same bits with either sign.
    using any_sign = operand_view<typename viewed::index, detail::word_t<typename viewed::offset>>;
    return run<functor<offsets, only_op, any_sign, typename viewed::index>>(
        {view.parts, view.operand}, *batch);
  });
}

warpmod_status warpmod_layout_coordinates(const warpmod_layout* layout, uint64_t linear,
                                          uint64_t* coordinates) {
  return with_view(layout, 0, [&](auto view) {
    if (coordinates == nullptr || linear >= view.size()) return WARPMOD_BAD_ARGUMENT;
    const auto found = view.walk().template coordinates<uint64_t>(linear, integer);
    for (int k = 0; k < view.walk().rank(); ++k) coordinates[k] = found[k];
    return WARPMOD_OK;
  });
}

uint64_t warpmod_layout_offset(const warpmod_layout* layout, uint64_t linear, uint32_t operand) {
  uint64_t offset = 0;
  with_view(layout, operand, [&](auto view) {
    using Index = typename decltype(view)::index;
    offset = static_cast<uint64_t>(view.offset_in(0, static_cast<Index>(linear), integer));
    return WARPMOD_OK;
  });
  return offset;
}

void warpmod_layout_describe(const warpmod_layout* layout, uint32_t operand, uint64_t* extents,
                             int64_t* strides) {
  with_view(layout, operand, [&](auto view) {
    detail::describe_layout(*layout->shape, view.axes(), view.weights(), extents, strides);
    return WARPMOD_OK;
  });
}
