// Primality, element by element.
#pragma once

#include <warpmod/modular/is_prime.hpp>

#include "functor.hpp"

namespace warpmod::batch {

template <class State, class T, class Method>
struct prime_tests : takes_everything {
  const State& none;
  uint64_t parameter;
  Method method;

  WARPMOD_HD bool operator()(op<WARPMOD_IS_PRIME, work::looping> /*op*/, T n) const {
    return is_prime(n, method);
  }
};

/// A GPU's tile is large, so that the few numbers that reach the last test fill some warps.
inline constexpr warpmod_cost primality_cost{cost_of(work::looping).weight, 1 << 14};

template <unsigned Type>
using primality = functor<prime_tests, WARPMOD_IS_PRIME, no_state, type_t<Type>>;

}  // namespace warpmod::batch
