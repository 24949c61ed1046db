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

template <unsigned Type>
using primality = functor<prime_tests, WARPMOD_IS_PRIME, no_state, type_t<Type>>;

}  // namespace warpmod::batch
