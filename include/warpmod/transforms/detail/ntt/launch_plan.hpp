// The launches that make up a call.
#pragma once

#include <warpmod/detail/launch.hpp>
#include <warpmod/transforms/detail/ntt/arithmetic.hpp>
#include <warpmod/transforms/detail/ntt/block_work.hpp>

namespace warpmod::detail {

/// What a call may use.
struct ntt_device {
  uint64_t resident_blocks;  ///< Enough blocks of 256 threads to fill the device once.
  uint32_t* counters;        ///< WARPMOD_NTT_COUNTERS zeros that no other launch uses, or null.

  /// The data that stays in L2, which grows with the device. On an H100 it comes to half of L2.
  static constexpr uint64_t l2_bytes_per_block = uint64_t{24} * 1024;

  /// Whether a call is too large to stay in L2 from one launch to the next.
  [[nodiscard]] bool wants_counters(const warpmod_ntt& plan, uint64_t polynomials) const noexcept {
    const uint64_t bytes =
        (polynomials * plan.primes << plan.shape.levels) * plan.shape.word_bits / 8;
    return plan.shape.levels > tile_levels && bytes > resident_blocks * l2_bytes_per_block;
  }
};

/// Calls `launch` with each warpmod_launch<warpmod_ntt_step> of a call, in order.
template <class Word, class Launch>
class launch_plan {
 public:
  launch_plan(ntt_device device, Launch launch) : device_(device), launch_(launch) {}

  /// `primes` are the plan's, in host memory.
  void add(const warpmod_ntt& plan, const uint64_t* primes, const warpmod_ntt_call& call) {
    const auto arithmetic = [&](uint64_t i) {
      return arithmetic_for(primes[i], bits_of<Word>, warpmod_ntt_target{plan.shape.target});
    };
    warpmod_ntt_step step{};
    step.plan = plan;
    step.stride = plan.primes << plan.shape.levels;
    step.table_bytes = table_layout{plan.shape}.bytes();
    for (uint64_t first = 0, end = 0; first < plan.primes; first = end) {
      step.arithmetic = arithmetic(first);
      while (end < plan.primes && arithmetic(end) == step.arithmetic) ++end;
      step.plan.tables = table_of(plan, first);
      step.plan.primes = end - first;
      with_butterflies(every_arithmetic<Word>{}, step.arithmetic, [&](auto tag) {
        using B = typename decltype(tag)::type;
        fuses_ = fuses_products<B> && plan.shape.levels <= tile_levels;
        const bool may = may_choose_twist(plan.shape.levels, sizeof(typename B::twiddle));
        step.plan.shape.is_twisted =
            may ? call.polynomials <= few_polynomials : plan.shape.is_twisted;
      });

      const uint64_t most = most_polynomials(step);
      for (uint64_t done = 0; done < call.polynomials; done += most) {
        step.call = moved(call, done * step.stride + (first << plan.shape.levels));
        step.call.polynomials = lesser(call.polynomials - done, most);
        add_in_order(step);
      }
    }
  }

 private:
  /// Up to this many do not repay reading a large table.
  static constexpr uint64_t few_polynomials = 2;

  static warpmod_ntt_call moved(warpmod_ntt_call call, uint64_t words) noexcept {
    call.input = static_cast<const Word*>(call.input) + words;
    call.output = static_cast<Word*>(call.output) + words;
    if (call.factor != nullptr) call.factor = static_cast<const Word*>(call.factor) + words;
    return call;
  }

  /// For one launch: as many as have counters, or as keep the numbers of blocks in 32 bits.
  static uint64_t most_polynomials(const warpmod_ntt_step& step) noexcept {
    const uint64_t most = step.plan.shape.levels > tile_levels ? WARPMOD_NTT_COUNTERS - 1 : 1 << 28;
    return greater<uint64_t>(most / (step.plan.primes << outer_levels(step.plan.shape.levels)), 1);
  }

