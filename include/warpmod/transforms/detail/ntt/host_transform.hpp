// One transform on a CPU: a round, and then each sixteenth in turn, so that the later rounds stay
// in cache. Values are kept in the output array.
#pragma once

#include <warpmod/transforms/detail/ntt/arithmetic.hpp>
#include <warpmod/transforms/detail/ntt/first_round.hpp>
#include <warpmod/transforms/detail/ntt/reversal.hpp>
#include <warpmod/transforms/detail/ntt/round.hpp>

// Unless a round is inlined whole, its values stay in memory.
#ifdef __GNUC__
#define WARPMOD_FLATTEN __attribute__((flatten))
#else
#define WARPMOD_FLATTEN
#endif

namespace warpmod::detail {

/// Shortcuts::does(step, table, from, to) does a step in some faster way and says so, or does
/// nothing. The C library has some. To multiply, `from` is the factor.
struct no_shortcuts {
  template <class Table, class Word>
  static bool does(warpmod_ntt_work /*step*/, Table /*table*/, const Word* /*from*/, Word* /*to*/) {
    return false;
  }
};

template <class B, class Shortcuts>
class host_transform {
  using word = typename B::word;

 public:
  explicit host_transform(twiddle_table<B> table) noexcept
      : table_(table), b_(table.butterflies()), levels_(table.layout.shape.levels) {}

  /// `factor` is as in warpmod_ntt_call.
  void run(warpmod_ntt_work work, const word* input, word* output,
           const word* factor) const noexcept {
    const bool is_natural = table_.layout.shape.is_natural != 0;
    if (work == WARPMOD_NTT_INVERSE) {
      if (is_natural) reverse(input, output);
      return inverse(is_natural ? output : input, output);
    }
    forward(input, output);
    if (work == WARPMOD_NTT_FORWARD) return is_natural ? reverse(output, output) : void();
    multiply(factor == nullptr ? output : factor, factor != nullptr && is_natural, output);
    inverse(output, output);
  }

 private:
  void multiply(const word* by, bool is_natural, word* data) const noexcept {
    if (!is_natural && Shortcuts::does(WARPMOD_NTT_PRODUCT, table_, by, data)) return;
    for (uint32_t i = 0; i < 1U << levels_; ++i) {
      const word other = by[is_natural ? reverse_bits(i, levels_) : i];
      data[i] = b_.mul(data[i], other < b_.modulus() ? other : b_.from(other));
    }
  }

  void reverse(const word* from, word* to) const noexcept {
    for (uint32_t i = 0; i < 1U << levels_; ++i) reverse_point(from, to, levels_, i);
  }

  static sixteen<B> gather(const word* first, uint32_t step) noexcept {
    sixteen<B> x;
    WARPMOD_UNROLL_ROUND
    for (uint32_t k = 0; k < 16; ++k) x[k] = first[k * step];
    return x;
  }

  static void scatter(const sixteen<B>& x, word* first, uint32_t step) noexcept {
    WARPMOD_UNROLL_ROUND
    for (uint32_t k = 0; k < 16; ++k) first[k * step] = x[k];
  }

  /// The first round has from 1 to 4 levels.
  [[nodiscard]] int skipped() const noexcept { return skipped_in(levels_); }

  /// Calls `work` on each 16 values of the first round. A transform of under 16 points has only one
  /// column.
  template <class Work>
  void first_round(const word* from, word* to, Work work) const noexcept {
    const first_round_places places(levels_, 1);
    const uint32_t count = lesser(16U, 1U << levels_);
    for (uint32_t column = 0; column < places.row_length; column += places.columns_taken) {
      sixteen<B> x{};
      for (uint32_t k = 0; k < count; ++k) x[k] = from[column + places.offsets[k]];
      work(x);
      for (uint32_t k = 0; k < count; ++k) to[column + places.offsets[k]] = x[k];
    }
  }

