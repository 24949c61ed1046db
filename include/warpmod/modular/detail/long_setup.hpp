// The set-up of a modulus for long numbers.
#pragma once

#include <warpmod/modular/detail/reduction.hpp>

namespace warpmod::detail {

/// The state for limbs that are `spacing` places apart in their number. The default takes them all.
/// Any other spacing needs limbs that are at least as wide as the modulus.
template <class State>
WARPMOD_HD constexpr auto make_long_modulus(const State& m, int spacing = 1) noexcept {
  long_state_t<decltype(m.modulus)> state{m, {}};
  auto base = reduce(uint64_t{1} << 32, m, integer);
  for (int i = 1; i < spacing; i *= 2) base = reduce(mul_wide(base, base), m, integer);
  state.powers[0] = 1;
  for (int i = 1; i <= WARPMOD_LONG_BLOCK; ++i) {
    state.powers[i] = reduce(mul_wide(state.powers[i - 1], base), m, integer);
  }
  return state;
}

}  // namespace warpmod::detail
