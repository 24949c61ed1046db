// Which pairs (z, r) have z^r mod N = v?
//
// A pair's key is its value times an odd constant, which spreads clustered values and loses
// nothing. Pairs are sorted by key. A bucket for each range of keys leads to them, and a filter
// turns away most values that have none.
#pragma once

#include <warpmod/detail/block.hpp>
#include <warpmod/modular/fast_modulus.hpp>
#include <warpmod/tables/detail/bucket.hpp>
#include <warpmod/tables/detail/filter.hpp>
#include <warpmod/tables/detail/pair_range.hpp>

namespace warpmod {

namespace detail {
template <class T>
struct pow_table_builder;
}  // namespace detail

/// The most pairs that a table can hold.
inline constexpr uint64_t max_pow_table_pairs = uint64_t{1} << 31;

/// A power table wherever it is stored: 96 bytes that a kernel takes by value. T is uint32_t or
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
  static constexpr uint32_t absent = detail::no_position;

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
    return (bucket_bytes() + uint64_t{size()} * pair_bytes + uint64_t{filter_words} * 4 + 7) / 8 *
           8;
  }

  /// A handle to the pairs of any integer `value`, or `absent`. It is the same wherever the table
  /// was built.
  template <class Value>
  [[nodiscard]] WARPMOD_HD uint32_t find(Value value) const noexcept {
    return is_residue(value) ? find_key(key_of(static_cast<word>(value))) : absent;
  }

  /// Whether any pair has this power. Where most values have none, it is faster than `find`.
  template <class Value>
  [[nodiscard]] WARPMOD_HD bool contains(Value value) const noexcept {
    using detail::filter_mark;
    const word key = key_of(static_cast<word>(value));
    if (staged_words != 0 && !filter_mark::staged(key, staged_words).is_in(staged_filter))
      return false;
    if (filter_words != 0 && !filter_mark::in_table(key, filter_words).is_in(filter()))
      return false;
    return is_residue(value) && find_key(key) != absent;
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
    detail::for_each_in_block(bytes() / 8, [&](uint32_t i) {
      using eight_bytes = array<uint32_t, 2>;
      memcpy(static_cast<eight_bytes*>(shared) + i, static_cast<const eight_bytes*>(data) + i, 8);
    });
    return at(shared);
  }

  /// A view whose `contains` first asks a filter in `bytes` of shared memory, aligned to 4. All
  /// threads of the block must call it. It reads every key, so a block should then ask about many
  /// more values.
  ///
  /// A byte for each pair stops 96% of the values that have none. Less than a bit is left unused.
  [[nodiscard]] WARPMOD_HD pow_table_view stage_filter(void* shared,
                                                       uint64_t bytes) const noexcept {
    auto* const words = static_cast<uint32_t*>(shared);
    pow_table_view filtered = *this;
    filtered.staged_filter = words;
    filtered.staged_words = detail::low_half(detail::lesser<uint64_t>(bytes / 4, size()));
    if (filtered.staged_words <= size() / 32) return filtered.staged_words = 0, filtered;
    const uint32_t count = filtered.staged_words;
    detail::for_each_in_block(count, [&](uint32_t i) { words[i] = 0; });
    detail::for_each_in_block(
        size(), [&](uint32_t i) { detail::filter_mark::staged(keys()[i], count).add_to(words); });
    return filtered;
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

  [[nodiscard]] WARPMOD_HD constexpr uint64_t bucket_bytes() const noexcept {
    return uint64_t{buckets} * sizeof(detail::small_bucket<word>);
  }
  [[nodiscard]] WARPMOD_HD const word* keys() const noexcept {
    return reinterpret_cast<const word*>(static_cast<const char*>(data) + bucket_bytes());
  }
  [[nodiscard]] WARPMOD_HD const uint32_t* numbers() const noexcept {
    return reinterpret_cast<const uint32_t*>(keys() + size());
  }
  [[nodiscard]] WARPMOD_HD const uint32_t* filter() const noexcept { return numbers() + size(); }

  /// value * golden modulo 2^key_bits, in the top bits of a word. `golden` is the first key_bits
  /// bits of the golden ratio's fraction, made odd, so no two values share a key.
  [[nodiscard]] WARPMOD_HD constexpr word key_of(word value) const noexcept {
    constexpr auto golden = static_cast<word>(0x9e3779b97f4a7c15 >> (64 - detail::bits_of<word>));
    const int unused = -key_bits & (detail::bits_of<word> - 1);  // A default view has no bits.
    return value * ((golden >> unused | 1) << unused);
  }

  template <class Value>
  [[nodiscard]] WARPMOD_HD constexpr bool is_residue(Value value) const noexcept {
    return detail::fits<word>(value) && static_cast<word>(value) < modulus();
  }

  /// A key's unused bits are zeros, so each of them counts as a doubling of the buckets.
  [[nodiscard]] WARPMOD_HD constexpr bool has_large_buckets() const noexcept {
    const int unused = detail::lesser(detail::bits_of<word> - key_bits, 31);
    return detail::is_wide<word> && buckets >= detail::large_bucket<word>::fewest_buckets >> unused;
  }

  [[nodiscard]] WARPMOD_HD uint32_t find_key(word key) const noexcept {
    const auto place = detail::key_place::of(key, buckets);
    const auto usual = detail::small_bucket<word>::at(data, place.bucket);
    const detail::large_bucket<word> large{usual.words};
    const bool is_large = has_large_buckets();
    const uint32_t found = is_large ? large.find(place) : usual.find(place);
    if (found != absent || !(is_large ? large.may_follow(place) : usual.may_follow(place)))
      return found;
    const uint32_t later = usual.position() + (is_large ? large.slots : usual.slots);
    const uint32_t position = first_after(later, [&](word other) { return other < key; });
    return position < size() && keys()[position] == key ? position : absent;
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
