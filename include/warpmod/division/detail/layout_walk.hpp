// From a linear index to offsets or coordinates.
//
// With q[0] the index and q[k + 1] = floor(q[k] / extent[k]), coordinate k is
// q[k] - extent[k] * q[k + 1]. So an offset is the sum of q[k] * weight[k], with no remainders.
#pragma once

#include <warpmod/array.hpp>
#include <warpmod/division/detail/unsigned_division.hpp>

namespace warpmod::detail {

/// The parts of a layout, wherever they are stored. `rank` is at most Capacity.
template <class State, int Capacity>
struct layout_walk {
  const warpmod_shape& shape;
  const State* axes;
  int rank;

  /// `weights` has the first operand's, and each further operand's `spacing` after the last.
  template <class Offset, int Operands, class Method>
  [[nodiscard]] WARPMOD_HD constexpr array<Offset, Operands> offsets(uint64_t linear,
                                                                     const warpmod_weight* weights,
                                                                     int spacing,
                                                                     Method method) const noexcept {
    array<Offset, Operands> result{};
    if constexpr (Method::uses_fp64 && is_wide<Offset>) {
      if (shape.estimable != 0)
        return estimated<Offset, Operands>(linear, weights, spacing, method);
    }
    using word = word_t<Offset>;
    for_each_quotient(linear, method, [&](int k, uint64_t q) {
      WARPMOD_UNROLL
      for (int j = 0; j < Operands; ++j) {
        const word term =
            static_cast<word>(narrow(q)) * static_cast<word>(weights[j * spacing + k].wrapped);
        result[j] = static_cast<Offset>(static_cast<word>(result[j]) + term);
      }
    });
    return result;
  }

  /// In the caller's order of dimensions, followed by zeros.
  template <class Index, class Method>
  [[nodiscard]] WARPMOD_HD constexpr array<Index, Capacity> coordinates(
      uint64_t linear, Method method) const noexcept {
    array<index_word, Capacity> by_axis{};
    for_each_quotient(linear, method, [&](int k, uint64_t q) {
      by_axis[k] = narrow(q);
      if (k > 0) by_axis[k - 1] = remainder_from(by_axis[k - 1], narrow(q), axes[k - 1]);
    });
    array<Index, Capacity> result{};
    WARPMOD_UNROLL
    for (int k = 0; k < Capacity; ++k) {
      if (k >= rank) break;
      const index_word reversed = by_axis[rank - 1 - k];
      result[k] = static_cast<Index>(shape.last_fastest != 0 ? reversed : by_axis[k]);
    }
    return result;
  }

 private:
  using index_word = decltype(State::negated);

  WARPMOD_HD static constexpr index_word narrow(uint64_t q) noexcept {
    return static_cast<index_word>(q);
  }

  /// Calls visit(k, q[k]) for each axis.
  template <class Method, class Visit>
  WARPMOD_HD constexpr void for_each_quotient(uint64_t q, Method /*method*/,
                                              Visit visit) const noexcept {
    WARPMOD_UNROLL
    for (int k = 0; k < Capacity; ++k) {
      if (k >= rank) break;
      visit(k, q);
      // Quotients stay 64 bits wide between FP64 steps: narrowing one costs a move.
      q = Method::uses_fp64 ? count_quotient(count(q), axes[k]).bits
                            : divide_by_multiply(narrow(q), axes[k]).first;
    }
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
    for_each_quotient(linear, method, [&](int k, uint64_t q) {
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
