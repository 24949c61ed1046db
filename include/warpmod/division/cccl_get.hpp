// Lets cuda::std::get<0>(div(n, d)) work, as it does with CCCL's `div`. A qualified call finds only
// what is in that namespace.
//
// It is included for you after any header of CCCL's. Otherwise it is left out, since a namespace
// `cuda` would clash with others of that name, such as OpenCV's.
#pragma once

#include <warpmod/division/div_result.hpp>

namespace cuda::std {
using ::warpmod::get;
}  // namespace cuda::std
