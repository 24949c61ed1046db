#include <warpmod/warpmod.h>

#include "division/avx2.hpp"

namespace warpmod::batch {
namespace {

/// The type that a state is taken to hold, by the type of the dividends. It records none.
template <class State>
struct divisors;

template <>
struct divisors<warpmod_divisor32> {
  using own =
      types_among<WARPMOD_U8, WARPMOD_I8, WARPMOD_U16, WARPMOD_I16, WARPMOD_U32, WARPMOD_I32>;
  using wider = table<row<WARPMOD_U64, uint32_t>, row<WARPMOD_I64, int32_t>,
                      row<WARPMOD_INDEX52, uint32_t>, row<WARPMOD_INDEX23, uint32_t>>;
};

template <>
struct divisors<warpmod_divisor64> {
  using own = types_among<WARPMOD_U64, WARPMOD_I64>;
  using wider = table<row<WARPMOD_INDEX52, uint64_t>>;
};

template <class... First, class... Second>
table<First..., Second...> operator+(table<First...> /*first*/, table<Second...> /*second*/) {
  return {};
}

template <class State, class Word>
warpmod_status init_divisor(State* state, warpmod_type type, Word bits) {
  return with_row(typename divisors<State>::own{}, type, [&](auto row) {
    using T = typename decltype(row)::type;
    const auto d = static_cast<T>(bits);
    if (state == nullptr || static_cast<Word>(d) != bits) return WARPMOD_BAD_ARGUMENT;
    if (d == 0) return WARPMOD_ZERO_DIVISOR;
    *state = detail::make_divisor(d);
    return WARPMOD_OK;
  });
}

/// Whether the state's divisor is a value of T.
template <class T, class State>
bool holds(const State& state) {
  const uint64_t size = detail::magnitude_of(state);
  if (state.sign < 0) return detail::is_signed<T> && size - 1 <= detail::max_of<T>;
  return size != 0 && size <= detail::max_of<T>;
}

template <class State>
warpmod_status apply_divisor(const State* state, warpmod_division_op op,
                             const warpmod_batch* batch) {
  if (state == nullptr || batch == nullptr) return WARPMOD_BAD_ARGUMENT;
  const auto rows = typename divisors<State>::own{} + typename divisors<State>::wider{};
  return with_row(rows, batch->type, [&](auto row) {
    using T = typename decltype(row)::type;
    if (!holds<T>(*state)) return WARPMOD_BAD_ARGUMENT;
    return run_op<divisions, WARPMOD_DIVISION_OPS, type_t<decltype(row)::code>>(
        op, viewed_as<fast_mod_div<T>>(state), *batch);
  });
}

}  // namespace
}  // namespace warpmod::batch

using namespace warpmod::batch;

warpmod_status warpmod_divisor32_init(warpmod_divisor32* state, warpmod_type type, uint32_t d) {
  return init_divisor(state, type, d);
}

warpmod_status warpmod_divisor64_init(warpmod_divisor64* state, warpmod_type type, uint64_t d) {
  return init_divisor(state, type, d);
}

warpmod_status warpmod_divisor32_apply(const warpmod_divisor32* state, warpmod_division_op op,
                                       const warpmod_batch* batch) {
  return apply_divisor(state, op, batch);
}

warpmod_status warpmod_divisor64_apply(const warpmod_divisor64* state, warpmod_division_op op,
                                       const warpmod_batch* batch) {
  return apply_divisor(state, op, batch);
}
