#pragma once

#include <warpmod/division/bounded_index.hpp>

namespace warpmod {

/// An integer in [0, 2^52), as every real tensor index is. It divides in one FP64 instruction.
using index52 = bounded_index<52>;

}  // namespace warpmod
