// Small values, packed for random reads from any kind of memory.
#pragma once

#include <warpmod/array.hpp>
#include <warpmod/detail/block.hpp>
#include <warpmod/detail/overlap.hpp>
#include <warpmod/detail/require.hpp>
#include <warpmod/detail/word.hpp>

namespace warpmod {

/// A view of entries of Bits = 1, 2, 4, 8, 16 or 32 bits, in constant, global or shared memory.
///
/// The default layout is the smallest. With PerBank, each of shared memory's 32 banks has a copy,
/// so that lanes never conflict. `fastest_packed_table` chooses for you.
///
///     __constant__ auto stored = packed_table<4>::pack(values);
///     const packed_table<4> table(stored.values, 1212);
///     return table[i];
template <int Bits, bool PerBank = false>
class packed_table : warpmod_packed_table {
  static_assert(Bits >= 1 && Bits <= 32 && (Bits & (Bits - 1)) == 0,
                "warpmod: an entry has 1, 2, 4, 8, 16 or 32 bits");

 public:
  /// The integer that holds one entry, or several narrow ones.
  using unit =
      detail::choose_t<(Bits <= 8), uint8_t, detail::choose_t<Bits == 16, uint16_t, uint32_t>>;
  /// The plain struct that C and Rust share.
  using state_type = warpmod_packed_table;

  /// A unit of `storage`. Each layout has its own type, so that none reads another's storage.
  struct cell {
    unit value;  ///< The packed bits.

    /// Reads as its bits.
    WARPMOD_HD constexpr operator unit() const noexcept { return value; }
  };

  /// The length of the storage for `count` entries.
  [[nodiscard]] WARPMOD_HD static constexpr uint64_t units(uint64_t count) noexcept {
    if constexpr (PerBank) return (count * Bits + 31) / 32 * 32 * units_per_word;
    return (count + per_unit - 1) / per_unit;
  }

  /// The size of that storage, as for a launch's dynamic shared memory.
  [[nodiscard]] WARPMOD_HD static constexpr uint64_t bytes(uint64_t count) noexcept {
    return units(count) * sizeof(unit);
  }

  /// Storage for Count entries, as a `__shared__`, `__constant__` or `__device__` variable.
  template <uint64_t Count>
  struct alignas(PerBank ? 4 : sizeof(unit)) storage : array<cell, static_cast<int>(units(Count))> {
  };

  /// No entries.
  WARPMOD_HD constexpr packed_table() noexcept : packed_table(nullptr, 0, any_memory{}) {}

  /// A view of the `values` of a `storage` that `pack` or `stage` filled.
  WARPMOD_HD constexpr packed_table(const cell* cells, uint64_t count) noexcept
      : packed_table(cells, count, any_memory{}) {}

  /// A view of plain memory, which is always in the default layout.
  WARPMOD_HD constexpr packed_table(const unit* units, uint64_t count) noexcept
      : packed_table(units, count, any_memory{}) {
    static_assert(!PerBank, "warpmod: only `stage` and `pack` give a view of a copy per bank");
  }

  /// From the C ABI's state, or another view's. Stops if that has other entries or another layout.
  WARPMOD_HD constexpr explicit packed_table(const state_type& state) noexcept : state_type(state) {
    detail::require(bits == Bits && per_bank == uint8_t{PerBank} ? WARPMOD_OK
                                                                 : WARPMOD_OTHER_PACKING);
  }

  /// Whether every value fits an entry.
  template <class Value>
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(const Value* values,
                                                         uint64_t count) noexcept {
    for (uint64_t i = 0; i < count; ++i) {
      if (!detail::fits<uint32_t>(values[i]) || static_cast<uint64_t>(values[i]) >> Bits != 0)
        return false;
    }
    return true;
  }

  /// Fills `units(count)` units or cells at `to`, and views them. Stops unless
  /// `accepts(values, count)`, or if writing `to` would spoil values that are still to be read.
  template <class Value, class Unit>
  WARPMOD_HD static constexpr packed_table pack(const Value* values, uint64_t count,
                                                Unit* to) noexcept {
    detail::require(accepts(values, count) ? WARPMOD_OK : WARPMOD_VALUE_TOO_WIDE);
    if (WARPMOD_AT_RUN_TIME) {
      const bool shrinks =
          !PerBank && Bits <= detail::bits_of<Value> && static_cast<const void*>(values) == to;
      if (!shrinks &&
          detail::overlap(values, count * sizeof(Value), to, units(count) * sizeof(Unit)))
        detail::require(WARPMOD_OVERLAP);
    }
    for (uint64_t at = 0; at < units(count); ++at)
      put(to[at], gather(values, count, source_of(at)));
    return {to, count, any_memory{}};
  }

  /// The storage for an array of values. It can be a constant expression.
  template <class Value, uint64_t Count>
  [[nodiscard]] WARPMOD_HD static constexpr storage<Count> pack(
      const Value (&values)[Count]) noexcept {
    storage<Count> packed{};
    pack(+values, Count, packed.values);
    return packed;
  }

