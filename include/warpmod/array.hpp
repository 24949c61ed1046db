#pragma once

#include <warpmod/detail/config.hpp>

namespace warpmod {

/// N values, as std::array but usable in any device code.
template <class T, int N>
struct array {
  T values[N];  ///< Public, so that `{1, 2, 3}` initialises an array.

  /// Value i, for i < N. The index is not checked.
  template <class Index>
  [[nodiscard]] WARPMOD_HD constexpr T& operator[](Index i) noexcept {
    return values[i];
  }

  /// The same, to read.
  template <class Index>
  [[nodiscard]] WARPMOD_HD constexpr const T& operator[](Index i) const noexcept {
    return values[i];
  }

  /// For range-based `for`, which can only read.
  [[nodiscard]] WARPMOD_HD constexpr const T* begin() const noexcept { return values; }
  /// Just past the last value.
  [[nodiscard]] WARPMOD_HD constexpr const T* end() const noexcept { return values + N; }
  /// N.
  [[nodiscard]] WARPMOD_HD static constexpr int size() noexcept { return N; }
};

}  // namespace warpmod
