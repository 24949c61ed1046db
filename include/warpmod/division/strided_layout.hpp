#pragma once

#include <warpmod/detail/convert.hpp>
#include <warpmod/detail/require.hpp>
#include <warpmod/division/detail/layout_setup.hpp>
#include <warpmod/division/detail/layout_walk.hpp>
#include <warpmod/method.hpp>
#include <warpmod/reason.hpp>

namespace warpmod {

/// As the Rank of a strided_layout: any rank from 0 to `most`, chosen at run time.
template <class Count>
WARPMOD_HD constexpr int up_to(Count most) noexcept {
  const auto rank = detail::wrapping_cast<uint64_t>(most);
  detail::require(rank >= 1 && rank <= max_rank, WARPMOD_CAUSE("a rank must be from 1 to 32"));
  return -static_cast<int>(rank);
}

/// Maps a tensor's linear index to its coordinates, or to its offsets in one or more operands.
///
///     strided_layout<int, 3> one({2, 3, 4}, {1, 2, 6}, last_fastest);
///     strided_layout<int, up_to(25), int64_t, 2> two(extents, {strides, others}, last_fastest);
///
/// Strides may be zero or negative, and extents 0 or 1. A linear index outside [0, size()) gives an
/// unspecified result.
///
/// For offsets, axes that are contiguous in every operand are merged, and those of extent 1 are
/// dropped. A rank of `up_to(most)` then pays only for what is left.
template <class Index, int Rank, class Offset = Index, int Operands = 1>
class strided_layout {
  static constexpr int capacity = Rank < 0 ? -Rank : Rank;
  static constexpr int least_rank = Rank < 0 ? 0 : Rank;
  static_assert(detail::is_full_word<Index> && detail::is_full_word<Offset>,
                "warpmod: indices and offsets must be 32 or 64-bit integers");
  static_assert(capacity >= 1 && capacity <= max_rank, "warpmod: a rank must be from 1 to 32");
  static_assert(Operands >= 1, "warpmod: a layout needs an operand");

 public:
  /// One list of strides, or with several operands a braced list of them.
  using strides_type = detail::choose_t<Operands == 1, dim_list, dim_list[Operands]>;

  /// One element, at offset 0.
  WARPMOD_HD constexpr strided_layout() noexcept : shape_{1, {least_rank, 0}, {}, {}, 1, 1} {
    for (auto& axis : axes_) {
      axis = detail::unused_axis<axis_type>();
      axis.extent = 1;
    }
  }

  /// Stops unless `accepts(extents, strides)`.
  WARPMOD_HD constexpr strided_layout(const dim_list& extents, const strides_type& strides,
                                      dimension_order order) noexcept {
    const warpmod_status status = check(extents, strides);
    if (status == WARPMOD_BAD_RANK) {
      detail::stop("the number of extents, ", extents.size(),
                   Rank < 0 ? ", does not suit the rank, up to " : ", does not suit the rank, ",
                   capacity);
    }
    detail::require(status);
    shape_ = detail::fill_layout(request(extents, strides), order, capacity, axes_, weights_);
  }

  /// Whether the lists suit the rank, there are fewer than 2^52 elements, Index holds every extent
  /// and linear index, and Offset every offset. Strides must be below 2^63.
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(const dim_list& extents,
                                                         const strides_type& strides) noexcept {
    return check(extents, strides) == WARPMOD_OK;
  }

  /// Why the constructor would refuse them, or WARPMOD_OK. `reason` puts that in words.
  [[nodiscard]] WARPMOD_HD static constexpr warpmod_status check(
      const dim_list& extents, const strides_type& strides) noexcept {
    return detail::check_layout<Index, Offset>(request(extents, strides), least_rank, capacity);
  }

  /// The number of elements, which is the product of the extents.
  [[nodiscard]] WARPMOD_HD constexpr uint64_t size() const noexcept { return shape_.size; }

  /// The number of extents that were given.
  [[nodiscard]] WARPMOD_HD constexpr int rank() const noexcept { return walk().rank(); }

  /// The offset in every operand. They share the divisions.
  template <class Linear, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr array<Offset, Operands> offsets(
      Linear linear, Method method = {}) const noexcept {
    const Linear one[] = {linear};
    return offsets(one, method)[0];
  }

  /// The same for each of several indices, as in `offsets({i, i + 256})`. That is faster than a
  /// call for each, since they share the branches on the rank and on the widths of the divisions.
  template <class Linear, int N, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr array<array<Offset, Operands>, N> offsets(
      const Linear (&linear)[N], Method method = {}) const noexcept {
    array<uint64_t, N> words{};
    WARPMOD_UNROLL
    for (int i = 0; i < N; ++i) words[i] = word(linear[i]);
    return walk().template offsets<Offset, Operands>(words, {weights_, capacity}, method);
  }

  /// The offset in the only operand.
  template <class Linear, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr Offset offset(Linear linear,
                                                   Method method = {}) const noexcept {
    static_assert(Operands == 1, "warpmod: with several operands, use offsets()");
    return offsets(linear, method)[0];
  }

  /// The same for each of several indices.
  template <class Linear, int N, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr array<Offset, N> offset(const Linear (&linear)[N],
                                                             Method method = {}) const noexcept {
    static_assert(Operands == 1, "warpmod: with several operands, use offsets()");
    const auto each = offsets(linear, method);
    array<Offset, N> result{};
    WARPMOD_UNROLL
    for (int i = 0; i < N; ++i) result[i] = each[i][0];
    return result;
  }

  /// The offset in one operand, from 0 to Operands - 1. The others cost nothing.
  template <class Linear, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr Offset offset_in(int operand, Linear linear,
                                                      Method method = {}) const noexcept {
    return walk().template offset<Offset>(word(linear), weights_ + operand * capacity, method);
  }

  /// The element's place along each axis, in the order of the extents, with zeros past rank().
  template <class Linear, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr array<Index, capacity> coordinates(
      Linear linear, Method method = {}) const noexcept {
    return walk().template coordinates<Index>(word(linear), method);
  }

 private:
  using axis_type = detail::axis_state_t<Index>;

  WARPMOD_HD static constexpr detail::layout_request<> request(
      const dim_list& extents, const strides_type& strides) noexcept {
    if constexpr (Operands == 1) {
      return {extents, &strides, 1};
    } else {
      return {extents, strides, Operands};
    }
  }

  /// Index holds all of [0, size()), so this changes only an index whose result is unspecified.
  template <class Linear>
  WARPMOD_HD static constexpr uint64_t word(Linear linear) noexcept {
    return detail::wrapping_cast<detail::word_t<Index>>(linear);
  }

  [[nodiscard]] WARPMOD_HD constexpr detail::layout_walk<axis_type, capacity, (Rank > 0)> walk()
      const noexcept {
    return {shape_, axes_};
  }

  warpmod_shape shape_{};
  axis_type axes_[capacity]{};
  warpmod_weight weights_[Operands * capacity]{};
};

}  // namespace warpmod
