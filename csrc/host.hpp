// The host's loop over a batch.
#pragma once

#include "arrays.hpp"
#include "dispatch.hpp"
#include "functor.hpp"
#include "vectors.hpp"

namespace warpmod::batch {

template <class F, class Method>
void apply_at(const typename F::state& state, const warpmod_batch& batch, uint64_t i,
              Method method) {
  typename F::arguments x{};
  for (int k = 0; k < F::inputs; ++k)
    x[k] = static_cast<const typename F::input*>(batch.inputs[k])[i];
  const auto y = F::apply(state, x, batch, method, [&] {
    if (i < *batch.first_rejected) *batch.first_rejected = i;
  });
  for (int k = 0; k < F::outputs; ++k) static_cast<typename F::output*>(batch.outputs[k])[i] = y[k];
}

/// No vector instruction gives the high half of a product of these.
template <class Input>
inline constexpr bool stays_scalar = detail::is_one_of<Input, uint64_t, int64_t, index52>;

/// The state and the batch are copies, so the compiler knows that no store changes them.
template <class F, class Method>
void loop(const typename F::state state, const warpmod_batch batch, Method method) {
  if constexpr (F::rejects || F::kind == work::looping || Method::uses_fp64 ||
                detail::is_128<typename F::input>) {
    for (uint64_t i = 0; i < batch.count; ++i) apply_at<F>(state, batch, i, method);
  } else if constexpr (stays_scalar<typename F::input>) {
    // Two at a time, since here the loop's own overhead counts.
    uint64_t i = 0;
    for (; batch.count - i >= 2; i += 2) {
      apply_at<F>(state, batch, i, method);
      apply_at<F>(state, batch, i + 1, method);
    }
    if (i < batch.count) apply_at<F>(state, batch, i, method);
  } else {
    WARPMOD_INDEPENDENT_ITERATIONS
    for (uint64_t i = 0; i < batch.count; ++i) apply_at<F>(state, batch, i, method);
  }
}

/// What a CPU runs for F. A topic specializes it where the compiler's vectors fall short.
template <class F>
struct native_loop {
  static void run(const typename F::state& state, const warpmod_batch& batch) {
    on_this_cpu([&] { loop<F>(state, batch, integer); });
  }
};

/// Applies F to every element of a batch.
template <class F>
warpmod_status run(const typename F::state& state, const warpmod_batch& batch) {
  const checked_loop erased = [](const void* any_state, const warpmod_batch& part) {
    const auto& typed = *static_cast<const typename F::state*>(any_state);
    return with_method<F::kind != work::simple>(
        part.method, [&] { native_loop<F>::run(typed, part); },
        [&](auto method) { loop<F>(typed, part, method); });
  };
  return run_on_arrays(erased, &state, batch, arrays_of<typename F::input>(F::inputs),
                       arrays_of<typename F::output>(F::outputs));
}

template <unsigned Op, class Family, class = void>
inline constexpr bool has_op = false;
template <unsigned Op, class Family>
inline constexpr bool has_op<Op, Family, std::void_t<signature_t<Op, Family>>> = true;

/// Runs the operation `code` of a family, whose enumeration has Ops values.
template <template <class, class, class> class Family, unsigned Ops, class Input, class State>
warpmod_status run_op(unsigned code, const State& state, const warpmod_batch& batch) {
  return with_row(every_code<Ops>{}, code, [&](auto row) {
    constexpr unsigned chosen = decltype(row)::code;
    if constexpr (has_op<chosen, Family<State, Input, integer_t>>) {
      return run<functor<Family, chosen, State, Input>>(state, batch);
    } else {
      return WARPMOD_BAD_ARGUMENT;
    }
  });
}

}  // namespace warpmod::batch
