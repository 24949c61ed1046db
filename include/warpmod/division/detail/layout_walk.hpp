// From a linear index to offsets or coordinates.
//
// With q[0] the index and q[k + 1] = floor(q[k] / extent[k]), coordinate k is
// q[k] - extent[k] * q[k + 1]. So an offset is the sum of q[k] * weight[k], with no remainders.
#pragma once

#include <warpmod/array.hpp>
#include <warpmod/division/detail/layout_axis.hpp>
#include <warpmod/division/detail/layout_sums.hpp>

namespace warpmod::detail {

/// Each operand's weights start `spacing` after those of the one before.
struct weight_table {
  const warpmod_weight* weights;
  int spacing;

  [[nodiscard]] WARPMOD_HD constexpr const warpmod_weight& of(int operand,
                                                              int axis) const noexcept {
    return weights[operand * spacing + axis];
  }
};

/// The parts of a layout, wherever they are stored, with room for Capacity axes. If `IsFull`, the
/// rank is Capacity, and a walk takes every axis without asking how many are left after merging.
template <class Axis, int Capacity, bool IsFull = false>
struct layout_walk {
  const warpmod_shape& shape;
  const Axis* axes;

  template <axis_list List = own_axes>
  [[nodiscard]] WARPMOD_HD constexpr int rank() const noexcept {
    return IsFull ? Capacity : widened(shape.ranks[List]);
  }

  /// The offsets of N indices, which share every branch.
  template <class Offset, int Operands, int N, class Method>
  [[nodiscard]] WARPMOD_HD constexpr array<array<Offset, Operands>, N> offsets(
      array<uint64_t, N> linear, weight_table table, Method method) const noexcept {
    if constexpr (is_narrow<Offset>) {
      return totals<wrapping_sum<Offset>, Operands>(linear, table, method);
    } else if constexpr (Method::uses_fp64) {
      // The fallback is rare, so it takes the shorter code. More can stop a compiler from unrolling
      // the caller's loop.
      if (shape.estimable != 0)
        return totals<estimated_sum<Offset>, Operands>(linear, table, method);
      return totals<wrapping_sum<Offset>, Operands>(linear, table, method);
    } else {
      return totals<sum_in_parts<Offset>, Operands>(linear, table, method);
    }
  }

  /// The offset of one index, in the operand that has these weights.
  template <class Offset, class Method>
  [[nodiscard]] WARPMOD_HD constexpr Offset offset(uint64_t linear, const warpmod_weight* weights,
                                                   Method method) const noexcept {
    return offsets<Offset, 1>(array<uint64_t, 1>{linear}, {weights, 0}, method)[0][0];
  }

  /// In the caller's order of dimensions, followed by zeros.
  template <class Index, class Method>
  [[nodiscard]] WARPMOD_HD constexpr array<Index, Capacity> coordinates(
      uint64_t linear, Method method) const noexcept {
    array<index_word, Capacity> by_axis{};
    for_each_quotient<own_axes>(array<uint64_t, 1>{linear}, method,
                                [&](int k, int /*i*/, uint64_t q) {
                                  by_axis[k] = narrow(q);
                                  if (k > 0) by_axis[k - 1] -= narrow(q) * axes[k - 1].extent;
                                });
    array<Index, Capacity> result{};
    WARPMOD_UNROLL
    for (int k = 0; k < Capacity; ++k) {
      if (k >= rank()) break;
      const index_word reversed = by_axis[rank() - 1 - k];
      result[k] = static_cast<Index>(shape.last_fastest != 0 ? reversed : by_axis[k]);
    }
    return result;
  }

 private:
  using index_word = decltype(Axis::extent);

  /// A device compares bytes in 16 bits, which its uniform registers cannot do.
  WARPMOD_HD static constexpr int widened(uint8_t x) noexcept {
    return static_cast<int>(to_word(x));
  }

  WARPMOD_HD static constexpr index_word narrow(uint64_t q) noexcept {
    return static_cast<index_word>(q);
  }

  /// Calls visit(k, i, q[k]) for each axis k in order, and each index i.
  template <axis_list List, int N, class Method, class Visit>
  WARPMOD_HD constexpr void for_each_quotient(array<uint64_t, N> q, Method /*method*/,
                                              Visit visit) const noexcept {
    WARPMOD_UNROLL
    for (int i = 0; i < N; ++i) visit(0, i, q[i]);
    if constexpr (Method::uses_fp64) {
      WARPMOD_UNROLL
      for (int k = 1; k < Capacity; ++k) {
        if (k >= rank<List>()) break;
        // Quotients stay 64 bits wide between FP64 steps: narrowing one costs a move.
        WARPMOD_UNROLL
        for (int i = 0; i < N; ++i) visit(k, i, q[i] = quotient_by_fp64<List>(q[i], axes[k - 1]));
      }
    } else {
      divide_from<List, 0, first_bits_of<Axis>>(q, visit);
    }
  }

  /// Divides q[K] by axis K, and so on, in integers. The axis before had a width of `Bits`.
  template <axis_list List, int K, int Bits, class Indices, class Visit>
  WARPMOD_HD constexpr void divide_from(Indices q, Visit visit) const noexcept {
    if constexpr (K + 1 < Capacity && narrowing{first_bits_of<Axis>}.is_allowed(K, Bits)) {
      const int wider_axes =
          widened(Bits == 52 ? shape.past_32_bits[List] : shape.past_23_bits[List]);
      if (K >= wider_axes) return divide_in<List, K, narrowing::below(Bits)>(q, visit);
    }
    divide_in<List, K, Bits>(q, visit);
  }

  /// The same, where axis K itself has a width of `Bits`.
  template <axis_list List, int K, int Bits, class Indices, class Visit>
  WARPMOD_HD constexpr void divide_in(Indices q, Visit visit) const noexcept {
    constexpr bool may_narrow_later = K < narrowing::last_axis && Bits > 23;
    constexpr int end = may_narrow_later ? lesser(K + 1, Capacity - 1) : Capacity - 1;
    constexpr int bits = is_halved<Axis>(List, K, Bits) ? 31 : Bits;
    WARPMOD_UNROLL
    for (int k = K; k < end; ++k) {
      if (k + 1 >= rank<List>()) return;
      WARPMOD_UNROLL
      for (int i = 0; i < Indices::size(); ++i) {
        visit(k + 1, i, q[i] = quotient_of<bits, List>(q[i], axes[k]));
      }
    }
    if constexpr (end < Capacity - 1) divide_from<List, end, Bits>(q, visit);
  }

  /// Adds up each index's terms for each operand, in a Sum from layout_sums.hpp.
  template <class Sum, int Operands, int N, class Method>
  [[nodiscard]] WARPMOD_HD constexpr auto totals(array<uint64_t, N> linear, weight_table weights,
                                                 Method method) const noexcept {
    array<array<Sum, Operands>, N> sums{};
    for_each_quotient<merged_axes>(linear, method, [&](int k, int i, uint64_t q) {
      WARPMOD_UNROLL
      for (int j = 0; j < Operands; ++j) sums[i][j].add(q, narrow(q), weights.of(j, k));
    });
    array<array<decltype(Sum{}.total()), Operands>, N> result{};
    WARPMOD_UNROLL
    for (int i = 0; i < N; ++i) {
      WARPMOD_UNROLL
      for (int j = 0; j < Operands; ++j) result[i][j] = sums[i][j].total();
    }
    return result;
  }
};

}  // namespace warpmod::detail
