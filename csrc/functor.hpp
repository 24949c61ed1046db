// Element-wise operations, as the host loop and the map kernel see them.
//
// A family is a struct with one call operator for each of its operations:
//
//     template <class State, class Input, class Method>
//     struct family : takes_everything {
//       const State& state;
//       uint64_t parameter;  // Or uint128, to have the batch's `parameter_high` too.
//       Method method;
//
//       WARPMOD_HD bool operator()(op<WARPMOD_IS_EQUAL> /*op*/, Input a, Input b) const { ... }
//     };
//
// The operator's signature tells the inputs and the output, or an array of outputs. An enumerator
// with no operator is refused at run time, and has no kernel.
#pragma once

#include <warpmod/array.hpp>

#include "codes.hpp"
#include "crate.hpp"

namespace warpmod::batch {

enum class work {
  simple,
  /// A GPU's integer method is not a CPU's: it starts from an approximate reciprocal, say, where a
  /// CPU divides.
  estimated,
  /// Each element is a loop of its own, which a GPU shapes otherwise than a CPU. Unrolling around
  /// it would only slow the compiler.
  looping,
  /// Elements of one row cost less together. The operator takes one alone, and the family also has
  /// `together(op, inputs, count, outputs)`, and for a GPU's block `together(op, a thread's
  /// array)`. There is one input, and one output of its type. A short block is filled up with
  /// zeros.
  joint,
  /// As `joint`, and each element is a loop. A GPU takes those of short rows alone.
  joint_looping
};

WARPMOD_HD constexpr bool is_joint(work kind) {
  return kind == work::joint || kind == work::joint_looping;
}

WARPMOD_HD constexpr bool is_looping(work kind) {
  return kind == work::looping || kind == work::joint_looping;
}

WARPMOD_HD constexpr warpmod_cost cost_of(work kind) {
  constexpr uint32_t two_accesses = 2 * 16 * WARPMOD_BLOCK_THREADS;
  if (kind == work::joint) return {8, 2 * two_accesses};
  return {is_looping(kind) ? 256U : 1U, two_accesses};
}

/// Shorter rows share a block. Longer ones have blocks of their own.
WARPMOD_HD constexpr bool is_short_row(uint64_t length, uint64_t tile) { return length < tile / 2; }

template <unsigned Op, work Work = work::simple>
struct op {};

/// The code of a family's one operation.
inline constexpr unsigned only_op = 0;

/// The state of a family that has no set-up.
using no_state = uint8_t;

struct takes_everything {
  static constexpr bool rejects = false;
};

/// The base of a family that has `bool accepts(array of inputs) const`.
struct rejects_some {
  static constexpr bool rejects = true;
};

template <class Result>
struct outputs_of {
  using output = Result;
  static constexpr int outputs = 1;
};
template <class Output, int Count>
struct outputs_of<array<Output, Count>> {
  using output = Output;
  static constexpr int outputs = Count;
};

template <class Result, work Work, class Input, int Inputs>
struct signature : outputs_of<Result> {
  using input = Input;
  static constexpr int inputs = Inputs;
  static constexpr work kind = Work;
};

/// Picks the operator for Op out of a family's, to read its signature.
template <unsigned Op, class Family, class Result, work Work, class Input, class... More>
WARPMOD_HD signature<Result, Work, Input, 1 + sizeof...(More)> signature_of(
    Result (Family::* /*call*/)(op<Op, Work>, Input, More...) const) {
  return {};
}

template <unsigned Op, class Family>
using signature_t = decltype(signature_of<Op>(&Family::operator()));

/// One operation of a family.
template <template <class, class, class> class Family, unsigned Op, class State, class Input>
struct functor : signature_t<Op, Family<State, Input, integer_t>> {
  using shape = signature_t<Op, Family<State, Input, integer_t>>;
  using state = State;
  using arguments = array<typename shape::input, shape::inputs>;
  using results = array<typename shape::output, shape::outputs>;

  using tag = op<Op>;

  static constexpr bool rejects = Family<State, Input, integer_t>::rejects;

  template <class Method>
  WARPMOD_HD static Family<State, Input, Method> family_for(const State& state,
                                                            const warpmod_batch& batch,
                                                            Method method) {
    using parameter = decltype(Family<State, Input, Method>::parameter);
    const uint128 whole{batch.parameter, batch.parameter_high};
    return {{}, state, detail::resize<parameter>(whole), method};
  }

  /// The results for one element. If the batch asks and the family rejects the element, this calls
  /// `reject`, and every result is the first input.
  template <class Method, class Reject>
  WARPMOD_HD static results apply(const State& state, arguments x, const warpmod_batch& batch,
                                  Method method, [[maybe_unused]] Reject reject) {
    const auto family = family_for(state, batch, method);
    if constexpr (rejects) {
      if (batch.first_rejected != nullptr && !family.accepts(x)) {
        reject();
        results unchanged{};
        for (auto& y : unchanged.values) y = detail::resize<typename shape::output>(x[0]);
        return unchanged;
      }
    }
    return call(family, x);
  }

  /// Calls the operator, with the inputs as its parameters.
  template <class Operators, class... Taken>
  WARPMOD_HD static results call(const Operators& family, arguments x, Taken... taken) {
    if constexpr (sizeof...(Taken) < shape::inputs) {
      return call(family, x, taken..., x[sizeof...(Taken)]);
    } else {
      return results{family(op<Op, shape::kind>{}, taken...)};
    }
  }
};

/// Whether the C ABI takes a state for each row for this functor. That needs a state that C++
/// views in place, and can check with `accepts`.
template <class F>
inline constexpr bool takes_rows = false;

/// Whether this functor has no products, so that vectors take even its 64-bit words.
template <class F>
inline constexpr bool only_adds = false;

}  // namespace warpmod::batch
