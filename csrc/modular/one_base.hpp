// Many powers of one base, from a table that has a row for each digit of an exponent.
#pragma once

#include "modular/rings.hpp"

namespace warpmod::batch {

/// Entry [k][d] is the base to the power d * radix^k.
template <class Word>
struct base_powers {
  /// A CPU makes a table for each thread's task, so it wants a small one.
  static constexpr int digit_bits = detail::on_host ? 4 : 8;
  static constexpr uint32_t radix = 1U << digit_bits;
  static constexpr int rows = detail::bits_of<Word> / digit_bits;
  using row = prepared_t<fast_modulus<Word>>[radix];

  const fast_modulus<Word>& m;
  const row* table;
};

template <class State, class Word, class Method>
struct tabled_powers : takes_everything {
  const State& state;
  uint64_t parameter;
  Method method;

  WARPMOD_HD Word operator()(op<only_op> /*op*/, Word /*base*/, Word exponent) const {
    Word result = state.table[0][exponent % State::radix].factor.factor;
    WARPMOD_UNROLL
    for (int k = 1; k < State::rows; ++k) {
      exponent >>= State::digit_bits;
      result = state.m.mul(result, state.table[k][exponent % State::radix], method);
    }
    return result;
  }
};

template <class Word>
using power_from_table = functor<tabled_powers, only_op, base_powers<Word>, Word>;

}  // namespace warpmod::batch
