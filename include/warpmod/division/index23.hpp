#pragma once

#include <warpmod/division/bounded_index.hpp>

namespace warpmod {

/// An integer in [0, 2^23), such as a thread's place in a tile. It divides in one FP32 instruction,
/// which is fast on every card.
using index23 = bounded_index<23>;

}  // namespace warpmod
