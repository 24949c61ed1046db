// The base of butterflies whose modulus must leave some bits spare.
#pragma once

#include <warpmod/modular/detail/over_modulus.hpp>

namespace warpmod::detail {

template <int Bits>
struct butterfly_modulus {
  WARPMOD_HD static constexpr warpmod_status check(uint64_t m) noexcept {
    return m >> Bits == 0 ? WARPMOD_OK : WARPMOD_MODULUS_TOO_LARGE_FOR_BUTTERFLIES;
  }
};

/// The word that holds a modulus of Bits bits.
template <int Bits>
using word_for_bits = choose_t<(Bits <= 32), uint32_t, uint64_t>;

}  // namespace warpmod::detail
