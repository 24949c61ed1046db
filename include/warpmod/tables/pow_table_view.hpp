// Which pairs (z, r) have z^r mod N = v?
//
// A pair's key is its value times an odd constant, which spreads clustered values and loses
// nothing. Pairs are sorted by key, and a directory tells where the keys with each prefix begin.
#pragma once

#include <warpmod/detail/block.hpp>
#include <warpmod/modular/fast_modulus.hpp>
#include <warpmod/tables/detail/pair_range.hpp>

namespace warpmod {

namespace detail {
template <class T>
struct pow_table_builder;
}  // namespace detail

/// The most pairs that a table can hold.
inline constexpr uint64_t max_pow_table_pairs = uint64_t{1} << 31;

/// A power table wherever it is stored: 72 bytes that a kernel takes by value. T is uint32_t or
/// uint64_t. The default has no pairs.
template <class T>
class pow_table_view : warpmod_pow_table {
  static_assert(detail::is_unsigned<T> && sizeof(T) >= 4,
                "warpmod: a modulus is a uint32_t or a uint64_t");

 public:
  /// uint32_t or uint64_t.
  using word = detail::word_t<T>;
  /// The plain struct that C and Rust share.
  using state_type = warpmod_pow_table;

  /// The handle of a value that has no pairs.
  static constexpr uint32_t absent = ~uint32_t{0};

  /// The memory that each pair takes, for its hashed value and its place in the two ranges.
  static constexpr uint32_t pair_bytes = sizeof(word) + sizeof(uint32_t);

  /// The pairs of one value, by ascending base and then exponent. It has `size`, `empty`, `[]` and
  /// random-access iterators, which may outlive it. In C++20 it is a view and a borrowed range.
  using pair_range = detail::pair_range<pow_table_view>;

  /// A table with no pairs.
  WARPMOD_HD constexpr pow_table_view() noexcept : state_type{} { word_bytes = sizeof(word); }

  /// From the C ABI's state for a table of T. Stops if it is for another width, or was not built.
  WARPMOD_HD constexpr explicit pow_table_view(const state_type& state) noexcept
      : state_type(state) {
    detail::require(word_bytes == sizeof(word), WARPMOD_CAUSE("the state is for the other width"));
    detail::require(data != nullptr || modulus() == 0, WARPMOD_CAUSE("the table is not built"));
  }

  /// The table's address and shape, as the C ABI takes them.
  [[nodiscard]] WARPMOD_HD constexpr const state_type& state() const noexcept { return *this; }
  /// The modulus, N.
  [[nodiscard]] WARPMOD_HD constexpr word modulus() const noexcept {
    return static_cast<word>(state().modulus);
  }

  /// The number of pairs.
  [[nodiscard]] WARPMOD_HD constexpr uint32_t size() const noexcept { return state().size; }

  /// The size of the table's arrays, a multiple of 8.
  [[nodiscard]] WARPMOD_HD constexpr uint64_t bytes() const noexcept {
    return (uint64_t{size()} * pair_bytes + (uint64_t{buckets()} + 1) * 4 + 7) / 8 * 8;
  }

