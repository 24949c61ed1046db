// From a run-time enumerator to a template argument, on the host.
#pragma once

#include <type_traits>
#include <utility>

#include <warpmod/detail/estimate.hpp>

#include "codes.hpp"

namespace warpmod::batch {

/// Calls `visit` with the row that has `code`, and refuses a code that has none.
template <class... Rows, class Visit>
warpmod_status with_row(table<Rows...> /*rows*/, unsigned code, Visit visit) {
  warpmod_status status = WARPMOD_BAD_ARGUMENT;
  const auto try_row = [&](auto row) {
    if (row.code == code) status = visit(row);
  };
  (try_row(Rows{}), ...);
  return status;
}

template <unsigned... Codes>
table<row<Codes, void>...> rows_for(std::integer_sequence<unsigned, Codes...> /*codes*/);

/// A row for each value of an enumeration that has Count of them.
template <unsigned Count>
using every_code = decltype(rows_for(std::make_integer_sequence<unsigned, Count>{}));

/// The error of the modelled reciprocals on this thread: see warpmod_set_test_options.
inline thread_local int reciprocal_error = 0;

/// A cold function is compiled for size, with little inlining, which keeps the models' build short.
template <class Model, class Method>
[[gnu::cold, gnu::noinline]] warpmod_status as_model(Model model, Method method) {
  model(method);
  return WARPMOD_OK;
}

/// Calls `native`. Only the tests and the fuzzer build the models: there it calls `model` with the
/// tag for a GPU's method, if that differs from what a CPU would run.
template <bool IntegersDiffer, class Native, class Model>
warpmod_status with_method(warpmod_method method, Native native, [[maybe_unused]] Model model) {
  if (method != WARPMOD_AUTOMATIC && method != WARPMOD_INTEGER && method != WARPMOD_FP64)
    return WARPMOD_BAD_ARGUMENT;
#ifdef WARPMOD_MODELS
  if (method == WARPMOD_FP64) return as_model(model, detail::skewed<fp64_t>{{}, reciprocal_error});
  if constexpr (IntegersDiffer) {
    if (method == WARPMOD_INTEGER)
      return as_model(model, detail::skewed<integer_t>{{}, reciprocal_error});
  }
#endif
  native();
  return WARPMOD_OK;
}

/// The C++ value whose state this is. Its constructor would check the state again, or copy it.
template <class Value, class State>
const Value& viewed_as(const State* state) {
  return *reinterpret_cast<const Value*>(state);
}

}  // namespace warpmod::batch
