// The crate's name for the kernel that fills a buffer with draws.
#pragma once

#include <warpmod/random/detail/fill_kernel.cuh>

namespace warpmod::batch {

using detail::draw_runs;
using detail::fill;

}  // namespace warpmod::batch
