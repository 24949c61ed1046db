#pragma once

#include <warpmod/detail/word.hpp>

namespace warpmod {

/// An exact sum of up to `most_terms` products of words, for T = uint32_t or uint64_t. It starts at
/// 0 and belongs to no modulus: reduce it once, at the end.
///
///     accumulator<uint64_t> sum;
///     for (int k = 0; k < n; ++k) sum.add(a[row * n + k], b[k * n + column]);
///     return m.reduce(sum);
template <class T>
class accumulator {
  static_assert(detail::is_unsigned<T> && detail::is_full_word<T>,
                "warpmod: an accumulator's word is a uint32_t or a uint64_t");

 public:
  using word = detail::word_t<T>;  ///< T, by its standard name.

  /// After more products than this, the sum is unspecified.
  static constexpr uint32_t most_terms = uint32_t{1} << 31;

  /// Adds a * b, for unsigned integers that are no wider than T.
  template <class A, class B>
  WARPMOD_HD constexpr void add(A a, B b) noexcept {
    static_assert(is_operand<A> && is_operand<B>,
                  "warpmod: an accumulator takes unsigned integers no wider than its word; "
                  "reduce others first, and pass a ring's elements through raw()");
    using detail::high_half, detail::low_half;
    if constexpr (detail::is_narrow<T>) {
      columns_[0].add(a, b);
    } else if (detail::on_host) {
      // A CPU has 64-bit products, so it joins the outer columns and leaves the middle one empty.
      detail::product_sum<word> sum{{columns_[0].low, columns_[2].low}, columns_[2].carries};
      sum.add(a, b);
      columns_[0].low = sum.low.low;
      columns_[2] = {sum.low.high, low_half(sum.carries)};
    } else {
      columns_[0].add(low_half(word{a}), low_half(word{b}));
      columns_[1].add(low_half(word{a}), high_half(word{b}));
      columns_[1].add(high_half(word{a}), low_half(word{b}));
      columns_[2].add(high_half(word{a}), high_half(word{b}));
    }
  }

  /// The sum in three words: `low` has two of them, and `carries` the top one.
  [[nodiscard]] WARPMOD_HD constexpr detail::product_sum<word> total() const noexcept {
    if constexpr (detail::is_narrow<T>) {
      return columns_[0];
    } else {
      const auto& [low, middle, high] = columns_;
      const uint128 outer = detail::join(high.low, low.low);
      const uint128 shifted = detail::join(middle.low >> 32, middle.low << 32);
      const uint128 carried = detail::join(detail::join(middle.carries, low.carries), word{0});
      const detail::carried_sum first = detail::add_with_carry(outer, shifted);
      const detail::carried_sum second = detail::add_with_carry(first.sum, carried);
      return {second.sum, word{high.carries} + first.carry + second.carry};
    }
  }

 private:
  template <class X>
  static constexpr bool is_operand = detail::is_unsigned<X> && sizeof(X) <= sizeof(T);

  /// Column i sums the products of 32-bit halves whose place is 2^(32 i). No carry passes between
  /// columns until the end, so a GPU spends little more than the multiplications.
  detail::product_sum<uint32_t> columns_[detail::is_narrow<T> ? 1 : 3]{};
};

}  // namespace warpmod
