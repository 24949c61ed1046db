#pragma once

#include <warpmod/detail/convert.hpp>

namespace warpmod {

/// Every `step`-th value from `first`: a column of a matrix, or one number of a batch that is
/// stored limb by limb.
template <class T>
struct strided {
  const T* first = nullptr;  ///< The value at index 0.
  int64_t step = 0;          ///< In values, not bytes.

  /// Points at nothing.
  constexpr strided() noexcept = default;

  /// The step may be negative.
  template <class Step>
  WARPMOD_HD constexpr strided(const T* values, Step value_step) noexcept
      : first(values), step(detail::wrapping_cast<int64_t>(value_step)) {}

  /// `first[i * step]`, with no check of bounds.
  template <class Index>
  WARPMOD_HD constexpr T operator[](Index i) const noexcept {
    return first[detail::wrapping_cast<int64_t>(i) * step];
  }
};

}  // namespace warpmod
