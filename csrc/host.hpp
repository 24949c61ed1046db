// The host's side of a batch: from enumerators to templates, and one loop built for each CPU.
#pragma once

#include <type_traits>
#include <utility>

#include <warpmod/detail/estimate.hpp>

#include "functor.hpp"

// An output that is also an input would fail the compiler's own overlap test.
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wpass-failed"
#define WARPMOD_INDEPENDENT_ITERATIONS _Pragma("clang loop vectorize(assume_safety)")
#elif defined(__GNUC__)
#define WARPMOD_INDEPENDENT_ITERATIONS _Pragma("GCC ivdep")
#else
#define WARPMOD_INDEPENDENT_ITERATIONS
#endif

namespace warpmod::batch {

template <class Visit, unsigned... Values>
warpmod_status dispatch_among(unsigned value, Visit visit,
                              std::integer_sequence<unsigned, Values...> /*values*/) {
  warpmod_status status = WARPMOD_BAD_ARGUMENT;
  static_cast<void>(
      ((value == Values && (status = visit(std::integral_constant<unsigned, Values>{}), true)) ||
       ...));
  return status;
}

/// Calls `visit` with `value` as a compile-time constant, if it is below Count.
template <unsigned Count, class Visit>
warpmod_status dispatch(unsigned value, Visit visit) {
  return dispatch_among(value, visit, std::make_integer_sequence<unsigned, Count>{});
}

// Attributes, not per-file flags: with flags, the linker could keep an AVX2 copy of a shared
// template for every caller. Given AVX-512DQ, GCC would pick its slow 64-bit multiply.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(WARPMOD_PORTABLE)
#define WARPMOD_X86_VECTORS

template <class Work>
__attribute__((target("avx2,bmi2,avx512f,avx512vl,avx512bw"), flatten)) void on_avx512(Work work) {
  work();
}
template <class Work>
__attribute__((target("avx2,bmi2"), flatten)) void on_avx2(Work work) {
  work();
}
template <class Work>
__attribute__((flatten, noinline)) void on_baseline(Work work) {
  work();
}

inline bool has_avx2() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"); }

/// Runs `work`, compiled for the widest vectors that this CPU has.
template <class Work>
void on_this_cpu(Work work) {
  if (!has_avx2()) return on_baseline(work);
  const bool wide = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
  wide ? on_avx512(work) : on_avx2(work);
}
#else
template <class Work>
void on_this_cpu(Work work) {
  work();
}
#endif

template <class F, class Method>
void apply_at(const typename F::state& state, const warpmod_batch& batch, uint64_t i,
              Method method) {
  typename F::arguments x{};
  for (int k = 0; k < x.size(); ++k)
    x[k] = static_cast<const typename F::input*>(batch.inputs[k])[i];
  const auto y = apply_checked<F>(state, x, batch, method, [&] {
    if (i < *batch.first_rejected) *batch.first_rejected = i;
  });
  for (int k = 0; k < y.size(); ++k) static_cast<typename F::output*>(batch.outputs[k])[i] = y[k];
}

/// The state and the batch are copies, so the compiler knows that no store changes them.
template <class F, class Method>
void loop(const typename F::state state, const warpmod_batch batch, Method method) {
  if constexpr (F::rejects) {
    for (uint64_t i = 0; i < batch.count; ++i) apply_at<F>(state, batch, i, method);
  } else if constexpr (sizeof(typename F::input) == 8 && !F::is_heavy && !Method::uses_fp64) {
    // No vectors have a 64-bit high multiply, so here the loop's own overhead counts.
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

template <class F>
bool has_arrays(const warpmod_batch& batch) {
  bool all = true;
  for (int k = 0; k < F::arguments::size(); ++k) all = all && batch.inputs[k] != nullptr;
  for (int k = 0; k < F::results::size(); ++k) all = all && batch.outputs[k] != nullptr;
  return all || batch.count == 0;
}

/// Calls `model` with the tag for a GPU's method if that differs from what a CPU would run, and
/// otherwise `native`.
template <bool IntegersDiffer, class Native, class Model>
warpmod_status with_method(warpmod_method method, int reciprocal_error, Native native,
                           Model model) {
  if (method > WARPMOD_FP64) return WARPMOD_BAD_ARGUMENT;
  const int error = detail::greater(reciprocal_error, -127);
  if constexpr (IntegersDiffer) {
    if (method == WARPMOD_INTEGER) return model(detail::skewed<integer_t>{{}, error}), WARPMOD_OK;
  }
  method == WARPMOD_FP64 ? model(detail::skewed<fp64_t>{{}, error}) : native();
  return WARPMOD_OK;
}

/// Applies F to every element of a batch.
template <class F>
warpmod_status run([[maybe_unused]] const typename F::state& state,
                   [[maybe_unused]] const warpmod_batch& batch) {
  if constexpr (F::exists) {
    if (!has_arrays<F>(batch)) return WARPMOD_BAD_ARGUMENT;
    const auto native = [&] {
      if (batch.count == 1) return apply_at<F>(state, batch, 0, integer);
      on_this_cpu([&] { loop<F>(state, batch, integer); });
    };
    return with_method<F::differs_on_gpu>(batch.method, batch.reciprocal_error, native,
                                          [&](auto method) { loop<F>(state, batch, method); });
  } else {
    return WARPMOD_BAD_ARGUMENT;
  }
}

template <class F>
warpmod_status run_erased(const void* state, const warpmod_batch& batch) {
  if constexpr (std::is_class_v<typename F::state>) {
    using plain_struct = typename F::state::state_type;
    return run<F>(typename F::state(*static_cast<const plain_struct*>(state)), batch);
  } else {
    return run<F>({}, batch);
  }
}

template <template <unsigned, unsigned, unsigned> class Family, unsigned Variant, unsigned... Cells>
warpmod_status run_cell(const void* state, unsigned cell, const warpmod_batch& batch,
                        std::integer_sequence<unsigned, Cells...> /*cells*/) {
  static constexpr decltype(&run_erased<Family<0, 0, Variant>>) table[] = {
      run_erased<Family<Cells / WARPMOD_TYPES, Cells % WARPMOD_TYPES, Variant>>...};
  return table[cell](state, batch);
}

/// Runs Family<op, batch->type, Variant>, through one table look-up.
template <template <unsigned, unsigned, unsigned> class Family, unsigned Ops, unsigned Variant>
warpmod_status run_family(const void* state, unsigned op, const warpmod_batch* batch) {
  if (state == nullptr || batch == nullptr || op >= Ops || batch->type >= WARPMOD_TYPES) {
    return WARPMOD_BAD_ARGUMENT;
  }
  return run_cell<Family, Variant>(state, op * WARPMOD_TYPES + batch->type, *batch,
                                   std::make_integer_sequence<unsigned, Ops * WARPMOD_TYPES>{});
}

}  // namespace warpmod::batch
