// Planning a power table, and the parts of building it that the host and a device share.
#pragma once

#include <warpmod/tables/closed_range.hpp>
#include <warpmod/tables/pow_table_view.hpp>

namespace warpmod::detail {

/// `pointer`, which GCC can no longer relate to any other.
///
/// In a loop over two parts of one allocation with different element sizes, GCC 12's ivopts pass
/// may write one address as 0 plus offsets. A later pass takes that for a null dereference, finds
/// the function free of effects, and deletes the call. scripts/check-optimizers looks for such
/// addresses.
template <class Element>
WARPMOD_HD Element* unrelated(Element* pointer) noexcept {
#if defined(__GNUC__) && !defined(__CUDA_ARCH__)
  asm("" : "+r"(pointer));
#endif
  return pointer;
}

/// Writes the arrays of a planned table, by a stable radix sort between them and scratch memory.
template <class T>
struct pow_table_builder {
  using word = word_t<T>;

  static constexpr int digit_bits = 8;
  static constexpr uint32_t digits = 1U << digit_bits;

  /// Keys, and the number of the pair that each belongs to.
  struct arrays {
    word* keys;
    uint32_t* numbers;
  };

  pow_table_view<T> table;
  void* scratch;

  /// For the state of a table of T, built or not.
  [[nodiscard]] WARPMOD_HD static constexpr pow_table_builder of(const warpmod_pow_table& state,
                                                                 void* scratch) noexcept {
    pow_table_builder builder{{}, scratch};
    static_cast<warpmod_pow_table&>(builder.table) = state;
    return builder;
  }

  [[nodiscard]] WARPMOD_HD static constexpr warpmod_status check(word modulus, closed_range bases,
                                                                 closed_range exponents) noexcept {
    if (modulus == 0) return WARPMOD_ZERO_MODULUS;
    const bool fits =
        mul_wide(bases.size(), exponents.size()) < uint128{max_pow_table_pairs + 1, 0};
    return fits ? WARPMOD_OK : WARPMOD_TOO_MANY_PAIRS;
  }

  /// A view that has no arrays yet, for arguments that pass `check`.
  [[nodiscard]] WARPMOD_HD static constexpr pow_table_view<T> plan(
      word modulus, closed_range bases, closed_range exponents) noexcept {
    const auto size = static_cast<uint32_t>(bases.size() * exponents.size());
    const int key_bits = bit_width((modulus - 1) | 1U);
    // A large table has a bucket for four pairs, so that more of it stays in the cache. A small one
    // has up to four buckets a pair, as long as that makes at most 2^12.
    const int size_bits = bit_width(greater(size, 2U) - 1);
    const int wanted_bits = greater(size_bits - 2, lesser(size_bits + 2, 12));
    const int bucket_bits = lesser(key_bits, wanted_bits);
    const auto columns = make_divisor(size == 0 ? 1U : static_cast<uint32_t>(exponents.size()));
    const warpmod_pow_table state{nullptr,
                                  modulus,
                                  bases.first,
                                  exponents.first,
                                  columns,
                                  size,
                                  sizeof(word),
                                  static_cast<uint8_t>(key_bits),
                                  static_cast<uint8_t>(bucket_bits),
                                  0};
    return of(state, nullptr).table;
  }

  /// The scratch memory for the arrays. A device needs its counters after them.
  [[nodiscard]] WARPMOD_HD constexpr uint64_t array_bytes() const noexcept {
    return (uint64_t{table.size()} * table.pair_bytes + 7) / 8 * 8;
  }

  [[nodiscard]] WARPMOD_HD constexpr int passes() const noexcept {
    return (table.key_bits + digit_bits - 1) / digit_bits;
  }

  /// What a pass reads. The one after the last is the table's own.
  [[nodiscard]] WARPMOD_HD arrays before(int pass) const noexcept {
    auto* keys =
        static_cast<word*>((passes() - pass) % 2 == 0 ? const_cast<void*>(table.data) : scratch);
    return {keys, unrelated(reinterpret_cast<uint32_t*>(keys + table.size()))};
  }

  [[nodiscard]] WARPMOD_HD uint32_t digit(word key, int pass) const noexcept {
    return static_cast<uint32_t>(key >> (bits_of<word> - (passes() - pass) * digit_bits)) % digits;
  }

  /// Writes the unsorted entry for one pair, and returns its value.
  template <class Method>
  WARPMOD_HD word generate(const fast_modulus<T>& m, uint32_t number,
                           Method method) const noexcept {
    const power_pair pair = table.pair_numbered(number);
    return put(number, m.pow(pair.base, pair.exponent, method));
  }

  /// How many entries the directory has, with one of padding if the arrays need it.
  [[nodiscard]] WARPMOD_HD constexpr uint32_t directory_size() const noexcept {
    return static_cast<uint32_t>((table.bytes() - uint64_t{table.size()} * table.pair_bytes) / 4);
  }

  /// Writes the directory's entries [first, end), once the keys are sorted.
  WARPMOD_HD void index(uint32_t first, uint32_t end) const noexcept {
    uint32_t* directory = before(passes()).numbers + table.size();
    uint32_t position = 0;
    for (uint32_t bucket = first; bucket < end; ++bucket) {
      position =
          table.first_after(position, [&](word key) { return table.bucket_of(key) < bucket; });
      directory[bucket] = position;
    }
  }

  /// Builds the whole table on this thread.
  WARPMOD_HD void build() const noexcept {
    const fast_modulus<T> m(table.modulus());
    const uint32_t columns = magnitude_of(table.exponents);
    for (uint32_t row = 0; row < table.size(); row += columns) {
      const word base = m.reduce(table.pair_numbered(row).base);
      word value = generate(m, row, integer);
      for (uint32_t i = 1; i < columns; ++i) value = put(row + i, m.mul(value, base));
    }
    for (int pass = 0; pass < passes(); ++pass) sort(pass);
    index(0, directory_size());
  }

 private:
  WARPMOD_HD word put(uint32_t number, word value) const noexcept {
    before(0).keys[number] = table.key_of(value);
    before(0).numbers[number] = number;
    return value;
  }

  WARPMOD_HD void sort(int pass) const noexcept {
    const arrays from = before(pass);
    const arrays to = before(pass + 1);
    const uint32_t size = table.size();
    uint32_t next[digits + 1]{};
    for (uint32_t i = 0; i < size; ++i) ++next[digit(from.keys[i], pass) + 1];
    for (uint32_t d = 1; d < digits; ++d) next[d] += next[d - 1];
    for (uint32_t i = 0; i < size; ++i) {
      const uint32_t position = next[digit(from.keys[i], pass)]++;
      to.keys[position] = from.keys[i];
      to.numbers[position] = from.numbers[i];
    }
  }
};

}  // namespace warpmod::detail
