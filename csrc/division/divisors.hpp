// The C ABI's divisors, in any width.
#pragma once

#include "division/division.hpp"
#include "host.hpp"

namespace warpmod::batch {

template <template <class, class, class> class Family, unsigned Op, class T, class N>
inline constexpr bool takes_rows<functor<Family, Op, fast_mod_div<T>, N>> = true;

/// With no signs, rounding down is truncating.
constexpr unsigned without_signs(unsigned op) {
  if (op == WARPMOD_DIV_FLOOR || op == WARPMOD_DIV_EUCLID) return WARPMOD_DIV;
  if (op == WARPMOD_MOD_FLOOR || op == WARPMOD_REM_EUCLID) return WARPMOD_REM;
  return op == WARPMOD_DIV_MOD_FLOOR ? unsigned{WARPMOD_DIV_REM} : op;
}

template <unsigned Op, class Divisor, class N>
inline constexpr unsigned same_op<Op, divisions<Divisor, N, integer_t>> =
    detail::has_sign<N> ? Op : without_signs(Op);

/// A CPU divides an index as it does its word.
template <unsigned Op, class Divisor, class N>
struct same_on_cpu<functor<divisions, Op, Divisor, N>> {
  using type = functor<divisions, Op, Divisor, choose_t<detail::is_index<N>, detail::word_t<N>, N>>;
};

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
    using N = type_t<decltype(row)::code>;
    return run_op<Family, WARPMOD_DIVISION_OPS, N>(op, viewed_as<divisor>(state), *batch);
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