  void forward(const word* from, word* to) const noexcept {
    if (Shortcuts::does(WARPMOD_NTT_FORWARD, table_, from, to)) return;
    const auto twiddles = table_[table_layout::top_forward];
    first_round(from, to, [&](sixteen<B>& x) {
      enter(b_, x);
      forward_round<true>(b_, x, twiddles, skipped());
      if (levels_ <= 4) leave<B::bounds::most>(b_, x);
    });
    const int level = 4 - skipped();
    for (uint32_t i = 0; levels_ > 4 && i < 1U << level; ++i) forward_block(to, level, i);
  }

  void inverse(const word* from, word* to) const noexcept {
    if (Shortcuts::does(WARPMOD_NTT_INVERSE, table_, from, to)) return;
    const int level = 4 - skipped();
    for (uint32_t i = 0; levels_ > 4 && i < 1U << level; ++i) inverse_block(from, to, level, i);
    const auto twiddles = table_[table_layout::top_inverse];
    first_round(levels_ > 4 ? to : from, to, [&](sixteen<B>& x) {
      if (levels_ <= 4) enter(b_, x);
      inverse_round<true>(b_, x, twiddles, skipped());
      finish_inverse(b_, x, twiddles[0], table_.layout.scales_twiddles() ? skipped() : 4);
    });
  }

  /// Every round of block `index` of `level`.
  WARPMOD_FLATTEN void forward_block(word* data, int level, uint32_t index) const noexcept {
    constexpr direction way = direction::forward;
    const uint32_t step = 1U << (levels_ - level - 4);
    const bool is_last = step == 1;
    const auto twiddles = is_last ? table_.of_last_round(way, index) : table_.of(way, level, index);
    for (uint32_t at = index * step * 16, end = at + step; at < end; ++at) {
      sixteen<B> x = gather(data + at, step);
      if (is_last && table_.is_twisted()) twist(b_, x, table_.twist(way, index / 256));
      forward_round<false>(b_, x, twiddles);
      if (is_last) leave<B::bounds::most>(b_, x);
      scatter(x, data + at, step);
    }
    for (uint32_t k = 0; !is_last && k < 16; ++k) forward_block(data, level + 4, 16 * index + k);
  }

  WARPMOD_FLATTEN void inverse_block(const word* from, word* data, int level,
                                     uint32_t index) const noexcept {
    constexpr direction way = direction::inverse;
    const uint32_t step = 1U << (levels_ - level - 4);
    const bool is_last = step == 1;
    for (uint32_t k = 0; !is_last && k < 16; ++k)
      inverse_block(from, data, level + 4, 16 * index + k);
    const auto twiddles = is_last ? table_.of_last_round(way, index) : table_.of(way, level, index);
    for (uint32_t at = index * step * 16, end = at + step; at < end; ++at) {
      sixteen<B> x = gather((is_last ? from : data) + at, step);
      if (is_last) enter(b_, x);
      inverse_round<false>(b_, x, twiddles);
      if (is_last && table_.is_twisted()) twist(b_, x, table_.twist(way, index / 256));
      scatter(x, data + at, step);
    }
  }

  twiddle_table<B> table_;
  B b_;
  int levels_;
};

/// Transforms `first` to `end` of a call, counted through [polynomial][prime], on a plan for the
/// host.
template <class Word, class Shortcuts = no_shortcuts>
void run_on_host(const warpmod_ntt& plan, const warpmod_ntt_call& call, uint64_t first,
                 uint64_t end) noexcept {
  for (uint64_t i = first; i < end; ++i) {
    const uint64_t prime = i % plan.primes;
    const uint64_t start = i << plan.shape.levels;
    const auto* const factor = static_cast<const Word*>(call.factor);
    const auto arithmetic =
        arithmetic_for(header_of(plan, prime).prime, bits_of<Word>, WARPMOD_FOR_HOST);
    with_butterflies(host_arithmetic<Word>{}, arithmetic, [&](auto tag) {
      const host_transform<typename decltype(tag)::type, Shortcuts> transform(
          {table_of(plan, prime), {plan.shape}});
      transform.run(call.work, static_cast<const Word*>(call.input) + start,
                    static_cast<Word*>(call.output) + start,
                    factor == nullptr ? nullptr : factor + start);
    });
  }
}

}  // namespace warpmod::detail
