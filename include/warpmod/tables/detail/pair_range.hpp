// A run of a table's pairs, for loops and for the standard library.
//
// Ranges and iterators hold a copy of their View, so each may outlive the other.
#pragma once

#include <warpmod/tables/power_pair.hpp>

#ifndef __CUDACC_RTC__
#include <iterator>
#if __cplusplus >= 202002L
#include <ranges>
#endif
#endif

// A host table's View owns memory, so only the host can copy it. nvcc would warn of that even where
// no device does.
#if defined(__NVCC__) && !defined(__CUDACC_RTC__)
#define WARPMOD_COPIES_VIEW _Pragma("nv_exec_check_disable")
#else
#define WARPMOD_COPIES_VIEW
#endif

namespace warpmod::detail {

/// A random-access iterator. It gives pairs by value, since a table stores only their numbers.
template <class View>
class pair_iterator {
 public:
  /// What `->` points into.
  struct pointer {
    power_pair pair;

    WARPMOD_HD const power_pair* operator->() const noexcept { return &pair; }
  };
  using value_type = power_pair;
  using reference = power_pair;
  using difference_type = int64_t;
#ifndef __CUDACC_RTC__
  using iterator_category = std::random_access_iterator_tag;
#endif

  pair_iterator() = default;
  WARPMOD_COPIES_VIEW
  WARPMOD_HD pair_iterator(const View& table, int64_t position) noexcept
      : table_(table), position_(static_cast<uint32_t>(position)) {}

  WARPMOD_HD power_pair operator*() const noexcept { return table_.pair(position_); }
  WARPMOD_HD pointer operator->() const noexcept { return {**this}; }
  WARPMOD_HD power_pair operator[](int64_t i) const noexcept {
    return table_.pair(static_cast<uint32_t>(position_ + i));
  }

  WARPMOD_HD pair_iterator& operator+=(int64_t n) noexcept {
    position_ += static_cast<uint32_t>(n);
    return *this;
  }
  WARPMOD_HD pair_iterator& operator-=(int64_t n) noexcept { return *this += -n; }
  WARPMOD_HD pair_iterator& operator++() noexcept { return *this += 1; }
  WARPMOD_HD pair_iterator& operator--() noexcept { return *this -= 1; }
  WARPMOD_COPIES_VIEW
  WARPMOD_HD pair_iterator operator++(int) noexcept { return {table_, position_++}; }
  WARPMOD_COPIES_VIEW
  WARPMOD_HD pair_iterator operator--(int) noexcept { return {table_, position_--}; }
  WARPMOD_COPIES_VIEW
  WARPMOD_HD pair_iterator operator+(int64_t n) const noexcept { return {table_, position_ + n}; }
  WARPMOD_COPIES_VIEW
  WARPMOD_HD pair_iterator operator-(int64_t n) const noexcept { return {table_, position_ - n}; }

  WARPMOD_HD int64_t operator-(const pair_iterator& other) const noexcept {
    return int64_t{position_} - other.position_;
  }
  WARPMOD_HD bool operator==(const pair_iterator& other) const noexcept {
    return position_ == other.position_;
  }
  WARPMOD_HD bool operator!=(const pair_iterator& other) const noexcept {
    return !(*this == other);
  }
  WARPMOD_HD bool operator<(const pair_iterator& other) const noexcept {
    return position_ < other.position_;
  }
  WARPMOD_HD bool operator>(const pair_iterator& other) const noexcept { return other < *this; }
  WARPMOD_HD bool operator<=(const pair_iterator& other) const noexcept { return !(other < *this); }
  WARPMOD_HD bool operator>=(const pair_iterator& other) const noexcept { return !(*this < other); }

 private:
  View table_;
  uint32_t position_ = 0;
};

WARPMOD_COPIES_VIEW
template <class View>
WARPMOD_HD pair_iterator<View> operator+(int64_t n, const pair_iterator<View>& at) noexcept {
  return at + n;
}

/// The pairs at the positions from `first` to `end`.
template <class View>
class pair_range {
 public:
  using value_type = power_pair;
  using iterator = pair_iterator<View>;
  using const_iterator = iterator;

  pair_range() = default;
  WARPMOD_COPIES_VIEW
  WARPMOD_HD pair_range(const View& table, uint32_t first, uint32_t end) noexcept
      : table_(table), first_(first), end_(end) {}

  [[nodiscard]] WARPMOD_HD uint32_t size() const noexcept { return end_ - first_; }
  [[nodiscard]] WARPMOD_HD bool empty() const noexcept { return end_ == first_; }
  [[nodiscard]] WARPMOD_HD power_pair operator[](uint32_t i) const noexcept {
    return table_.pair(first_ + i);
  }
  WARPMOD_COPIES_VIEW
  [[nodiscard]] WARPMOD_HD iterator begin() const noexcept { return {table_, first_}; }
  WARPMOD_COPIES_VIEW
  [[nodiscard]] WARPMOD_HD iterator end() const noexcept { return {table_, end_}; }

 private:
  View table_;
  uint32_t first_ = 0;
  uint32_t end_ = 0;
};

}  // namespace warpmod::detail

#undef WARPMOD_COPIES_VIEW

#if !defined(__CUDACC_RTC__) && defined(__cpp_lib_ranges)
// Inside the namespace, since nvcc garbles the qualified names for the host's compiler.
namespace std::ranges {
template <class View>
inline constexpr bool enable_borrowed_range<warpmod::detail::pair_range<View>> = true;
template <class View>
inline constexpr bool enable_view<warpmod::detail::pair_range<View>> = true;
}  // namespace std::ranges
#endif
