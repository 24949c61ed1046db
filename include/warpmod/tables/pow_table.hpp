// A power table in host memory.
#pragma once

#include <warpmod/detail/host_memory.hpp>
#include <warpmod/tables/detail/host_build.hpp>
#include <warpmod/tables/detail/table_refusals.hpp>

namespace warpmod {

namespace detail {
/// A view that keeps its arrays alive. nvcc would compile implicit members for a device too.
template <class T>
class kept_table_view : public pow_table_view<T> {
 public:
  kept_table_view() = default;
  kept_table_view(pow_table_view<T> view, std::shared_ptr<void> arrays) noexcept
      : pow_table_view<T>(view), arrays_(std::move(arrays)) {}
  kept_table_view(const kept_table_view& other) noexcept : kept_table_view(other, other.arrays_) {}
  kept_table_view& operator=(const kept_table_view&) = default;

 private:
  std::shared_ptr<void> arrays_;
};
}  // namespace detail

/// What pow_table and device_pow_table throw.
using table_error = setup_error;

/// All pairs (z, r) from two ranges, by the value z^r mod N. Copies share their arrays.
///
///     const pow_table<uint32_t> table(65521, {1, 100}, {1, 10});
///     for (const auto [base, exponent] : table.pairs(25)) ...
///
/// It answers as a pow_table_view does, on the host. For a kernel, make a device_pow_table.
template <class T>
class pow_table {
 public:
  /// uint32_t or uint64_t.
  using word = detail::word_t<T>;
  /// The handle of a value that has no pairs.
  static constexpr uint32_t absent = pow_table_view<T>::absent;

  /// As a view's, but the range and its iterators keep the table's arrays alive.
  using pair_range = detail::pair_range<detail::kept_table_view<T>>;

  /// Builds on this thread. Throws table_error for a bad modulus or range, and for a table that is
  /// past the limit or past free memory.
  template <class N>
  pow_table(N modulus, closed_range bases, closed_range exponents)
      : view_(detail::plan_or_refuse<T>(modulus, bases, exponents)) {
    const uint64_t scratch_bytes = detail::pow_table_builder<T>{view_, nullptr}.array_bytes();
    std::shared_ptr<void> scratch;
    if (detail::host_has_room(bytes() + scratch_bytes)) {
      arrays_ = detail::allocate_on_host(bytes());
      scratch = detail::allocate_on_host(scratch_bytes);
    }
    if (!arrays_ || !scratch) detail::refuse_table(bytes() + scratch_bytes, "host memory ran out");
    view_ = view_.at(arrays_.get());
    detail::build_on_this_thread<T>({view_, scratch.get()});
  }

  /// For host code. Valid while this table, or a copy, lives.
  [[nodiscard]] pow_table_view<T> view() const& noexcept { return view_; }
  /// The plain struct that C and Rust share. Valid for as long as a view.
  [[nodiscard]] const warpmod_pow_table& state() const& noexcept { return view_.state(); }
  void view() const&& = delete;   ///< A temporary table would leave the view dangling.
  void state() const&& = delete;  ///< A temporary table would leave the state dangling.

  /// @name Queries
  /// @{

  /// As the member of pow_table_view with this name.
  [[nodiscard]] word modulus() const noexcept { return view_.modulus(); }
  [[nodiscard]] uint32_t size() const noexcept { return view_.size(); }
  [[nodiscard]] uint64_t bytes() const noexcept { return view_.bytes(); }

  template <class Value>
  [[nodiscard]] uint32_t find(Value value) const noexcept {
    return view_.find(value);
  }
  template <class Value>
  [[nodiscard]] bool contains(Value value) const noexcept {
    return view_.contains(value);
  }
  template <class Handle>
  [[nodiscard]] pair_range pairs_at(Handle handle) const noexcept {
    const uint32_t count = view_.pairs_at(handle).size();
    const uint32_t first = count == 0 ? 0 : static_cast<uint32_t>(handle);
    return {{view_, arrays_}, first, first + count};
  }
  template <class Value>
  [[nodiscard]] pair_range pairs(Value value) const noexcept {
    return pairs_at(find(value));
  }
  [[nodiscard]] power_pair pair(uint32_t position) const noexcept { return view_.pair(position); }

  template <class Base, class Exponent, class Method = automatic_t>
  [[nodiscard]] word value(Base base, Exponent exponent, Method method = {}) const noexcept {
    return view_.value(base, exponent, method);
  }

  [[nodiscard]] pow_table_view<T> stage(void* copy) const noexcept { return view_.stage(copy); }
  [[nodiscard]] pow_table_view<T> at(const void* copy) const noexcept { return view_.at(copy); }
  /// @}

 private:
  pow_table_view<T> view_;
  std::shared_ptr<void> arrays_;
};

}  // namespace warpmod