  /// Copies a table of any layout with no wider entries into shared memory, and views the copy. All
  /// threads of the block must call it.
  template <int FromBits, bool FromPerBank, class Unit>
  [[nodiscard]] WARPMOD_HD static packed_table stage(packed_table<FromBits, FromPerBank> from,
                                                     Unit* shared) noexcept {
    static_assert(FromBits <= Bits, "warpmod: staging cannot narrow entries");
    detail::for_each_in_block(units(from.size()), [&](uint32_t at) {
      const uint32_t source = source_of(at);
      if constexpr (FromBits == Bits && !FromPerBank) {  // Units need no repacking.
        const auto* all = static_cast<const unit*>(from.state().data);
        put(shared[at], source < from.units(from.size()) ? all[source] : unit{0});
      } else {
        put(shared[at], gather(from, from.size(), source));
      }
    });
    return {shared, from.size(), any_memory{}};
  }

  /// The number of entries.
  [[nodiscard]] WARPMOD_HD constexpr uint64_t size() const noexcept {
    return uint64_t{size_high} << 32 | size_low;
  }

  /// The address, size and layout, as the C ABI takes them.
  [[nodiscard]] WARPMOD_HD constexpr const state_type& state() const noexcept { return *this; }

  /// Entry i, for i < size().
  template <class Index>
  [[nodiscard]] WARPMOD_HD uint32_t operator[](Index index) const noexcept {
    static_assert(!detail::is_one_of<Index, float, double>, "warpmod: an index must be an integer");
    const auto i = static_cast<detail::word_t<Index>>(index);
    auto at = i / per_unit;
    if constexpr (PerBank) {
      // Each word of the default layout becomes 32 equal words, of which a lane reads its own.
      const auto word_start = at - at % units_per_word;
      at += 31 * word_start + detail::lane() * units_per_word;
    }
    const uint32_t whole = static_cast<const unit*>(data)[at];
    if constexpr (Bits >= 8) {
      return whole;
    } else {
      // With the byte in all four places of a word, the shift by i * Bits may wrap at 32 bits.
      const uint32_t repeated = whole * 0x01010101U;
      return detail::shift_by_fields(repeated, static_cast<uint32_t>(i), Bits) & ((1U << Bits) - 1);
    }
  }

 private:
  static constexpr uint32_t per_unit = Bits < 8 ? 8 / Bits : 1;
  static constexpr uint32_t units_per_word = 4 / sizeof(unit);

  struct any_memory {};

  WARPMOD_HD constexpr packed_table(const void* units, uint64_t count, any_memory /*tag*/) noexcept
      : state_type{units, static_cast<uint32_t>(count), static_cast<uint16_t>(count >> 32), Bits,
                   PerBank} {}

  WARPMOD_HD static constexpr void put(unit& to, unit value) noexcept { to = value; }
  WARPMOD_HD static constexpr void put(cell& to, unit value) noexcept { to.value = value; }

  /// Which unit of the default layout belongs at `at`.
  template <class Index>
  WARPMOD_HD static constexpr Index source_of(Index at) noexcept {
    return PerBank ? at / (32 * units_per_word) * units_per_word + at % units_per_word : at;
  }

  template <class Values, class Index>
  WARPMOD_HD static constexpr unit gather(const Values& values, uint64_t count,
                                          Index source) noexcept {
    uint32_t whole = 0;
    for (uint32_t k = 0; k < per_unit && source * per_unit + k < count; ++k) {
      whole |= static_cast<uint32_t>(values[source * per_unit + k]) << k * Bits;
    }
    return static_cast<unit>(whole);
  }
};

/// The layout whose random reads are fastest in `Budget` bytes of shared memory, for Count entries.
///
/// Whole bytes save a shift and a mask, and pay where they cannot conflict: in one word a bank, or
/// with a copy per bank. Anywhere else the smallest layout conflicts least.
template <int Bits, uint64_t Count, uint64_t Budget>
struct fastest_packed_layout {
  static_assert(packed_table<Bits>::bytes(Count) <= Budget, "warpmod: no layout fits this budget");
  /// The bits of an entry that has at least a byte to itself.
  static constexpr int wide = Bits < 8 ? 8 : Bits;
  /// The packed_table that was chosen.
  using type = detail::choose_t<(packed_table<wide>::bytes(Count) <= (Budget < 128 ? Budget : 128)),
                                packed_table<wide>,
                                detail::choose_t<(packed_table<wide, true>::bytes(Count) <= Budget),
                                                 packed_table<wide, true>, packed_table<Bits>>>;
};

/// The packed_table for Count entries of Bits bits whose random reads are fastest in `Budget` bytes
/// of shared memory. Fill it with `stage`.
template <int Bits, uint64_t Count, uint64_t Budget>
using fastest_packed_table = typename fastest_packed_layout<Bits, Count, Budget>::type;

}  // namespace warpmod
