// The steps of host_transform that have a faster form in AVX-512.
#pragma once

#include <warpmod/transforms/detail/ntt/twiddle_table.hpp>
#include <warpmod/transforms/lazy_butterflies.hpp>

#include "vectors.hpp"

namespace warpmod::batch {

/// It does a step if the CPU has the instructions, there are 512 points or more, and every word of
/// `from` is reduced.
struct vector_shortcuts {
  template <int Bits>
  using table = detail::twiddle_table<lazy_butterflies<Bits>>;

#ifdef WARPMOD_X86_VECTORS
  static bool does(warpmod_ntt_work step, table<30> of, const uint32_t* from, uint32_t* to);
  static bool does(warpmod_ntt_work step, table<31> of, const uint32_t* from, uint32_t* to);
  static bool does(warpmod_ntt_work step, table<62> of, const uint64_t* from, uint64_t* to);
#endif

  template <class Table, class Word>
  static bool does(warpmod_ntt_work /*step*/, Table /*of*/, const Word* /*from*/, Word* /*to*/) {
    return false;
  }
};

}  // namespace warpmod::batch
