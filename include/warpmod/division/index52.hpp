#pragma once

#include <warpmod/detail/convert.hpp>

namespace warpmod {

/// An integer in [0, 2^52), as every real tensor index is. It divides in one FP64 instruction.
class index52 {
 public:
  constexpr index52() noexcept = default;

  /// Stops unless `accepts(n)`.
  template <class N, detail::when<detail::is_integer<N>> = 0>
  WARPMOD_HD constexpr explicit index52(N n) noexcept : value_(static_cast<uint64_t>(n)) {
    detail::require(accepts(n), WARPMOD_CAUSE("an index52 must be in [0, 2^52)"));
  }

  template <class N>
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(N n) noexcept {
    return detail::fits<uint64_t>(n) && static_cast<uint64_t>(n) >> 52 == 0;
  }

  /// Skips the check. Outside [0, 2^52), quotients and remainders are unspecified.
  template <class N>
  [[nodiscard]] WARPMOD_HD static constexpr index52 unchecked(N n) noexcept {
    index52 index;
    index.value_ = detail::wrapping_cast<uint64_t>(n);
    return index;
  }

  WARPMOD_HD constexpr operator uint64_t() const noexcept { return value_; }

 private:
  uint64_t value_ = 0;
};

}  // namespace warpmod
