// The transforms' kernels, for the crate.
#pragma once

#include <warpmod/transforms/detail/ntt/arithmetic.hpp>
#include <warpmod/transforms/detail/ntt/kernels.cuh>

namespace warpmod::batch {

using detail::reverse_order;
using detail::split_transforms;
using detail::whole_transforms;

template <unsigned Arithmetic>
using butterflies = typename detail::butterflies_for<Arithmetic>::type;

}  // namespace warpmod::batch
