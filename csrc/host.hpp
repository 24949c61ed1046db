// The host's loops over a batch.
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

/// Whether each element is so much work that the shape of the loop around it does not matter.
template <class F>
inline constexpr bool is_heavy = F::rejects || F::kind == work::looping || is_joint(F::kind) ||
                                 detail::is_128<typename F::input>;

/// The loop for heavy elements from `first` to `end`, with a copy of their state.
template <class F, class Method>
void heavy_loop(const typename F::state state, const warpmod_batch& batch, uint64_t first,
                uint64_t end, Method method) {
  if constexpr (is_joint(F::kind)) {
    const auto* input = static_cast<const typename F::input*>(batch.inputs[0]);
    auto* output = static_cast<typename F::output*>(batch.outputs[0]);
    F::family_for(state, batch, method)
        .together(typename F::tag{}, input + first, end - first, output + first);
  } else {
    for (uint64_t i = first; i < end; ++i) apply_at<F>(state, batch, i, method);
  }
}

/// The loop for one state, which compilers vectorize. The state and the batch are copies, so the
/// compiler knows that no store changes them.
template <class F, class Method>
void loop(const typename F::state state, const warpmod_batch batch, Method method) {
  if constexpr (is_heavy<F>) {
    heavy_loop<F>(state, batch, 0, batch.count, method);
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

/// The loop for short rows, and for the models. It moves on to the next state where a row ends.
template <class F, class Method>
void plain_loop(const typename F::state* state, const warpmod_batch batch, Method method) {
  const uint64_t length = batch.row_length != 0 ? batch.row_length : batch.count;
  if constexpr (is_heavy<F>) {
    for (uint64_t i = 0; i < batch.count; i += length) {
      heavy_loop<F>(*state++, batch, i, i + length, method);
    }
  } else {
    for (uint64_t i = 0, row_end = length; i < batch.count; ++i) {
      apply_at<F>(*state, batch, i, method);
      if (i + 1 == row_end) ++state, row_end += length;
    }
  }
}

template <class F>
[[gnu::noinline]] void native_plain_loop(const typename F::state* states,
                                         const warpmod_batch& batch) {
  on_baseline([&] { plain_loop<F>(states, batch, integer); });
}

/// What a CPU runs for F with one state. A topic specializes it where the compiler's vectors fall
/// short. Each copy of a loop slows the build, so it makes only those that gain.
template <class F>
struct native_loop {
  static void run(const typename F::state& state, const warpmod_batch& batch) {
    [[maybe_unused]] const auto fast = [&] { loop<F>(state, batch, integer); };
    const auto plain = [&] { native_plain_loop<F>(&state, batch); };
    if constexpr (detail::is_128<typename F::input> || F::kind == work::joint_looping) {
      plain();
    } else if constexpr (is_heavy<F> || (stays_scalar<typename F::input> && !only_adds<F>)) {
      on_scalar_units(fast, plain);
    } else {
      on_vectors(fast, plain);
    }
  }
};

template <class State>
bool are_valid(const void* states, uint64_t count) {
  for (uint64_t i = 0; i < count; ++i) {
    if (!State::accepts(static_cast<const State*>(states)[i].state())) return false;
  }
  return true;
}

/// Null if F takes no rows.
template <class F>
constexpr decltype(states::are_valid) check_of_rows() {
  if constexpr (takes_rows<F>) {
    return are_valid<typename F::state>;
  } else {
    return nullptr;
  }
}

/// A functor with the same layouts and results as F on a CPU, whose loops then serve both.
template <class F>
struct same_on_cpu {
  using type = F;
};

/// Applies F to every element of a batch. If that has rows, `state` is the first of an array.
template <class F>
warpmod_status run(const typename F::state& state, const warpmod_batch& batch) {
  const checked_loop erased = [](const void* any_states, const warpmod_batch& part) {
    const auto* first = static_cast<const typename F::state*>(any_states);
    const auto native = [&] {
      using G = typename same_on_cpu<F>::type;
      const auto* const same = static_cast<const typename G::state*>(any_states);
      if constexpr (takes_rows<F>) {
        if (part.row_length != 0) return native_plain_loop<G>(same, part);
      }
      native_loop<G>::run(*same, part);
    };
    const auto model = [&](auto method) { plain_loop<F>(first, part, method); };
    constexpr bool has_own_algorithm = F::kind != work::simple;
    return with_method<has_own_algorithm>(part.method, native, model);
  };
  const states given{&state, sizeof state, check_of_rows<F>()};
  return run_on_arrays(erased, given, batch, arrays_of<typename F::input>(F::inputs),
                       arrays_of<typename F::output>(F::outputs));
}

template <unsigned Op, class Family, class = void>
inline constexpr bool has_op = false;
template <unsigned Op, class Family>
inline constexpr bool has_op<Op, Family, std::void_t<signature_t<Op, Family>>> = true;

/// An operation of the family that does the same as Op, with any method.
template <unsigned Op, class Family>
inline constexpr unsigned same_op = Op;

/// Runs the operation `code` of a family, whose enumeration has Ops values.
template <template <class, class, class> class Family, unsigned Ops, class Input, class State>
warpmod_status run_op(unsigned code, const State& state, const warpmod_batch& batch) {
  return with_row(every_code<Ops>{}, code, [&](auto row) {
    constexpr unsigned chosen = same_op<decltype(row)::code, Family<State, Input, integer_t>>;
    if constexpr (has_op<chosen, Family<State, Input, integer_t>>) {
      return run<functor<Family, chosen, State, Input>>(state, batch);
    } else {
      return WARPMOD_BAD_ARGUMENT;
    }
  });
}

/// What the operation `code` of a family costs.
template <class Family, unsigned Ops>
warpmod_cost cost_in(unsigned code) {
  warpmod_cost cost{};
  with_row(every_code<Ops>{}, code, [&](auto row) {
    if constexpr (has_op<decltype(row)::code, Family>)
      cost = cost_of(signature_t<decltype(row)::code, Family>::kind);
    return WARPMOD_OK;
  });
  return cost;
}

}  // namespace warpmod::batch
