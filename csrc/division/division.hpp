// Division by a precomputed divisor, element by element.
#pragma once

#include <warpmod/division/rounding.hpp>

#include "functor.hpp"

namespace warpmod::batch {

template <class Divisor, class N, class Method>
struct divisions : takes_everything {
  const Divisor& d;
  uint64_t parameter;
  Method method;

  WARPMOD_HD N operator()(op<WARPMOD_DIV> /*op*/, N n) const { return div(n, d, method).first; }
  WARPMOD_HD N operator()(op<WARPMOD_REM> /*op*/, N n) const { return div(n, d, method).second; }
  WARPMOD_HD N operator()(op<WARPMOD_DIV_FLOOR> /*op*/, N n) const {
    return div_floor(n, d, method);
  }
  WARPMOD_HD N operator()(op<WARPMOD_MOD_FLOOR> /*op*/, N n) const {
    return mod_floor(n, d, method);
  }
  WARPMOD_HD N operator()(op<WARPMOD_DIV_EUCLID> /*op*/, N n) const {
    return div_euclid(n, d, method);
  }
  WARPMOD_HD N operator()(op<WARPMOD_REM_EUCLID> /*op*/, N n) const {
    return rem_euclid(n, d, method);
  }
  WARPMOD_HD N operator()(op<WARPMOD_DIV_CEIL> /*op*/, N n) const { return div_ceil(n, d, method); }

  WARPMOD_HD bool operator()(op<WARPMOD_IS_MULTIPLE_OF> /*op*/, N n) const {
    return is_multiple_of(n, d, method);
  }
  WARPMOD_HD array<N, 2> operator()(op<WARPMOD_DIV_REM> /*op*/, N n) const {
    const auto [q, r] = div(n, d, method);
    return {q, r};
  }
};

template <unsigned Op, unsigned Dividend, unsigned Divisor>
using division = functor<divisions, Op, fast_mod_div<type_t<Divisor>>, type_t<Dividend>>;

}  // namespace warpmod::batch
