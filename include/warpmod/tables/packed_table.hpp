// Small values, packed for random reads from any kind of memory.
#pragma once

#include <warpmod/array.hpp>
#include <warpmod/detail/block.hpp>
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
  /// What the storage is an array of.
  using unit =
      detail::choose_t<(Bits <= 8), uint8_t, detail::choose_t<Bits == 16, uint16_t, uint32_t>>;
  using state_type = warpmod_packed_table;

  /// The length of the storage for `count` entries.
  [[nodiscard]] WARPMOD_HD static constexpr uint64_t units(uint64_t count) noexcept {
    if constexpr (PerBank) return (count * Bits + 31) / 32 * 32 * units_per_word;
    return (count + per_unit - 1) / per_unit;
  }

  [[nodiscard]] WARPMOD_HD static constexpr uint64_t bytes(uint64_t count) noexcept {
    return units(count) * sizeof(unit);
  }

  /// Storage for Count entries, as a `__shared__`, `__constant__` or `__device__` variable.
  template <uint64_t Count>
  struct alignas(PerBank ? 4 : sizeof(unit)) storage : array<unit, static_cast<int>(units(Count))> {
  };

  /// No entries.
  WARPMOD_HD constexpr packed_table() noexcept : state_type{} {}

  /// A view of storage that `pack` or `stage` filled.
  WARPMOD_HD constexpr packed_table(const unit* units, uint64_t count) noexcept
      : state_type{units, count} {}

  /// From the C ABI's state, which has the default layout.
  WARPMOD_HD constexpr explicit packed_table(const state_type& state) noexcept
      : state_type(state) {}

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

  /// Fills `units(count)` units at `to`, and views them. Stops unless `accepts(values, count)`.
  template <class Value>
  WARPMOD_HD static constexpr packed_table pack(const Value* values, uint64_t count,
                                                unit* to) noexcept {
    detail::require(accepts(values, count) ? WARPMOD_OK : WARPMOD_VALUE_TOO_WIDE);
    for (uint64_t at = 0; at < units(count); ++at) to[at] = gather(values, count, source_of(at));
    return {to, count};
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
  template <int FromBits, bool FromPerBank>
  [[nodiscard]] WARPMOD_HD static packed_table stage(packed_table<FromBits, FromPerBank> from,
                                                     unit* shared) noexcept {
    static_assert(FromBits <= Bits, "warpmod: staging cannot narrow entries");
    detail::for_each_in_block(units(from.size()), [&](uint32_t at) {
      shared[at] = gather(from, from.size(), source_of(at));
    });
    return {shared, from.size()};
  }

  [[nodiscard]] WARPMOD_HD constexpr uint64_t size() const noexcept { return state().size; }
  [[nodiscard]] WARPMOD_HD constexpr const state_type& state() const noexcept { return *this; }

  /// Entry i, for i < size().
  [[nodiscard]] WARPMOD_HD uint32_t operator[](uint32_t i) const noexcept {
    const uint32_t source = i / per_unit;
    const uint32_t at =
        PerBank ? source + (source & (0 - units_per_word)) * 31 + detail::lane() * units_per_word
                : source;
    const uint32_t whole = static_cast<const unit*>(data)[at];
    if constexpr (Bits >= 8) return whole;
    // With the byte in all four places, the shift needs no mask of its own.
    return detail::shift_by_fields(whole * 0x01010101U, i, Bits) & ((1U << Bits % 8) - 1);
  }

 private:
  static constexpr uint32_t per_unit = Bits < 8 ? 8 / Bits : 1;
  static constexpr uint32_t units_per_word = 4 / sizeof(unit);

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
  static constexpr int wide = Bits < 8 ? 8 : Bits;
  using type = detail::choose_t<(packed_table<wide>::bytes(Count) <= (Budget < 128 ? Budget : 128)),
                                packed_table<wide>,
                                detail::choose_t<(packed_table<wide, true>::bytes(Count) <= Budget),
                                                 packed_table<wide, true>, packed_table<Bits>>>;
};

template <int Bits, uint64_t Count, uint64_t Budget>
using fastest_packed_table = typename fastest_packed_layout<Bits, Count, Budget>::type;

}  // namespace warpmod