  static warpmod_ntt_step in_place(warpmod_ntt_step step) noexcept {
    step.call.input = step.call.output;
    return step;
  }

  static warpmod_ntt_step doing(warpmod_ntt_work work, warpmod_ntt_step step) noexcept {
    step.call.work = work;
    return step;
  }

  /// The blocks that a step has, if each takes 2^levels values.
  static uint32_t blocks_of(const warpmod_ntt_step& step, int levels) noexcept {
    const uint64_t values = step.call.polynomials << step.plan.shape.levels;
    return static_cast<uint32_t>((((values - 1) >> levels) + 1) * step.plan.primes);
  }

  void push(warpmod_ntt_kernel kernel, warpmod_ntt_step step) {
    const int levels = kernel == WARPMOD_NTT_REVERSAL ? square_levels : tile_levels;
    const int packed = greater(levels - step.plan.shape.levels, 0);
    step.per_prime =
        make_divisor(static_cast<uint32_t>(((step.call.polynomials - 1) >> packed) + 1));
    if (step.does_columns) set_row_bytes<Word>(step);
    launch_(warpmod_launch<warpmod_ntt_step>{kernel, tile_threads,
                                             blocks_of(step, levels) + step.lag, 0, step, true});
  }

  void add_in_order(warpmod_ntt_step step) {
    if (step.call.work == WARPMOD_NTT_PRODUCT && !fuses_) {
      add_passes(doing(WARPMOD_NTT_FORWARD, step));
      step.multiplies = true;
      add_passes(doing(WARPMOD_NTT_INVERSE, step));
    } else if (step.plan.shape.is_natural == 0 || step.call.work == WARPMOD_NTT_PRODUCT) {
      add_passes(step);
    } else if (step.call.work == WARPMOD_NTT_FORWARD) {
      add_passes(step);
      push(WARPMOD_NTT_REVERSAL, in_place(step));
    } else {
      push(WARPMOD_NTT_REVERSAL, step);
      add_passes(in_place(step));
    }
  }

  void add_passes(warpmod_ntt_step step) {
    if (step.plan.shape.levels <= tile_levels) return push(WARPMOD_NTT_WHOLE, step);
    step.tiles = blocks_of(step, tile_levels);

    warpmod_ntt_step outer = step;
    outer.column_levels = outer_levels(step.plan.shape.levels);
    step.levels_above = outer.column_levels;
    step.column_levels = step.plan.shape.levels - step.levels_above - tile_levels;

    if (outer.column_levels == 0) return add_both_halves(step);
    if (step.call.work == WARPMOD_NTT_INVERSE) return add_both_halves(step), add_columns(outer);
    add_columns(outer);
    add_both_halves(in_place(step));
  }

  void add_columns(warpmod_ntt_step step) {
    step.does_columns = true;
    push(WARPMOD_NTT_SPLIT, step);
  }

  void add_tiles(warpmod_ntt_step step) {
    step.does_tiles = true;
    push(WARPMOD_NTT_SPLIT, step);
  }

  void add_both_halves(warpmod_ntt_step step) {
    const bool has_counters =
        device_.counters != nullptr && step.tiles >> step.column_levels < WARPMOD_NTT_COUNTERS;
    if (!has_counters || !device_.wants_counters(step.plan, step.call.polynomials)) {
      if (step.call.work == WARPMOD_NTT_INVERSE) return add_tiles(step), add_columns(step);
      return add_columns(step), add_tiles(step);
    }
    // Far enough that a first half is done when it is needed, and a whole number of transforms.
    const auto wanted = static_cast<uint32_t>(device_.resident_blocks / sizeof(Word));
    step.lag = ((wanted >> step.column_levels) + 1) << step.column_levels;
    step.counters = device_.counters;
    step.does_columns = step.does_tiles = true;
    push(WARPMOD_NTT_SPLIT, step);
  }

  ntt_device device_;
  Launch launch_;
  bool fuses_ = false;  ///< For the primes at hand.
};

}  // namespace warpmod::detail
