// The C ABI's divisors, in any width.
#pragma once

#include "division/division.hpp"
#include "host.hpp"

namespace warpmod::batch {

template <template <class, class, class> class Family, unsigned Op, class T, class N>
inline constexpr bool takes_rows<functor<Family, Op, fast_mod_div<T>, N>> = true;

/// For dividends of 128 bits the plain loop is as good as any. That shortens the build.
template <class F>
struct only_plain_loop {
  static void run(const typename F::state& d, const warpmod_batch& batch) {
    native_plain_loop<F>(&d, batch);
  }
};
template <unsigned Op, class Divisor>
struct native_loop<functor<divisions, Op, Divisor, uint128>>
    : only_plain_loop<functor<divisions, Op, Divisor, uint128>> {};
template <unsigned Op, class Divisor>
struct native_loop<functor<divisions, Op, Divisor, int128>>
    : only_plain_loop<functor<divisions, Op, Divisor, int128>> {};

/// `bits` is the divisor, converted to unsigned. `types` has the types that it may have.
template <class Types, class State, class Word>
warpmod_status init_divisor(Types types, State* state, warpmod_type type, Word bits) {
  return with_row(types, type, [&](auto row) {
    const auto d = detail::resize<typename decltype(row)::type>(bits);
    if (state == nullptr || detail::resize<Word>(d) != bits) return WARPMOD_BAD_ARGUMENT;
    if (bits == Word{}) return WARPMOD_ZERO_DIVISOR;
    *state = detail::make_any_divisor(d);
    return WARPMOD_OK;
  });
}

/// A state records no type. Each of `rows` has a type of dividend, and the type that the state is
/// then taken to hold.
template <template <class, class, class> class Family, class Rows, class State>
warpmod_status apply_divisor(Rows rows, const State* state, warpmod_division_op op,
                             const warpmod_batch* batch) {
  if (state == nullptr || batch == nullptr) return WARPMOD_BAD_ARGUMENT;
  return with_row(rows, batch->type, [&](auto row) {
    using divisor = fast_mod_div<typename decltype(row)::type>;
    if (!divisor::accepts(*state)) return WARPMOD_BAD_ARGUMENT;
    return run_op<Family, WARPMOD_DIVISION_OPS, type_t<decltype(row)::code>>(
        op, viewed_as<divisor>(state), *batch);
  });
}

/// Whether a batch's dividends have 128 bits, or are products. wide.cpp has the loops for those.
inline bool has_wide_dividends(warpmod_division_op op, const warpmod_batch* batch) {
  return op == WARPMOD_MUL_DIV ||
         (batch != nullptr && (batch->type == WARPMOD_U128 || batch->type == WARPMOD_I128));
}

warpmod_status apply_to_wide(const warpmod_divisor32* state, warpmod_division_op op,
                             const warpmod_batch* batch);
warpmod_status apply_to_wide(const warpmod_divisor64* state, warpmod_division_op op,
                             const warpmod_batch* batch);

}  // namespace warpmod::batch