  /// A handle to the pairs of any integer `value`, or `absent`. It is the same wherever the table
  /// was built.
  template <class Value>
  [[nodiscard]] WARPMOD_HD uint32_t find(Value value) const noexcept {
    if (!detail::fits<word>(value) || static_cast<word>(value) >= modulus()) return absent;
    const word key = key_of(static_cast<word>(value));
    const uint32_t bucket = bucket_of(key);
    uint32_t low = directory()[bucket];
    uint32_t high = detail::lesser(directory()[bucket + 1], size());
    uint32_t found = absent;
    while (low < high) {
      const uint32_t middle = low + (high - low - 1) / 2;
      const word there = keys()[middle];
      found = there == key ? middle : found;
      if (there < key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return found;
  }

  /// The pairs that a handle leads to: none for `absent`.
  template <class Handle>
  [[nodiscard]] WARPMOD_HD pair_range pairs_at(Handle handle) const noexcept {
    const auto first = static_cast<uint32_t>(handle);
    if (!detail::fits<uint32_t>(handle) || first >= size()) return {*this, 0, 0};
    const word key = keys()[first];
    return {*this, first, first_after(first, [&](word other) { return other == key; })};
  }

  /// The pairs whose power is `value`, which may be any integer.
  template <class Value>
  [[nodiscard]] WARPMOD_HD pair_range pairs(Value value) const noexcept {
    return pairs_at(find(value));
  }

  /// The pair at a position below size().
  [[nodiscard]] WARPMOD_HD power_pair pair(uint32_t position) const noexcept {
    return pair_numbered(numbers()[position]);
  }

  /// The forward question: base^exponent modulo N, for any pair. It is computed, not stored.
  template <class Base, class Exponent, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD word value(Base base, Exponent exponent,
                                      Method method = {}) const noexcept {
    return fast_modulus<T>(modulus()).pow(base, exponent, method);
  }

  /// Copies the arrays to `bytes()` of shared memory, aligned to 8, and views the copy. All threads
  /// of the block must call it.
  [[nodiscard]] WARPMOD_HD pow_table_view stage(void* shared) const noexcept {
    if (data == nullptr) return *this;
    const auto* from = static_cast<const word*>(data);
    auto* to = static_cast<word*>(shared);
    const uint64_t others = (bytes() - size() * sizeof(word)) / 4;
    detail::for_each_in_block(size(), [&](uint32_t i) { to[i] = from[i]; });
    detail::for_each_in_block(
        others, [&](uint32_t i) { reinterpret_cast<uint32_t*>(to + size())[i] = numbers()[i]; });
    return at(shared);
  }

  /// The same table, with a copy of its arrays at `address`.
  [[nodiscard]] WARPMOD_HD constexpr pow_table_view at(const void* address) const noexcept {
    pow_table_view moved = *this;
    moved.data = address;
    return moved;
  }

 private:
  template <class>
  friend struct detail::pow_table_builder;

  [[nodiscard]] WARPMOD_HD constexpr uint32_t buckets() const noexcept {
    return uint32_t{1} << bucket_bits;
  }
  [[nodiscard]] WARPMOD_HD const word* keys() const noexcept {
    return static_cast<const word*>(data);
  }
  [[nodiscard]] WARPMOD_HD const uint32_t* numbers() const noexcept {
    return reinterpret_cast<const uint32_t*>(keys() + size());
  }
  [[nodiscard]] WARPMOD_HD const uint32_t* directory() const noexcept { return numbers() + size(); }

  /// value * golden modulo 2^key_bits, in the top bits of a word. `golden` is the first key_bits
  /// bits of the golden ratio's fraction, made odd, so no two values share a key.
  [[nodiscard]] WARPMOD_HD constexpr word key_of(word value) const noexcept {
    constexpr auto golden = static_cast<word>(0x9e3779b97f4a7c15 >> (64 - detail::bits_of<word>));
    const int unused = detail::bits_of<word> - key_bits;
    return value * ((golden >> unused | 1) << unused);
  }

  [[nodiscard]] WARPMOD_HD constexpr uint32_t bucket_of(word key) const noexcept {
    return static_cast<uint32_t>(key >> (detail::bits_of<word> - 32)) >> (32 - bucket_bits);
  }

  /// Pairs are numbered by base and then exponent.
  [[nodiscard]] WARPMOD_HD constexpr power_pair pair_numbered(uint32_t number) const noexcept {
    const auto [row, column] = detail::divide_unsigned(number, exponents, automatic);
    return {first_base + row, first_exponent + column};
  }

  /// The first position from `low` whose key fails `holds`, which is true of a prefix of the keys.
  /// The steps double and then halve, so the cost follows the distance.
  template <class Holds>
  [[nodiscard]] WARPMOD_HD uint32_t first_after(uint32_t low, Holds holds) const noexcept {
    const auto reaches = [&](uint32_t step) {
      return step <= size() - low && holds(keys()[low + step - 1]);
    };
    uint32_t step = 1;
    for (; reaches(step); step *= 2) low += step;
    for (step /= 2; step != 0; step /= 2) low += reaches(step) ? step : 0;
    return low;
  }
};

}  // namespace warpmod
