// From a linear index to offsets or coordinates.
//
// With q[0] the index and q[k + 1] = floor(q[k] / extent[k]), coordinate k is
// q[k] - extent[k] * q[k + 1]. So an offset is the sum of q[k] * weight[k], with no remainders.
#pragma once

#include <warpmod/array.hpp>
#include <warpmod/division/detail/layout_axis.hpp>

namespace warpmod::detail {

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

  /// `weights` has the first operand's, and each further operand's `spacing` after the last.
  template <class Offset, int Operands, class Method>
  [[nodiscard]] WARPMOD_HD constexpr array<Offset, Operands> offsets(uint64_t linear,
                                                                     const warpmod_weight* weights,
                                                                     int spacing,
                                                                     Method method) const noexcept {
    if constexpr (is_narrow<Offset>) {
      return summed<Offset, Operands>(linear, weights, spacing, method);
    } else if constexpr (Method::uses_fp64) {
      // The fallback is rare, so it takes the shorter code. More can stop a compiler from unrolling
      // the caller's loop.
      if (shape.estimable != 0)
        return estimated<Offset, Operands>(linear, weights, spacing, method);
      return summed<Offset, Operands>(linear, weights, spacing, method);
    } else {
      return summed_in_parts<Offset, Operands>(linear, weights, spacing, method);
    }
  }

  /// In the caller's order of dimensions, followed by zeros.
  template <class Index, class Method>
  [[nodiscard]] WARPMOD_HD constexpr array<Index, Capacity> coordinates(
      uint64_t linear, Method method) const noexcept {
    array<index_word, Capacity> by_axis{};
    for_each_quotient<own_axes>(linear, method, [&](int k, uint64_t q) {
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

  /// Calls visit(k, q[k]) for each axis, in order.
  template <axis_list List, class Method, class Visit>
  WARPMOD_HD constexpr void for_each_quotient(uint64_t q, Method /*method*/,
                                              Visit visit) const noexcept {
    visit(0, q);
    if constexpr (Method::uses_fp64) {
      WARPMOD_UNROLL
      for (int k = 1; k < Capacity; ++k) {
        if (k >= rank<List>()) break;
        // Quotients stay 64 bits wide between FP64 steps: narrowing one costs a move.
        visit(k, q = quotient_by_fp64<List>(q, axes[k - 1]));
      }
    } else {
      divide_from<List, 0, first_bits_of<Axis>>(q, visit);
    }
  }

  /// Divides q[K] by axis K, and so on, in integers. The axis before had a width of `Bits`.
  template <axis_list List, int K, int Bits, class Visit>
  WARPMOD_HD constexpr void divide_from(uint64_t q, Visit visit) const noexcept {
    if constexpr (K + 1 < Capacity && narrowing{first_bits_of<Axis>}.is_allowed(K, Bits)) {
      const int wider_axes =
          widened(Bits == 52 ? shape.past_32_bits[List] : shape.past_23_bits[List]);
      if (K >= wider_axes) return divide_in<List, K, narrowing::below(Bits)>(q, visit);
    }
    divide_in<List, K, Bits>(q, visit);
  }

  /// The same, where axis K itself has a width of `Bits`.
  template <axis_list List, int K, int Bits, class Visit>
  WARPMOD_HD constexpr void divide_in(uint64_t q, Visit visit) const noexcept {
    constexpr bool may_narrow_later = K < narrowing::last_axis && Bits > 23;
    constexpr int end = may_narrow_later ? lesser(K + 1, Capacity - 1) : Capacity - 1;
    WARPMOD_UNROLL
    for (int k = K; k < end; ++k) {
      if (k + 1 >= rank<List>()) return;
      visit(k + 1, q = quotient_of<Bits, List>(q, axes[k]));
    }
    if constexpr (end < Capacity - 1) divide_from<List, end, Bits>(q, visit);
  }

  /// Offsets from plain products, which wrap.
  template <class Offset, int Operands, class Method>
  [[nodiscard]] WARPMOD_HD constexpr array<Offset, Operands> summed(uint64_t linear,
                                                                    const warpmod_weight* weights,
                                                                    int spacing,
                                                                    Method method) const noexcept {
    using word = word_t<Offset>;
    array<Offset, Operands> result{};
    for_each_quotient<merged_axes>(linear, method, [&](int k, uint64_t q) {
      WARPMOD_UNROLL
      for (int j = 0; j < Operands; ++j) {
        const word term =
            static_cast<word>(narrow(q)) * static_cast<word>(weights[j * spacing + k].wrapped);
        result[j] = static_cast<Offset>(static_cast<word>(result[j]) + term);
      }
    });
    return result;
  }

  /// 64-bit offsets with one sum for the low halves' products, and one for the cross products,
  /// which reach only the high word. Each product is then one instruction, and a narrow quotient
  /// drops one.
  template <class Offset, int Operands, class Method>
  [[nodiscard]] WARPMOD_HD constexpr array<Offset, Operands> summed_in_parts(
      uint64_t linear, const warpmod_weight* weights, int spacing, Method method) const noexcept {
    array<uint64_t, Operands> low{};
    array<uint32_t, Operands> cross{};
    for_each_quotient<merged_axes>(linear, method, [&](int k, uint64_t q) {
      WARPMOD_UNROLL
      for (int j = 0; j < Operands; ++j) {
        const uint64_t weight = weights[j * spacing + k].wrapped;
        low[j] = mad_wrapping(low_half(q), low_half(weight), low[j]);
        cross[j] += low_half(q) * high_half(weight) + high_half(narrow(q)) * low_half(weight);
      }
    });
    array<Offset, Operands> result{};
    WARPMOD_UNROLL
    for (int j = 0; j < Operands; ++j) {
      result[j] = static_cast<Offset>(join(high_half(low[j]) + cross[j], low_half(low[j])));
    }
    return result;
  }

  /// 64-bit offsets with no wide multiply: integers sum the low word exactly, and FP64 sums the
  /// whole roughly, which is enough to tell the high word.
  ///
  /// An estimable shape has size * |stride| < 2^70, so its terms total less than 2^76. Rounding the
  /// weights and at most 33 sums, each to 53 bits or to 2^16, then errs by less than 2^29.
  template <class Offset, int Operands, class Method>
  [[nodiscard]] WARPMOD_HD constexpr array<Offset, Operands> estimated(
      uint64_t linear, const warpmod_weight* weights, int spacing, Method method) const noexcept {
    array<uint32_t, Operands> low{};
    array<f64, Operands> whole{};
    // 1. The rough sums are in units of 2^16. Each starts at 2^64, which keeps it positive, plus
    //    2^31, which will round its high word to nearest.
    for (f64& sum : whole.values) sum = count((uint64_t{1} << 48) + (1U << 15));
    // 2. Add each term to both sums.
    for_each_quotient<merged_axes>(linear, method, [&](int k, uint64_t q) {
      WARPMOD_UNROLL
      for (int j = 0; j < Operands; ++j) {
        const warpmod_weight& weight = weights[j * spacing + k];
        low[j] += low_half(q) * low_half(weight.wrapped);
        whole[j] = fma(count(q), f64{weight.scaled}, whole[j]);
      }
    });
    // 3. Without the exact low word, a rough sum is within 2^29 of a multiple of 2^32.
    array<Offset, Operands> result{};
    WARPMOD_UNROLL
    for (int j = 0; j < Operands; ++j) {
      const f64 high = fma(count(low[j]), negate(power_of_two(-16)), whole[j]);
      result[j] = static_cast<Offset>(join(low_half(high.bits >> 16), low[j]));
    }
    return result;
  }
};

}  // namespace warpmod::detail
