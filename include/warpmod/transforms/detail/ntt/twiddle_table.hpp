// Where a prime's twiddles are.
//
// A transform of 2^N points has N levels of butterflies. Level l splits each of 2^l blocks in two,
// with one twiddle for each block. Four levels make a round, counted from the last, so the first
// round may have fewer. The 15 twiddles that a block and its parts need in a round are a group:
// entry 2^s + b is for part b of the round's stage s.
#pragma once

#include <warpmod/array.hpp>
#include <warpmod/detail/global_memory.hpp>
#include <warpmod/detail/word.hpp>
#include <warpmod/transforms/detail/ntt/step.hpp>

namespace warpmod::detail {

inline constexpr int tile_levels = 12;
inline constexpr int tile_size = 1 << tile_levels;
inline constexpr int most_levels = 27;

// The last round has 15 twiddles for every 16 points, and all others together have one. A twisted
// transform does without them: it multiplies each tile's values by 16 powers, after which all tiles
// have the same last round. That costs a product for each value.

/// Larger transforms are always twisted, which keeps their tables small.
inline constexpr int most_untwisted_levels = 16;

/// Whether a table has both ways. With few polynomials, large twiddles cost more than the products.
WARPMOD_HD constexpr bool may_choose_twist(int levels, uint64_t twiddle_bytes) noexcept {
  return twiddle_bytes == 16 && levels >= 15 && levels <= most_untwisted_levels;
}

enum class direction { forward, inverse };

/// A table is this, then its butterflies, and from `groups_offset` its groups.
struct table_header {
  uint64_t prime;
  uint64_t root;
};

/// The numbers of the groups in a table.
struct table_layout {
  static constexpr uint32_t groups_offset = 256;
  /// Groups are interleaved by eights, 16 bytes at a time, so that neighbouring threads read a
  /// line.
  static constexpr uint32_t interleaved = 8;

  /// The first round. Entry 0 of the inverse is 1/n, and elsewhere it is 1.
  static constexpr uint32_t top_forward = 0;
  static constexpr uint32_t top_inverse = 1;
  /// The inverse of a cyclic transform's block 0, which has no mirror image.
  static constexpr uint32_t zero_inverse = 2;

  warpmod_ntt_shape shape;

  /// Whether the twiddles of the inverse's level 0 have 1/n in them, so that only its sums need it.
  [[nodiscard]] WARPMOD_HD constexpr bool scales_twiddles() const noexcept {
    return shape.levels > tile_levels - 4;
  }

  /// Of a round that starts at `level` > 0, and so has 2^level groups. Each round has 16 times as
  /// many as the one before, so all earlier rounds fit in the 2^level / 8 groups that this skips:
  ///
  ///     | 8 special | ... | round at level - 4 | gap | round at level |
  [[nodiscard]] WARPMOD_HD static constexpr uint32_t first_group(int level) noexcept {
    return interleaved + (1U << level) / 8;
  }

  [[nodiscard]] WARPMOD_HD constexpr bool has_twists() const noexcept {
    return shape.levels > most_untwisted_levels ||
           may_choose_twist(shape.levels, shape.word_bits / 4);
  }

  /// Where the last round with twiddles of its own starts, for more than 16 points.
  [[nodiscard]] WARPMOD_HD constexpr int last_own_level() const noexcept {
    return shape.levels - (shape.levels > most_untwisted_levels ? 8 : 4);
  }

  /// After that round come the 256 groups that twisted tiles share.
  [[nodiscard]] WARPMOD_HD constexpr uint32_t first_shared_group() const noexcept {
    return first_group(last_own_level()) + (1U << last_own_level());
  }

  /// The 16 powers that make the last round of `tile` a cyclic one, or that undo that.
  [[nodiscard]] WARPMOD_HD constexpr uint32_t twist(direction way, uint32_t tile) const noexcept {
    return first_shared_group() + 256 + 2 * tile + (way == direction::inverse ? 1 : 0);
  }

  /// For block `index` of the round that starts at `level`, which is 0 or less for the first.
  [[nodiscard]] WARPMOD_HD constexpr uint32_t group(direction way, int level,
                                                    uint32_t index) const noexcept {
    if (level <= 0) return way == direction::forward ? top_forward : top_inverse;
    const uint32_t last = (1U << level) - 1;
    if (shape.is_negacyclic == 0) return cyclic_group(way, first_group(level), index & last);
    return first_group(level) + ((way == direction::forward ? index : ~index) & last);
  }

  [[nodiscard]] WARPMOD_HD constexpr uint32_t shared_group(direction way,
                                                           uint32_t index) const noexcept {
    return cyclic_group(way, first_shared_group(), index);
  }

