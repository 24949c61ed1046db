// What an element-wise operation looks like to the host loop and to the kernel.
//
// A functor derives from `signature` and has a static
//     apply(const state&, arguments, uint64_t parameter, Method) -> results
// Its template arguments are the C ABI's enumerators, so a switch on the host and a name given to
// NVRTC reach the same code.
#pragma once

#include <warpmod/batch.h>
#include <warpmod/array.hpp>
#include <warpmod/division/index52.hpp>
#include <warpmod/method.hpp>
#include <warpmod/uint128.hpp>

namespace warpmod::batch {

using detail::choose_t;

template <unsigned Index, class First, class... Rest>
struct nth : nth<Index - 1, Rest...> {};
template <class First, class... Rest>
struct nth<0, First, Rest...> {
  using type = First;
};

/// The C++ type of a warpmod_type.
template <unsigned Type>
using type_t = typename nth<Type, uint8_t, int8_t, uint16_t, int16_t, uint32_t, int32_t, uint64_t,
                            int64_t, index52, uint128, int128>::type;

/// The tag of a warpmod_method.
template <unsigned Method>
using method_t = typename nth<Method, automatic_t, integer_t, fp64_t>::type;

template <class State, class Input, int Inputs, class Output = Input, int Outputs = 1>
struct signature {
  using state = State;
  using input = Input;
  using output = Output;
  using arguments = array<Input, Inputs>;
  using results = array<Output, Outputs>;

  /// False for a combination of template arguments that means nothing.
  static constexpr bool exists = true;
  /// True if the functor has a static accepts(const state&, arguments).
  static constexpr bool rejects = false;
  /// True if a GPU's integer method is another algorithm than a CPU's.
  static constexpr bool differs_on_gpu = false;
  /// True if an element is a loop of its own. Unrolling would only slow the compiler.
  static constexpr bool is_heavy = false;
};

/// Applies F to one element. If F rejects it and the batch asks, calls `reject` instead.
template <class F, class Method, class Reject>
WARPMOD_HD typename F::results apply_checked(const typename F::state& state,
                                             typename F::arguments x, const warpmod_batch& batch,
                                             Method method, [[maybe_unused]] Reject reject) {
  if constexpr (F::rejects) {
    if (batch.first_rejected != nullptr && !F::accepts(state, x)) {
      reject();
      typename F::results unchanged{};
      for (auto& y : unchanged.values) y = static_cast<typename F::output>(x[0]);
      return unchanged;
    }
  }
  return F::apply(state, x, batch.parameter, method);
}

}  // namespace warpmod::batch
