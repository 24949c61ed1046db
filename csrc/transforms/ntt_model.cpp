// A device's launches, run block by block on the host. Only the tests and the fuzzer build it.
#ifdef WARPMOD_MODELS

// Optimising it in full takes a minute, and gains the tests less than that.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("O1")
#endif
#define WARPMOD_SMALL_ROUNDS

#include <warpmod/transforms/detail/ntt/launch_plan.hpp>
#include <warpmod/transforms/ntt_view.hpp>

#include "crate.hpp"
#include "transforms/ntt.hpp"

using namespace warpmod;
using namespace warpmod::batch;

namespace {

using launch = warpmod_launch<warpmod_ntt_step>;

/// Blocks run in the order of their numbers, so one that had to wait would wait for ever.
struct block_in_turn : detail::any_block {
  static bool is_first_thread() { return true; }
  static void wait_for(const uint32_t* counter, uint32_t least) {
    detail::require(*counter >= least, WARPMOD_CAUSE("a block waits for a later one"));
  }
  static void count_up(uint32_t* counter, uint32_t last) {
    *counter = *counter >= last ? 0 : *counter + 1;
  }
  static void announce(uint32_t* counter, uint32_t last) { count_up(counter, last); }
};

template <class Word>
void run(const launch& one) {
  const warpmod_ntt_step& step = one.arguments;
  for (uint32_t block = 0; block < one.blocks; ++block) {
    if (one.kernel == WARPMOD_NTT_REVERSAL) {
      Word squares[2][32][33];
      detail::do_reversal<Word, block_in_turn>(step, block, squares);
      continue;
    }
    detail::with_butterflies(detail::every_arithmetic<Word>{}, step.arithmetic, [&](auto tag) {
      using B = typename decltype(tag)::type;
      Word shared[detail::padded(detail::tile_size)];
      if (one.kernel == WARPMOD_NTT_WHOLE)
        return detail::do_whole<B, block_in_turn>(step, block, shared);
      detail::do_split<B, block_in_turn>(step, block, shared);
    });
  }
}

}  // namespace

void warpmod_ntt_model(const warpmod_ntt* plan, const uint64_t* primes,
                       const warpmod_ntt_call* call) {
  // The device is so small that modest calls use the counters. As on a GPU, nothing clears them.
  thread_local uint32_t own[WARPMOD_NTT_COUNTERS];
  uint32_t* const counters = own;
  with_row(words_by_bits{}, plan->shape.word_bits, [&](auto row) {
    using Word = typename decltype(row)::type;
    detail::launch_plan<Word, void (*)(const launch&)>({8, counters}, run<Word>)
        .add(*plan, primes, *call);
    return WARPMOD_OK;
  });
}

#endif
