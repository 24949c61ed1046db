#include "division.hpp"

#include <warpmod/warpmod.h>

#include "host.hpp"

namespace warpmod::batch {
namespace {

template <class State, class Word>
warpmod_status init_divisor(State* state, warpmod_type type, Word bits) {
  return dispatch<WARPMOD_INDEX52>(type, [&](auto code) {
    using T = type_t<code>;
    if constexpr (std::is_same_v<detail::divisor_state_t<T>, State>) {
      const auto d = static_cast<T>(bits);
      if (state == nullptr || static_cast<Word>(d) != bits) return WARPMOD_BAD_ARGUMENT;
      if (d == 0) return WARPMOD_ZERO_DIVISOR;
      *state = fast_mod_div<T>(d).state();
      return WARPMOD_OK;
    } else {
      return WARPMOD_BAD_ARGUMENT;
    }
  });
}

template <unsigned Bits, class State>
warpmod_status apply_divisor(const State* state, warpmod_division_op op,
                             const warpmod_batch* batch) {
  if (state == nullptr || batch == nullptr) return WARPMOD_BAD_ARGUMENT;
  // A state does not record its type, but the batch's type must at least hold its value.
  const bool is_signed = batch->type % 2 == WARPMOD_I8;
  const int bits = detail::min<int>(8 << (batch->type / 2 % 4), Bits);
  const uint64_t most = (~uint64_t{0} >> (64 - bits + int{is_signed})) + uint64_t{state->sign < 0};
  const bool holds = batch->type == WARPMOD_INDEX52 || detail::magnitude_of(*state) <= most;
  if (!holds || (state->sign < 0 && !is_signed)) return WARPMOD_BAD_ARGUMENT;
  return run_family<division, WARPMOD_DIVISION_OPS, Bits>(state, op, batch);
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
  return apply_divisor<32>(state, op, batch);
}

warpmod_status warpmod_divisor64_apply(const warpmod_divisor64* state, warpmod_division_op op,
                                       const warpmod_batch* batch) {
  return apply_divisor<64>(state, op, batch);
}
