// The kernels of residue number systems, for the crate.
#pragma once

#include <warpmod/transforms/detail/rns/kernels.cuh>

#include "codes.hpp"

namespace warpmod::batch {

using detail::rns_by_threads;
using detail::rns_multiply;

}  // namespace warpmod::batch
