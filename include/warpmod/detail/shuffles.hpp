// Lets a one-word value pass through CUDA's warp shuffles.
#pragma once

#include <warpmod/detail/config.hpp>

namespace warpmod::detail {

/// A base for a Value that has `raw()` and `assume_reduced(word)`. Only a call with a Value finds
/// these overloads, so they hide none of CUDA's own. MSVC would give a second empty base a byte, so
/// Value's other one is passed here.
template <class Value, class Base>
struct shuffled : Base {
#ifdef __CUDACC__
#define WARPMOD_SHUFFLE(name, Lane)                                                                \
  friend __device__ WARPMOD_INLINE Value name(unsigned mask, Value x, Lane lane, int width = 32) { \
    return Value::assume_reduced(::name(mask, x.raw(), lane, width));                              \
  }
  // NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the names are CUDA's.
  WARPMOD_SHUFFLE(__shfl_sync, int)
  WARPMOD_SHUFFLE(__shfl_xor_sync, int)
  WARPMOD_SHUFFLE(__shfl_up_sync, unsigned)
  WARPMOD_SHUFFLE(__shfl_down_sync, unsigned)
  // NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
#undef WARPMOD_SHUFFLE
#endif
};

}  // namespace warpmod::detail
