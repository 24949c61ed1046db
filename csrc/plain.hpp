// The operations that need no set-up, as functors.
#pragma once

#include <warpmod/division/newton_div.hpp>
#include <warpmod/modular/is_prime.hpp>

#include "functor.hpp"

namespace warpmod::batch {

template <unsigned Op, class T>
struct newton : signature<uint8_t, T, 2, T, Op == WARPMOD_NEWTON_DIV_REM ? 2 : 1> {
  static constexpr bool rejects = true;

  WARPMOD_HD static bool accepts(uint8_t /*state*/, array<T, 2> x) { return x[1] != 0; }

  template <class Method>
  WARPMOD_HD static typename newton::results apply(uint8_t /*state*/, array<T, 2> x,
                                                   uint64_t /*parameter*/, Method method) {
    const auto [q, r] = newton_div(x[0], x[1], method);
    if constexpr (Op == WARPMOD_NEWTON_DIV_REM) {
      return {q, r};
    } else {
      return {Op == WARPMOD_NEWTON_DIV ? q : r};
    }
  }
};

template <class T>
struct primality : signature<uint8_t, T, 1, bool> {
  static constexpr bool is_heavy = true;

  template <class Method>
  WARPMOD_HD static array<bool, 1> apply(uint8_t /*state*/, array<T, 1> x, uint64_t /*parameter*/,
                                         Method method) {
    return {is_prime(x[0], method)};
  }
};

template <unsigned Op, unsigned Type, unsigned /*Variant*/>
struct plain : choose_t<Op == WARPMOD_IS_PRIME, primality<type_t<Type>>, newton<Op, type_t<Type>>> {
  static constexpr bool exists = Type >= WARPMOD_U32 && Type <= WARPMOD_I64;
  static constexpr bool differs_on_gpu = true;
};

}  // namespace warpmod::batch
