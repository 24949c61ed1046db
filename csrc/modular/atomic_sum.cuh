// A sum modulo m to which any threads of a grid add.
#pragma once

#include <warpmod/modular/detail/reduction.hpp>

namespace warpmod::batch {

/// Adds x to a word modulo m. If the word starts below m, it is so again when all calls are done.
///
/// A loop of compare-and-swaps would take time in the square of the callers. This never tries
/// again:
/// 1. An addition that wraps loses 2^W, and whoever saw it wrap puts that back, modulo m.
/// 2. Each caller then swaps the sum that it left for its remainder. That fails only if the word
///    has changed since, and then the duty has passed to whoever changed it.
template <class Word, class State, class Method>
__device__ __forceinline__ void add_to_remainder(Word* total, Word x, const State& m,
                                                 Method method) {
  using atomic_word = detail::choose_t<detail::is_wide<Word>, unsigned long long, unsigned>;
  auto* shared = reinterpret_cast<atomic_word*>(total);
  Word left = 0;
  while (x != 0) {
    left = atomicAdd(shared, x) + x;
    x = left < x ? m.radix : 0;
  }
  if (left >= m.modulus) atomicCAS(shared, left, detail::reduce(left, m, method));
}

}  // namespace warpmod::batch
