#pragma once

#include <warpmod/detail/traits.hpp>

namespace warpmod {

/// The integers from `first` to `last`, both included. It is empty if last < first. A table refuses
/// a range that holds a negative number.
struct closed_range {
  uint64_t first = 0;          ///< The least integer.
  uint64_t last = 0;           ///< The greatest integer.
  bool has_negatives = false;  ///< Whether it was given any. `first` and `last` are then 1 and 0.

  /// Holds only 0.
  constexpr closed_range() noexcept = default;

  /// From integers of any types, as in `{1, 100}`.
  template <class First, class Last>
  WARPMOD_HD constexpr closed_range(First from, Last to) noexcept
      : first(static_cast<uint64_t>(from)), last(static_cast<uint64_t>(to)) {
    static_assert(detail::is_integer<decltype(+from)> && detail::is_integer<decltype(+to)>,
                  "warpmod: the ends of a range must be integers");
    const bool starts_negative = detail::is_negative(+from);
    const bool ends_negative = detail::is_negative(+to);
    has_negatives = starts_negative && (!ends_negative || first <= last);
    if (starts_negative || ends_negative) first = 1, last = 0;
  }

  /// How many integers it holds, or 2^64 - 1 if it holds all 2^64.
  [[nodiscard]] WARPMOD_HD constexpr uint64_t size() const noexcept {
    if (last < first) return 0;
    return last - first == ~uint64_t{0} ? last - first : last - first + 1;
  }
};

}  // namespace warpmod
