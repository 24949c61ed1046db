// a * b / d, element by element, with no overflow in the product.
#pragma once

#include <warpmod/division/fast_mod_div.hpp>
#include <warpmod/division/mul_wide.hpp>

#include "functor.hpp"

namespace warpmod::batch {

template <class Divisor, class T, class Method>
struct scalings : rejects_some {
  const Divisor& d;
  uint64_t parameter;
  Method method;

  /// No product is the minimum of its signed type, so this never wraps.
  [[nodiscard]] WARPMOD_HD auto quotient(T a, T b) const {
    return div(mul_wide(a, b), d, method).first;
  }

  [[nodiscard]] WARPMOD_HD bool accepts(array<T, 2> x) const {
    return detail::fits<T>(quotient(x[0], x[1]));
  }

  WARPMOD_HD T operator()(op<WARPMOD_MUL_DIV> /*op*/, T a, T b) const {
    return detail::resize<T>(quotient(a, b));
  }
};

template <unsigned Type>
using mul_div = functor<scalings, WARPMOD_MUL_DIV, fast_mod_div<type_t<Type>>, type_t<Type>>;

}  // namespace warpmod::batch
