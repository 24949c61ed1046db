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

  /// The integer method has algorithms of its own for these types. Other types that a CPU divides
  /// in its own way have one algorithm on a GPU, which the FP64 model runs.
  static constexpr bool has_two_methods =
      detail::is_one_of<N, int32_t, index52> ||
      detail::is_same<typename Divisor::state_type, warpmod_divisor128>;
  template <unsigned Op>
  using to = op<Op, has_two_methods ? work::estimated : work::simple>;

  WARPMOD_HD N operator()(to<WARPMOD_DIV> /*op*/, N n) const { return div(n, d, method).first; }
  WARPMOD_HD N operator()(to<WARPMOD_REM> /*op*/, N n) const { return div(n, d, method).second; }
  WARPMOD_HD N operator()(to<WARPMOD_DIV_FLOOR> /*op*/, N n) const {
    return div_floor(n, d, method);
  }
  WARPMOD_HD N operator()(to<WARPMOD_MOD_FLOOR> /*op*/, N n) const {
    return mod_floor(n, d, method);
  }
  WARPMOD_HD N operator()(to<WARPMOD_DIV_EUCLID> /*op*/, N n) const {
    return div_euclid(n, d, method);
  }
  WARPMOD_HD N operator()(to<WARPMOD_REM_EUCLID> /*op*/, N n) const {
    return rem_euclid(n, d, method);
  }
  WARPMOD_HD N operator()(to<WARPMOD_DIV_CEIL> /*op*/, N n) const { return div_ceil(n, d, method); }

  WARPMOD_HD bool operator()(to<WARPMOD_IS_MULTIPLE_OF> /*op*/, N n) const {
    return is_multiple_of(n, d, method);
  }
  WARPMOD_HD array<N, 2> operator()(to<WARPMOD_DIV_REM> /*op*/, N n) const {
    const auto [q, r] = div(n, d, method);
    return {q, r};
  }
  WARPMOD_HD array<N, 2> operator()(to<WARPMOD_DIV_MOD_FLOOR> /*op*/, N n) const {
    const auto [q, r] = div_mod_floor(n, d, method);
    return {q, r};
  }
  WARPMOD_HD N operator()(to<WARPMOD_DIV_ROUND_TIES_TO_EVEN> /*op*/, N n) const {
    return div_round(n, d, ties_to_even, method);
  }
  WARPMOD_HD N operator()(to<WARPMOD_DIV_ROUND_TIES_AWAY> /*op*/, N n) const {
    return div_round(n, d, ties_away, method);
  }

  /// Any other mix of types gives this operator a code that no operation has.
  static constexpr bool narrows =
      detail::is_same<typename Divisor::state_type, warpmod_divisor32> && detail::bits_of<N> > 32;
  WARPMOD_HD uint32_t operator()(to<narrows ? WARPMOD_REM_EUCLID_U32 : WARPMOD_DIVISION_OPS> /*op*/,
                                 N n) const {
    return detail::resize<uint32_t>(rem_euclid(n, d, method));
  }
};

template <unsigned Op, unsigned Dividend, unsigned Divisor>
using division = functor<divisions, Op, fast_mod_div<type_t<Divisor>>, type_t<Dividend>>;

}  // namespace warpmod::batch
