// host_transform, with a column in each lane. Only ntt_avx512.cpp includes this, with those
// instructions on. For 512 points or more.
#pragma once

#include <warpmod/transforms/detail/ntt/first_round.hpp>
#include <warpmod/transforms/detail/ntt/round.hpp>

#include "transforms/avx512_butterflies.hpp"

namespace warpmod::batch {

template <int Bits, int Radix>
class vector_transform {
  using B = vector_butterflies<Bits, Radix>;
  using word = typename B::word;
  using vector = typename B::value;
  using sixteen = detail::sixteen<B>;
  using direction = detail::direction;
  using table = detail::twiddle_table<typename B::scalar>;
  static constexpr uint32_t width = B::width;

 public:
  static bool does(warpmod_ntt_work step, table of, const word* from, word* to) {
    const vector_transform transform(of);
    if (!transform.is_reduced(from)) return false;
    if (step == WARPMOD_NTT_FORWARD) transform.forward(from, to);
    if (step == WARPMOD_NTT_INVERSE) transform.inverse(from, to);
    if (step == WARPMOD_NTT_PRODUCT) transform.multiply(from, to);
    return true;
  }

 private:
  explicit vector_transform(table of)
      : b_(of.butterflies()), table_(of), levels_(of.layout.shape.levels) {}

  /// One group in every lane.
  struct same_group {
    typename table::group group;
    typename B::twiddle operator[](int entry) const { return B::broadcast(group[entry]); }
  };

  /// The groups of `width` blocks of the last round, one in each lane.
  class group_per_lane {
    static constexpr uint32_t eight = detail::table_layout::interleaved;
    static constexpr uint32_t eights = width / eight;
    static constexpr uint32_t per_pack = 16 / sizeof(typename B::scalar::twiddle);

   public:
    group_per_lane(const table& of, direction way, uint32_t first) {
      for (uint32_t i = 0; i < eights; ++i) {
        const uint32_t block = first + i * eight;
        const uint32_t start = of.number_in_last_round(way, block);
        const uint32_t end = of.number_in_last_round(way, block + eight - 1);
        // Nearly always they are eight that the table interleaves, in reverse for an inverse.
        const uint32_t flip = way == direction::forward ? 0 : eight - 1;
        if (start % eight == flip && end == (start ^ (eight - 1))) {
          packs_[i] = of.bytes + table::group::offset(start ^ flip, 0);
          continue;
        }
        for (uint32_t k = 0; k < eight; ++k) {
          const char* const source =
              of.bytes + table::group::offset(of.number_in_last_round(way, block + k), 0);
          for (uint32_t pack = 0; pack < 16 / per_pack; ++pack) {
            std::memcpy(gathered_[i][pack][k ^ flip], source + pack * sizeof gathered_[0][0], 16);
          }
        }
        packs_[i] = gathered_[i][0][0];
      }
      const vector lane = counting() % eight;
      places_ = (way == direction::forward ? lane : eight - 1 - lane) * (2 * per_pack);
    }

    typename B::twiddle operator[](int entry) const {
      return {word_of(static_cast<uint32_t>(entry), 0), word_of(static_cast<uint32_t>(entry), 1)};
    }

   private:
    [[nodiscard]] vector word_of(uint32_t entry, word which) const {
      vector found[eights];
      for (uint32_t i = 0; i < eights; ++i) {
        const char* const line = packs_[i] + entry / per_pack * sizeof gathered_[0][0];
        found[i] = B::arithmetic::pick(load(line), places_ + (entry % per_pack * 2 + which),
                                       load(line + 64));
      }
      return counting() < eight ? found[0] : found[eights - 1];
    }

    vector places_;  ///< Of each lane's pack, in words from the first of its eight.
    const char* packs_[eights];
    char gathered_[eights][16 / per_pack][eight][16];
  };

