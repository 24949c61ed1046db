// CCCL's `div` returns a cuda::std::pair, so its users write cuda::std::get<0>(div(n, d)). A
// qualified call finds only what is in that namespace. This needs none of CCCL's headers.
#pragma once

#include <warpmod/division/div_result.hpp>

#ifdef __CUDACC__
namespace cuda::std {
using ::warpmod::get;
}  // namespace cuda::std
#endif
