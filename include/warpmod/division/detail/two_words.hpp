// Two words over one: algorithm 4 of Moeller and Granlund, "Improved division by invariant
// integers" (2011).
#pragma once

#include <warpmod/detail/word.hpp>
#include <warpmod/division/div_result.hpp>

namespace warpmod::detail {

/// A divisor that has been shifted up until its top bit is set.
struct normalized_divisor {
  uint64_t value;
  uint64_t reciprocal;  ///< normalized_reciprocal(value)
  int shift;            ///< From 0 to 63.
};

/// u over d.value, for u.high < d.value. The first estimate is within one of the quotient, and its
/// low word tells on which side.
WARPMOD_HD constexpr div_result<uint64_t> divide_normalized(uint128 u,
                                                            normalized_divisor d) noexcept {
  const uint128 estimate = mad_wide(d.reciprocal, u.high, u.low);
  const uint64_t q = estimate.high + u.high + 1;
  const uint64_t first = u.low + q * (0 - d.value);
  const bool over = first > estimate.low;  // Then q is 1 too large, or rarely just right.
  const uint64_t second = add_if(over, first, d.value);
  const bool under = second >= d.value;
  return {q - uint64_t{over} + uint64_t{under}, add_if(under, second, 0 - d.value)};
}

/// x over the divisor as it was before its shift, which x.high must be below.
WARPMOD_HD constexpr div_result<uint64_t> divide_two_words(uint128 x,
                                                           normalized_divisor d) noexcept {
  const auto [q, r] = divide_normalized(x << d.shift, d);
  return {q, r >> d.shift};
}

}  // namespace warpmod::detail
