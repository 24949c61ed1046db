// What a generator can draw, for the host loop and the kernel.
#pragma once

#include <warpmod/random/mrg32k3a.hpp>

#include "functor.hpp"

namespace warpmod::batch {

template <unsigned Draw>
struct drawing {
  using output = typename nth<Draw, uint32_t, uint32_t, float, double>::type;

  template <class Method>
  WARPMOD_HD static output next(mrg32k3a& generator, Method method) {
    if constexpr (Draw == WARPMOD_DRAW_INTEGER) return generator.next(method);
    if constexpr (Draw == WARPMOD_DRAW_U32) return generator.next_u32(method);
    if constexpr (Draw == WARPMOD_DRAW_FLOAT) return generator.next_float(method);
    if constexpr (Draw == WARPMOD_DRAW_DOUBLE) return generator.next_double(method);
  }
};

}  // namespace warpmod::batch