  static vector counting() {
    if constexpr (width == 8) return vector{0, 1, 2, 3, 4, 5, 6, 7};
    if constexpr (width == 16) return vector{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  }

  static vector load(const void* address) { return vector(_mm512_loadu_si512(address)); }
  static void store(word* address, vector x) { _mm512_storeu_si512(address, __m512i(x)); }

  /// Calls `work` on the vectors at offset(0) to offset(15).
  template <class Offset, class Work>
  __attribute__((flatten)) static void update(const word* from, word* to, Offset offset,
                                              Work work) {
    sixteen x;
#pragma GCC unroll 16
    for (uint32_t k = 0; k < 16; ++k) x[k] = load(from + offset(k));
    work(x);
#pragma GCC unroll 16
    for (uint32_t k = 0; k < 16; ++k) store(to + offset(k), x[k]);
  }

  /// From `width` runs of 16 values to one run in each lane, or back. Each pass rotates the bits of
  /// every value's position by one.
  template <bool ToLanes>
  static void transpose(sixteen& x) {
    const vector first = ToLanes ? 2 * counting() : counting() / 2 + counting() % 2 * width;
    const vector second = first + (ToLanes ? 1 : width / 2);
#pragma GCC unroll 4
    for (int pass = 0; pass < 4; ++pass) {
      const sixteen old = x;
#pragma GCC unroll 8
      for (int k = 0; k < 8; ++k) {
        const int neighbours[] = {2 * k, 2 * k + 1};
        const int halves[] = {k, k + 8};
        const int* const from = ToLanes ? neighbours : halves;
        const int* const to = ToLanes ? halves : neighbours;
        x[to[0]] = B::arithmetic::pick(old[from[0]], first, old[from[1]]);
        x[to[1]] = B::arithmetic::pick(old[from[0]], second, old[from[1]]);
      }
    }
  }

  [[nodiscard]] bool is_reduced(const word* words) const {
    vector most{};
    for (uint32_t i = 0; i < 1U << levels_; i += width)
      most = most < load(words + i) ? load(words + i) : most;
    word largest = 0;
    for (uint32_t lane = 0; lane < width; ++lane)
      largest = detail::greater<word>(largest, most[lane]);
    return largest < table_.butterflies().modulus();
  }

  void multiply(const word* by, word* data) const {
    const auto& scalar = table_.butterflies();
    const vector inverse = vector{} + scalar.state().inverse;
    const word half_radix = scalar.from(uint64_t{1} << Radix / 2);
    const auto radix = B::broadcast(scalar.prepare(scalar.mul(half_radix, half_radix)));
    for (uint32_t i = 0; i < 1U << levels_; i += width) {
      const vector product = b_.times(b_.over_radix(load(data + i), load(by + i), inverse), radix);
      store(data + i, b_.template to<2>(product));
    }
  }

  [[nodiscard]] int skipped() const { return detail::skipped_in(levels_); }

  template <class Work>
  void first_round(const word* from, word* to, Work work) const {
    const detail::first_round_places places(levels_, width);
    for (uint32_t column = 0; column < places.row_length; column += places.columns_taken) {
      update(from + column, to + column, [&](uint32_t k) { return places.offsets[k]; }, work);
    }
  }

  void forward(const word* from, word* to) const {
    const same_group twiddles{table_[detail::table_layout::top_forward]};
    first_round(from, to,
                [&](sixteen& x) { detail::forward_round<true>(b_, x, twiddles, skipped()); });
    const int level = 4 - skipped();
    for (uint32_t i = 0; i < 1U << level; ++i) block<direction::forward>(to, to, level, i);
  }

  void inverse(const word* from, word* to) const {
    const int level = 4 - skipped();
    for (uint32_t i = 0; i < 1U << level; ++i) block<direction::inverse>(from, to, level, i);
    const same_group twiddles{table_[detail::table_layout::top_inverse]};
    first_round(to, to, [&](sixteen& x) {
      detail::inverse_round<true>(b_, x, twiddles, skipped());
      detail::finish_inverse(b_, x, twiddles[0], skipped());
    });
  }

  /// Every round of block `index` of `level`, which has two or more left.
  template <direction Way>
  void block(const word* from, word* data, int level, uint32_t index) const {
    const uint32_t step = 1U << (levels_ - level - 4);
    if (Way == direction::forward) middle_round<Way>(data + index * step * 16, step, level, index);
    for (uint32_t k = 0; k < 16; k += step == 16 ? width : 1) {
      const uint32_t part = 16 * index + k;
      step == 16 ? last_round<Way>(from, data, part) : block<Way>(from, data, level + 4, part);
    }
    if (Way == direction::inverse) middle_round<Way>(data + index * step * 16, step, level, index);
  }

  template <direction Way>
  void middle_round(word* first, uint32_t step, int level, uint32_t index) const {
    const same_group twiddles{table_.of(Way, level, index)};
    for (word* column = first; column < first + step; column += width) {
      update(
          column, column, [&](uint32_t k) { return size_t{k} * step; },
          [&](sixteen& x) {
            if constexpr (Way == direction::forward) detail::forward_round<false>(b_, x, twiddles);
            if constexpr (Way == direction::inverse) detail::inverse_round<false>(b_, x, twiddles);
          });
    }
  }

  /// For `width` blocks from `first`.
  template <direction Way>
  void last_round(const word* from, word* data, uint32_t first) const {
    const group_per_lane twiddles(table_, Way, first);
    const auto twist = [&](sixteen& x) {
      if (table_.is_twisted()) detail::twist(b_, x, same_group{table_.twist(Way, first / 256)});
    };
    update(
        from + 16 * first, data + 16 * first, [](uint32_t k) { return k * width; },
        [&](sixteen& x) {
          transpose<true>(x);
          if constexpr (Way == direction::forward) {
            twist(x);
            detail::forward_round<false>(b_, x, twiddles);
            detail::leave<B::bounds::most>(b_, x);
          } else {
            detail::inverse_round<false>(b_, x, twiddles);
            twist(x);
          }
          transpose<false>(x);
        });
  }

  B b_;
  table table_;
  int levels_;
};

}  // namespace warpmod::batch
