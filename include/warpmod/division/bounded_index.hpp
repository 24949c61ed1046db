#pragma once

#include <warpmod/detail/convert.hpp>

namespace warpmod {

/// An integer in [0, 2^Bits), which divides faster for being small. Use it as index23 or index52.
template <int Bits>
class bounded_index {
  static_assert(Bits == 23 || Bits == 52, "warpmod: an index has 23 or 52 bits");

 public:
  /// uint32_t for 23 bits, and uint64_t for 52.
  using word = detail::choose_t<Bits == 23, uint32_t, uint64_t>;

  /// The index 0.
  constexpr bounded_index() noexcept = default;

  /// Stops unless `accepts(n)`.
  template <class N, detail::when<detail::is_integer<N>> = 0>
  WARPMOD_HD constexpr explicit bounded_index(N n) noexcept : value_(static_cast<word>(n)) {
    detail::require(accepts(n), Bits == 23 ? WARPMOD_CAUSE("an index23 must be in [0, 2^23)")
                                           : WARPMOD_CAUSE("an index52 must be in [0, 2^52)"));
  }

  /// Whether n is in [0, 2^Bits).
  template <class N>
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(N n) noexcept {
    return detail::fits<uint64_t>(n) && static_cast<uint64_t>(n) >> Bits == 0;
  }

  /// Skips the check. Outside [0, 2^Bits), quotients and remainders are unspecified.
  template <class N>
  [[nodiscard]] WARPMOD_HD static constexpr bounded_index unchecked(N n) noexcept {
    bounded_index index;
    index.value_ = detail::wrapping_cast<word>(n);
    return index;
  }

  /// The index as a plain integer.
  WARPMOD_HD constexpr operator word() const noexcept { return value_; }

 private:
  word value_ = 0;
};

namespace detail {

template <class T>
inline constexpr bool is_index = false;
template <int Bits>
inline constexpr bool is_index<bounded_index<Bits>> = true;

}  // namespace detail
}  // namespace warpmod
