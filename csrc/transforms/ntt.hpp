// What the transforms' parts of the C library share.
#pragma once

#include <warpmod/ntt_state.h>

#include "dispatch.hpp"

namespace warpmod::batch {

using words_by_bits = table<row<32, uint32_t>, row<64, uint64_t>>;

inline bool is_built(const warpmod_ntt* plan) { return plan != nullptr && plan->tables != nullptr; }

}  // namespace warpmod::batch
