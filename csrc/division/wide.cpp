// Dividends of 128 bits, and products as dividends.
#include "crate.hpp"
#include "division/intrinsics.hpp"
#include "division/mul_div.hpp"

namespace warpmod::batch {
namespace {

using widest_types = types_among<WARPMOD_U128, WARPMOD_I128>;

template <unsigned Unsigned, unsigned Signed, class State>
warpmod_status apply_narrower(const State* state, warpmod_division_op op,
                              const warpmod_batch* batch) {
  if (op == WARPMOD_MUL_DIV) {
    return apply_divisor<scalings>(types_among<Unsigned, Signed>{}, state, op, batch);
  }
  using rows = table<row<WARPMOD_U128, type_t<Unsigned>>, row<WARPMOD_I128, type_t<Signed>>>;
  return apply_divisor<divisions>(rows{}, state, op, batch);
}

template <class State>
warpmod_words quotient(const State* state, warpmod_words n) {
  const uint128 q = detail::divide_wide({n.low, n.high}, *state, integer).first;
  return {q.low, q.high};
}

}  // namespace

warpmod_status apply_to_wide(const warpmod_divisor32* state, warpmod_division_op op,
                             const warpmod_batch* batch) {
  return apply_narrower<WARPMOD_U32, WARPMOD_I32>(state, op, batch);
}

warpmod_status apply_to_wide(const warpmod_divisor64* state, warpmod_division_op op,
                             const warpmod_batch* batch) {
  return apply_narrower<WARPMOD_U64, WARPMOD_I64>(state, op, batch);
}

}  // namespace warpmod::batch

using namespace warpmod::batch;

warpmod_status warpmod_divisor128_init(warpmod_divisor128* state, warpmod_type type, uint64_t d_low,
                                       uint64_t d_high) {
  return init_divisor(widest_types{}, state, type, warpmod::uint128{d_low, d_high});
}

warpmod_status warpmod_divisor128_apply(const warpmod_divisor128* state, warpmod_division_op op,
                                        const warpmod_batch* batch) {
  return apply_divisor<divisions>(widest_types{}, state, op, batch);
}

warpmod_words warpmod_divisor32_quotient(const warpmod_divisor32* state, warpmod_words n) {
  return quotient(state, n);
}

warpmod_words warpmod_divisor64_quotient(const warpmod_divisor64* state, warpmod_words n) {
  return quotient(state, n);
}

warpmod_words warpmod_divisor128_quotient(const warpmod_divisor128* state, warpmod_words n) {
  return quotient(state, n);
}
