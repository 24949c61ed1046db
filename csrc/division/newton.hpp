// Division with no set-up, element by element.
#pragma once

#include <warpmod/division/newton_div.hpp>

#include "functor.hpp"

namespace warpmod::batch {

template <class State, class T, class Method>
struct newton_divisions : rejects_some {
  const State& none;
  uint64_t parameter;
  Method method;

  [[nodiscard]] WARPMOD_HD static bool accepts(array<T, 2> x) { return x[1] != T{}; }

  WARPMOD_HD T operator()(op<WARPMOD_NEWTON_DIV, work::estimated> /*op*/, T n, T d) const {
    return newton_div(n, d, method).first;
  }
  WARPMOD_HD T operator()(op<WARPMOD_NEWTON_REM, work::estimated> /*op*/, T n, T d) const {
    return newton_div(n, d, method).second;
  }
  WARPMOD_HD array<T, 2> operator()(op<WARPMOD_NEWTON_DIV_REM, work::estimated> /*op*/, T n,
                                    T d) const {
    const auto [q, r] = newton_div(n, d, method);
    return {q, r};
  }
};

template <unsigned Op, unsigned Type>
using newton = functor<newton_divisions, Op, no_state, type_t<Type>>;

}  // namespace warpmod::batch
