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

using detail::any_block;
using launch = warpmod_launch<warpmod_ntt_step>;

template <class B, unsigned Work>
void run_block(const launch& one, uint32_t block) {
  const warpmod_ntt_step& step = one.arguments;
  typename B::word shared[detail::padded(detail::tile_size)];
  if (one.kernel == WARPMOD_NTT_WHOLE)
    return detail::do_whole<B, Work, any_block>(step, block, shared);
  if (block < step.tiles) detail::do_half<B, Work, any_block, true>(step, block, shared);
  if (block >= step.lag) detail::do_half<B, Work, any_block, false>(step, block - step.lag, shared);
}

template <class Word>
void run(const launch& one) {
  const warpmod_ntt_step& step = one.arguments;
  for (uint32_t block = 0; block < one.blocks; ++block) {
    if (one.kernel == WARPMOD_NTT_REVERSAL) {
      Word squares[2][32][33];
      detail::do_reversal<Word, any_block>(step, block, squares);
      continue;
    }
    detail::with_butterflies(detail::every_arithmetic<Word>{}, step.arithmetic, [&](auto tag) {
      using B = typename decltype(tag)::type;
      switch (step.call.work) {
        case WARPMOD_NTT_FORWARD: return run_block<B, WARPMOD_NTT_FORWARD>(one, block);
        case WARPMOD_NTT_INVERSE: return run_block<B, WARPMOD_NTT_INVERSE>(one, block);
        case WARPMOD_NTT_PRODUCT: return run_block<B, WARPMOD_NTT_PRODUCT>(one, block);
      }
    });
  }
}

}  // namespace

void warpmod_ntt_model(const warpmod_ntt* plan, const uint64_t* primes,
                       const warpmod_ntt_call* call) {
  // The device is so small that modest calls use the counters. Blocks that run in turn never read
  // them.
  uint32_t counters = 0;
  with_row(words_by_bits{}, plan->shape.word_bits, [&](auto row) {
    using Word = typename decltype(row)::type;
    detail::launch_plan<Word, void (*)(const launch&)>({8, &counters}, run<Word>)
        .add(*plan, primes, *call);
    return WARPMOD_OK;
  });
}

#endif
