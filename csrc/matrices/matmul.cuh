// The kernels that multiply matrices, for the crate.
#pragma once

#include <warpmod/matrices/detail/kernels.cuh>

#include "codes.hpp"

namespace warpmod::batch {

using detail::multiply_matrices;

}  // namespace warpmod::batch
