// Filling a prime's table, on the host.
#pragma once

#include <new>

#include <warpmod/modular/fast_modulus.hpp>
#include <warpmod/transforms/detail/ntt/arithmetic.hpp>
#include <warpmod/transforms/detail/ntt/schedule.hpp>
#include <warpmod/transforms/detail/ntt/twiddle_table.hpp>

namespace warpmod::detail {

/// The twiddles of a transform, as one sequence. Number j is the product of a root of order 2^(k+2)
/// for each bit k of j, so 2j and 2j + 1 are the square roots of j and of minus j: the twiddles of
/// the halves of j's block. A cyclic transform starts from number 0, and a negacyclic one from 1.
class twiddle_sequence {
 public:
  /// `root` has order 2^order_bits.
  twiddle_sequence(const fast_modulus<uint64_t>& m, uint64_t root, int order_bits) : m_(m) {
    for (int bit = order_bits - 2; bit >= 0; --bit, root = m.mul(root, root)) roots_[bit] = root;
  }

  [[nodiscard]] uint64_t operator[](uint32_t number) const noexcept {
    uint64_t product = 1;
    for (int bit = 0; number >> bit != 0; ++bit) {
      if ((number >> bit & 1) != 0) product = m_.mul(product, roots_[bit]);
    }
    return product;
  }

 private:
  fast_modulus<uint64_t> m_;
  uint64_t roots_[most_levels]{};
};

template <class B>
class table_builder {
  using twiddle = typename B::twiddle;

 public:
  /// `table` has layout.bytes() of room. The root has the order that the shape needs.
  table_builder(char* table, table_layout layout, table_header header)
      : table_(table),
        layout_(layout),
        levels_(layout.shape.levels),
        start_(layout.shape.is_negacyclic),
        m_(header.prime),
        forward_(m_, header.root, levels_ + static_cast<int>(start_)),
        inverse_(m_, m_.inverse(header.root).value, levels_ + static_cast<int>(start_)) {
    std::memset(table, 0, layout.bytes());
    new (table) table_header(header);
    if constexpr (!is_same<B, goldilocks_butterflies>) b_ = B(header.prime);
    new (table + sizeof header) B(b_);
  }

  void build() {
    add_top_groups(skipped_in(levels_), m_.inverse(uint64_t{1} << levels_).value);
    if (levels_ <= 4) return;
    add_inverse_group(table_layout::zero_inverse, 0, 0, 1, 1);
    for (int level = layout_.last_own_level(); level > 0; level -= 4) {
      add_groups(table_layout::first_group(level), start_ << level, 1U << level);
    }
    if (!layout_.has_twists()) return;
    add_groups(layout_.first_shared_group(), 0, 256);
    const int tile_level = levels_ - tile_levels;
    for (uint32_t tile = 0; tile < 1U << tile_level; ++tile) {
      // What sets this tile's last twiddles apart from those of a cyclic tile.
      const uint32_t number = ((start_ << tile_level) + tile) << (tile_levels - 1);
      add_powers(layout_.twist(direction::forward, tile), forward_[number]);
      add_powers(layout_.twist(direction::inverse, tile), inverse_[number]);
    }
  }

 private:
  void put(uint32_t group, uint32_t entry, uint64_t factor) {
    new (table_ + twiddle_group<B>::offset(group, entry)) twiddle(b_.prepare(factor));
  }

  /// The number of the twiddle for `part` of `stage`, in a round from `first` that skips stages.
  static uint32_t number_of(uint32_t first, int skipped, int stage, uint32_t part) noexcept {
    return (first << (stage - skipped)) + part % (1U << (stage - skipped));
  }

  void add_top_groups(int skipped, uint64_t scale) {
    for (int stage = skipped; stage < 4; ++stage) {
      for (uint32_t part = 0; part < 1U << stage; ++part) {
        const uint64_t factor = forward_[number_of(start_, skipped, stage, part)];
        put(table_layout::top_forward, (1U << stage) + part, factor);
      }
    }
    add_inverse_group(table_layout::top_inverse, start_, skipped, scale,
                      layout_.scales_twiddles() ? scale : 1);
  }

  /// As a mirror image would be, with the last stage's twiddles times `last_scale`.
  void add_inverse_group(uint32_t group, uint32_t first, int skipped, uint64_t scale,
                         uint64_t last_scale) {
    put(group, 0, scale);
    for (int stage = skipped; stage < 4; ++stage) {
      for (uint32_t part = 0; part < 1U << stage; ++part) {
        const uint64_t factor = m_.neg(inverse_[number_of(first, skipped, stage, part)]);
        put(group, (2U << stage) - 1 - part,
            stage == skipped ? m_.mul(factor, last_scale) : factor);
      }
    }
  }

  /// The groups of `count` blocks, whose own twiddles are those from number `first`.
  void add_groups(uint32_t group, uint32_t first, uint32_t count) {
    uint64_t of_part[8];
    for (uint32_t part = 0; part < 8; ++part) of_part[part] = forward_[part];
    for (uint32_t i = 0; i < count; ++i) {
      put(group + i, 0, 1);
      uint64_t of_block = forward_[(first + i) << 3];
      for (int stage = 3; stage >= 0; --stage, of_block = m_.mul(of_block, of_block)) {
        for (uint32_t part = 0; part < 1U << stage; ++part) {
          put(group + i, (1U << stage) + part, m_.mul(of_block, of_part[part]));
        }
      }
    }
  }

  void add_powers(uint32_t group, uint64_t base) {
    uint64_t power = 1;
    for (uint32_t k = 0; k < 16; ++k, power = m_.mul(power, base)) put(group, k, power);
  }

  char* table_;
  table_layout layout_;
  int levels_;
  uint32_t start_;  ///< The number of the first twiddle.
  fast_modulus<uint64_t> m_;
  twiddle_sequence forward_;
  twiddle_sequence inverse_;
  B b_;
};

/// Fills the table of one prime, whose root has the order that the shape needs.
template <class Word>
void build_table(void* table, warpmod_ntt_shape shape, table_header header) {
  const auto arithmetic =
      arithmetic_for(header.prime, bits_of<Word>, warpmod_ntt_target{shape.target});
  with_butterflies(every_arithmetic<Word>{}, arithmetic, [&](auto tag) {
    table_builder<typename decltype(tag)::type>(static_cast<char*>(table), {shape}, header).build();
  });
}

}  // namespace warpmod::detail
