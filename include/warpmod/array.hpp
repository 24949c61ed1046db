#pragma once

#include <warpmod/detail/config.hpp>

namespace warpmod {

/// N values, as std::array but usable in any device code.
template <class T, int N>
struct array {
  T values[N];

  template <class Index>
  [[nodiscard]] WARPMOD_HD constexpr T& operator[](Index i) noexcept {
    return values[i];
  }
  template <class Index>
  [[nodiscard]] WARPMOD_HD constexpr const T& operator[](Index i) const noexcept {
    return values[i];
  }
  [[nodiscard]] WARPMOD_HD constexpr const T* begin() const noexcept { return values; }
  [[nodiscard]] WARPMOD_HD constexpr const T* end() const noexcept { return values + N; }
  [[nodiscard]] WARPMOD_HD static constexpr int size() noexcept { return N; }
};

}  // namespace warpmod
