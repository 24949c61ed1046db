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

/// Positions, or buckets, from `first` to `end`.
struct index_span {
  uint32_t first;
  uint32_t end;
};

/// The steps that write the arrays of a planned table, by a stable radix sort between them and
/// scratch memory.
///
/// Keys are well spread, so their top digits nearly decide their order. A first try sorts by those
/// alone, and then mends the short runs of keys that share them. Only if a long run is out of order
/// does a second try sort by every digit.
template <class T>
struct pow_table_builder {
  using word = word_t<T>;

  static constexpr int digit_bits = 8;
  static constexpr uint32_t digits = 1U << digit_bits;
  static constexpr uint32_t longest_mended_run = 32;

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
    warpmod_pow_table state{};
    state.modulus = modulus;
    state.first_base = bases.first;
    state.first_exponent = exponents.first;
    state.exponents = make_divisor(size == 0 ? 1U : static_cast<uint32_t>(exponents.size()));
    state.size = size;
    state.word_bytes = sizeof(word);
    state.key_bits = static_cast<uint8_t>(key_bits);
    // A filter has two bytes a pair, as far as a cache holds it, and none if that leaves it too
    // full.
    state.filter_words = size > 1U << 24 ? 0 : lesser(size / 2 + 1, 1U << 21);
    // Buckets get the rest of 20 bytes a pair, and 8 KiB. More than one for each key would not
    // help.
    const uint64_t room = uint64_t{size} * (20 - pow_table_view<T>::pair_bytes) + 8196 -
                          4 * uint64_t{state.filter_words};
    const uint64_t most = uint64_t{1} << greater(lesser(key_bits, 31), 8);
    state.buckets = low_half(lesser(room / sizeof(small_bucket<word>), most));
    return of(state, nullptr).table;
  }

  /// The scratch memory for the arrays. A device needs its counters after them.
  [[nodiscard]] WARPMOD_HD constexpr uint64_t array_bytes() const noexcept {
    return (uint64_t{table.size()} * table.pair_bytes + 7) / 8 * 8;
  }

  [[nodiscard]] WARPMOD_HD constexpr int passes() const noexcept {
    return (table.key_bits + digit_bits - 1) / digit_bits;
  }

  /// Where a first try starts. The digits from there have 64 values or more for each pair, so few
  /// keys share them by chance.
  [[nodiscard]] WARPMOD_HD constexpr int first_needed_pass() const noexcept {
    return greater(passes() - (bit_width(table.size()) + 6 + digit_bits - 1) / digit_bits, 0);
  }

  /// What a pass reads. The one after the last is the table's own.
  [[nodiscard]] WARPMOD_HD arrays before(int pass) const noexcept {
    auto* keys =
        (passes() - pass) % 2 == 0 ? const_cast<word*>(table.keys()) : static_cast<word*>(scratch);
    return {keys, unrelated(reinterpret_cast<uint32_t*>(keys + table.size()))};
  }

  [[nodiscard]] WARPMOD_HD uint32_t digit(word key, int pass) const noexcept {
    return static_cast<uint32_t>(key >> (bits_of<word> - (passes() - pass) * digit_bits)) % digits;
  }

  /// Calls `put(number, key)` for the pairs from `first` to `end`. Within a row, each is one
  /// product.
  WARPMOD_CALLS_EITHER_SIDE
  template <class Method, class Put>
  WARPMOD_HD void make_keys(const fast_modulus<T>& m, uint32_t first, uint32_t end, Method method,
                            Put put) const noexcept {
    word base = 0;
    word value = 0;
    WARPMOD_NO_UNROLL
    for (uint32_t number = first; number < end; ++number) {
      const power_pair pair = table.pair_numbered(number);
      if (number == first || pair.exponent == table.first_exponent) {
        base = m.reduce(pair.base, method);
        value = m.pow(base, pair.exponent, method);
      } else {
        value = m.mul(value, base, method);
      }
      put(number, table.key_of(value));
    }
  }

  /// Writes every `stride`-th bucket of a span, once the keys are sorted.
  WARPMOD_HD void write_buckets(index_span span, uint32_t stride) const noexcept {
    void* const memory = const_cast<void*>(table.data);
    auto* const all = static_cast<small_bucket<word>*>(memory);
    const auto bucket_of = [&](word key) { return key_place::of(key, table.buckets).bucket; };
    for_each_cell(span, stride, bucket_of, [&](uint32_t cell, index_span own) {
      const uint32_t count = own.end - own.first;
      all[cell].words =
          table.has_large_buckets()
              ? large_bucket<word>::of(table.keys(), own.first, count, table.buckets).words
              : small_bucket<word>::of(table.keys(), own.first, count, table.buckets).words;
    });
  }

  /// The same for the filter's words.
  WARPMOD_HD void write_filter(index_span span, uint32_t stride) const noexcept {
    const auto word_of = [&](word key) {
      return filter_mark::in_table(key, table.filter_words).word;
    };
    for_each_cell(span, stride, word_of, [&](uint32_t cell, index_span own) {
      uint32_t bits = 0;
      WARPMOD_NO_UNROLL
      while (own.first < own.end) {
        const word key = table.keys()[own.first];
        bits |= filter_mark::in_table(key, table.filter_words).bits;
        own.first = table.first_after(own.first + 1, [&](word other) { return other == key; });
      }
      const_cast<uint32_t*>(table.filter())[cell] = bits;
    });
  }

  /// After the passes from `first_pass`: the first position from this one where a run starts.
  [[nodiscard]] WARPMOD_HD uint32_t next_run(uint32_t position, int first_pass) const noexcept {
    if (position == 0) return 0;
    const word last = table.keys()[position - 1];
    return table.first_after(position, [&](word key) { return share_top(key, last, first_pass); });
  }

  /// After the passes from `first_pass`: sorts the run that starts at `position`, if a short one
  /// does. Returns false if the key there is out of order in a long run. It stays within `runs`.
  ///
  /// A device calls this for all positions at once. A run has one writer, whose moves leave the top
  /// digits at each position as they were, and only those decide what the others do.
  [[nodiscard]] WARPMOD_HD bool mend(uint32_t position, index_span runs,
                                     int first_pass) const noexcept {
    const arrays all = before(passes());
    const word key = all.keys[position];
    const auto is_in_run = [&](uint32_t i) {  // An i that wraps below 0 is past the end.
      return runs.first <= i && i < runs.end && share_top(all.keys[i], key, first_pass);
    };
    uint32_t first = position;
    if (is_in_run(position - 1)) {
      if (all.keys[position - 1] <= key) return true;
      while (position - first < longest_mended_run && is_in_run(first - 1)) --first;
      return !is_in_run(first + longest_mended_run);
    }
    if (!is_in_run(first + 1) || is_in_run(first + longest_mended_run)) return true;
    for (uint32_t next = first + 1; is_in_run(next); ++next) insert(all, first, next);
    return true;
  }

 private:
  /// Calls `visit` with each cell and the positions of its keys. `cell_of` must keep the keys'
  /// order.
  template <class CellOf, class Visit>
  WARPMOD_HD void for_each_cell(index_span cells, uint32_t stride, CellOf cell_of,
                                Visit visit) const noexcept {
    index_span own{0, 0};
    WARPMOD_NO_UNROLL
    for (uint32_t cell = cells.first; cell < cells.end; cell += stride) {
      own.first = table.first_after(own.end, [&](word key) { return cell_of(key) < cell; });
      own.end = table.first_after(own.first, [&](word key) { return cell_of(key) == cell; });
      visit(cell, own);
    }
  }

  [[nodiscard]] WARPMOD_HD bool share_top(word a, word b, int first_pass) const noexcept {
    return (a ^ b) >> (bits_of<word> - (passes() - first_pass) * digit_bits) == 0;
  }

  /// Moves the pair at `last` down among the sorted ones from `first`.
  WARPMOD_HD static void insert(arrays all, uint32_t first, uint32_t last) noexcept {
    const word key = all.keys[last];
    if (all.keys[last - 1] <= key) return;
    const uint32_t number = all.numbers[last];
    for (; last > first && all.keys[last - 1] > key; --last) {
      all.keys[last] = all.keys[last - 1];
      all.numbers[last] = all.numbers[last - 1];
    }
    all.keys[last] = key;
    all.numbers[last] = number;
  }
};

}  // namespace warpmod::detail