  [[nodiscard]] WARPMOD_HD constexpr uint32_t groups() const noexcept {
    if (shape.levels <= 4) return interleaved;
    const uint32_t end = has_twists()
                             ? twist(direction::forward, 1U << (shape.levels - tile_levels))
                             : first_shared_group();
    return (end + interleaved - 1) / interleaved * interleaved;
  }

  /// There is room for twiddles of two words, whatever the prime.
  [[nodiscard]] WARPMOD_HD constexpr uint64_t bytes() const noexcept {
    return groups_offset + uint64_t{groups()} * 16 * 2 * shape.word_bits / 8;
  }

 private:
  /// A twiddle's inverse is minus that of the block with all bits under its top one flipped. So
  /// both directions read one table.
  WARPMOD_HD static constexpr uint32_t cyclic_group(direction way, uint32_t first,
                                                    uint32_t index) noexcept {
    if (way == direction::forward) return first + index;
    return index == 0 ? zero_inverse : first + (index ^ ((1U << bit_width(index / 2)) - 1));
  }
};

/// The twiddles of one group.
template <class B>
class twiddle_group {
  using twiddle = typename B::twiddle;
  static constexpr uint32_t per_pack = 16 / sizeof(twiddle);
  struct alignas(16) pack {
    twiddle of[per_pack];
  };

 public:
  WARPMOD_HD twiddle_group(const char* table, uint32_t group) noexcept
      : first_(reinterpret_cast<const pack*>(table + offset(group, 0))) {}

  /// In bytes from the start of the table.
  [[nodiscard]] WARPMOD_HD static constexpr uint32_t offset(uint32_t group,
                                                            uint32_t entry) noexcept {
    constexpr uint32_t eight = table_layout::interleaved;
    const uint32_t packs = (group / eight * (16 / per_pack) + entry / per_pack) * eight;
    return table_layout::groups_offset + (packs + group % eight) * 16 +
           entry % per_pack * uint32_t{sizeof(twiddle)};
  }

  [[nodiscard]] WARPMOD_HD twiddle operator[](int entry) const noexcept {
    const auto at = static_cast<uint32_t>(entry);
    return load_constant(first_ + at / per_pack * table_layout::interleaved).of[at % per_pack];
  }

  /// With 32-bit words all of them fit in registers, so their loads can overlap the values'.
  [[nodiscard]] WARPMOD_HD auto early() const noexcept {
    if constexpr (is_narrow<typename B::word>) {
      array<twiddle, 16> all;
      WARPMOD_UNROLL
      for (int entry = 0; entry < 16; ++entry) all[entry] = (*this)[entry];
      return all;
    } else {
      return *this;
    }
  }

 private:
  const pack* first_;
};

/// One prime's table.
template <class Butterflies>
struct twiddle_table {
  static_assert(sizeof(table_header) + sizeof(Butterflies) <= table_layout::groups_offset);
  using group = twiddle_group<Butterflies>;

  const char* bytes;
  table_layout layout;

  [[nodiscard]] WARPMOD_HD const Butterflies& butterflies() const noexcept {
    return *reinterpret_cast<const Butterflies*>(bytes + sizeof(table_header));
  }
  [[nodiscard]] WARPMOD_HD group operator[](uint32_t number) const noexcept {
    return {bytes, number};
  }
  [[nodiscard]] WARPMOD_HD group of(direction way, int level, uint32_t index) const noexcept {
    return {bytes, layout.group(way, level, index)};
  }

  [[nodiscard]] WARPMOD_HD bool is_twisted() const noexcept { return layout.shape.is_twisted != 0; }
  [[nodiscard]] WARPMOD_HD group twist(direction way, uint32_t tile) const noexcept {
    return {bytes, layout.twist(way, tile)};
  }

  /// For a transform of more than one round.
  [[nodiscard]] WARPMOD_HD uint32_t number_in_last_round(direction way,
                                                         uint32_t index) const noexcept {
    if (is_twisted()) return layout.shared_group(way, index % 256);
    return layout.group(way, greater(layout.shape.levels - 4, 1), index);
  }
  [[nodiscard]] WARPMOD_HD group of_last_round(direction way, uint32_t index) const noexcept {
    return {bytes, number_in_last_round(way, index)};
  }
};

/// Where the table of a plan's prime starts.
WARPMOD_HD const char* table_of(const warpmod_ntt& plan, uint64_t prime) noexcept {
  return static_cast<const char*>(plan.tables) + prime * table_layout{plan.shape}.bytes();
}

WARPMOD_HD const table_header& header_of(const warpmod_ntt& plan, uint64_t prime) noexcept {
  return *reinterpret_cast<const table_header*>(table_of(plan, prime));
}

}  // namespace warpmod::detail
