#pragma once

#include <warpmod/detail/convert.hpp>

namespace warpmod {

/// The most dimensions that a strided_layout can have.
inline constexpr int max_rank = 32;

/// Which dimension changes with every step of the linear index.
enum dimension_order : unsigned {
  first_fastest,  ///< Column-major, as in Fortran.
  last_fastest,   ///< Row-major, as in C, NumPy and PyTorch.
};

/// A copy of some extents or strides.
///
/// It is made from `{2, 3, 4}`, an array, a container or `{pointer, count}`.
class dim_list {
 public:
  /// From integers, whose types may differ.
  template <class... T, detail::when<(detail::is_integer<T> && ...)> = 0>
  WARPMOD_HD constexpr dim_list(T... values) noexcept {
    (push(values), ...);
  }

  /// From `count` integers in memory.
  template <class T, class Count, detail::when<detail::is_integer<T>> = 0>
  WARPMOD_HD constexpr dim_list(const T* values, Count count) noexcept {
    const auto length = detail::wrapping_cast<uint64_t>(count);
    constexpr uint64_t most = detail::max_of<int>;
    if (length > max_rank) size_ = static_cast<int>(length < most ? length : most);
    while (size_ <= max_rank && !detail::equal(size_, length)) push(values[size_]);
  }

  /// From a whole array.
  template <class T, int N, detail::when<detail::is_integer<T>> = 0>
  WARPMOD_HD constexpr dim_list(const T (&values)[N]) noexcept : dim_list(+values, N) {}

#ifndef __CUDACC_RTC__
  /// From anything with `data()` and `size()`. Host only, as the members of most containers are.
  template <class Container, class = typename Container::value_type>
  constexpr dim_list(const Container& values) noexcept : dim_list(values.data(), values.size()) {}
#endif

  /// How many values were given. If that is more than max_rank, they were not kept.
  [[nodiscard]] WARPMOD_HD constexpr int size() const noexcept { return size_; }
  /// Value i, for i below both size() and max_rank.
  template <class Index>
  [[nodiscard]] WARPMOD_HD constexpr int64_t operator[](Index i) const noexcept {
    return values_[i];
  }

  /// Whether an unsigned value was 2^63 or more. Such values are kept as 2^63 - 1.
  template <class Index>
  [[nodiscard]] WARPMOD_HD constexpr bool is_clamped(Index i) const noexcept {
    return (clamped_ >> i & 1) != 0;
  }

 private:
  template <class T>
  WARPMOD_HD constexpr void push(T value) noexcept {
    if (size_ < max_rank) {
      const bool fits = detail::fits<int64_t>(value);
      values_[size_] =
          static_cast<int64_t>(fits ? static_cast<uint64_t>(value) : detail::max_of<int64_t>);
      clamped_ |= uint32_t{!fits} << size_;
    }
    ++size_;
  }

  int64_t values_[max_rank]{};
  uint32_t clamped_ = 0;
  int size_ = 0;
};

}  // namespace warpmod
