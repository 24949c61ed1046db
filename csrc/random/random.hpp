// What a generator can draw, for the host loop and the kernel.
#pragma once

#include <warpmod/random/mrg32k3a.hpp>

#include "functor.hpp"

namespace warpmod::batch {

template <class Method>
struct draws {
  mrg32k3a& generator;
  Method method;

  WARPMOD_HD uint32_t next(op<WARPMOD_DRAW_INTEGER> /*op*/) { return generator.next(method); }
  WARPMOD_HD uint32_t next(op<WARPMOD_DRAW_U32> /*op*/) { return generator.next_u32(method); }
  WARPMOD_HD float next(op<WARPMOD_DRAW_FLOAT> /*op*/) { return generator.next_float(method); }
  WARPMOD_HD double next(op<WARPMOD_DRAW_DOUBLE> /*op*/) { return generator.next_double(method); }
};

template <unsigned Draw>
struct drawing {
  template <class Method>
  WARPMOD_HD static auto next(mrg32k3a& generator, Method method) {
    return draws<Method>{generator, method}.next(op<Draw>{});
  }
};

}  // namespace warpmod::batch
