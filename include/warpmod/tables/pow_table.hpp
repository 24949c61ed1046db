// A power table in host memory.
#pragma once

#include <memory>
#include <new>
#include <stdexcept>
#include <string>

#include <warpmod/tables/detail/pow_table_builder.hpp>

namespace warpmod {

/// A table could not be made: it is past the limit or past free memory, or a CUDA call failed.
class table_error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace detail {

[[noreturn]] inline void refuse_table(long double bytes, const std::string& cause) {
  char size[64];
  static_cast<void>(std::snprintf(size, sizeof size, "%.0Lf", bytes));
  throw table_error("warpmod: the power table needs " + std::string(size) + " bytes, but " + cause);
}

/// Stops on a bad modulus, and throws for too many pairs.
template <class T, class N>
pow_table_view<T> plan_or_refuse(N modulus, closed_range bases, closed_range exponents) {
  const word_t<T> n = fast_modulus<T>(modulus).modulus();
  if (pow_table_builder<T>::check(n, bases, exponents) != WARPMOD_OK) {
    const long double pairs =
        static_cast<long double>(bases.size()) * static_cast<long double>(exponents.size());
    refuse_table(pairs * (sizeof(T) + 4), "a table holds at most 2^31 pairs");
  }
  return pow_table_builder<T>::plan(n, bases, exponents);
}

}  // namespace detail

/// All pairs (z, r) from two ranges, by the value z^r mod N. It is its own pow_table_view, and
/// copies share their arrays.
///
///     const pow_table<uint32_t> table(65521, {1, 100}, {1, 10});
///     for (const auto [base, exponent] : table.pairs(25)) ...
template <class T>
class pow_table : public pow_table_view<T> {
 public:
  /// Builds on this thread. Throws table_error if the table is too large.
  template <class N>
  pow_table(N modulus, closed_range bases, closed_range exponents)
      : pow_table_view<T>(detail::plan_or_refuse<T>(modulus, bases, exponents)) {
    pow_table_builder<T> builder{view(), nullptr};
    const uint64_t needed = this->bytes() + builder.array_bytes();
    arrays_ = allocate(this->bytes(), needed);
    const std::shared_ptr<void> scratch = allocate(builder.array_bytes(), needed);
    builder = {this->at(arrays_.get()), scratch.get()};
    builder.build();
    pow_table_view<T>::operator=(builder.table);
  }

  /// Valid while this table, or a copy, lives.
  [[nodiscard]] pow_table_view<T> view() const noexcept { return *this; }

 private:
  static std::shared_ptr<void> allocate(uint64_t bytes, uint64_t needed) {
    void* memory = ::operator new(bytes, std::nothrow);
    if (memory == nullptr)
      detail::refuse_table(static_cast<long double>(needed), "host memory ran out");
    return {memory, [](void* address) { ::operator delete(address); }};
  }

  std::shared_ptr<void> arrays_;
};

}  // namespace warpmod
