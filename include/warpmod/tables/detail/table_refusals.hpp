// What the power tables that own their memory throw.
#pragma once

#include <warpmod/setup_error.hpp>
#include <warpmod/tables/detail/pow_table_builder.hpp>

namespace warpmod::detail {

[[noreturn]] inline void refuse_table(uint64_t bytes, const std::string& cause) {
  throw setup_error("the power table needs " + std::to_string(bytes) + " bytes, but " + cause);
}

/// A view that has no arrays yet.
template <class T, class N>
pow_table_view<T> plan_or_refuse(N modulus, closed_range bases, closed_range exponents) {
  if (!fast_modulus<T>::accepts(modulus)) {
    throw setup_error("the modulus is " + std::to_string(modulus) + ", but must be from 1 to " +
                      std::to_string(max_of<T>));
  }
  if (bases.has_negatives) throw setup_error("a power table's bases cannot be negative");
  if (exponents.has_negatives) throw setup_error("a power table's exponents cannot be negative");
  const auto n = static_cast<word_t<T>>(modulus);
  if (pow_table_builder<T>::check(n, bases, exponents) != WARPMOD_OK) {
    const uint128 pairs = mul_wide(bases.size(), exponents.size());
    const uint128 bytes = mul_wide(pairs.low, uint64_t{pow_table_view<T>::pair_bytes});
    const char* limit = "a table holds at most 2^31 pairs";
    if (pairs.high == 0 && bytes.high == 0) refuse_table(bytes.low, limit);
    throw setup_error(std::string("the power table needs 2^64 bytes or more, but ") + limit);
  }
  return pow_table_builder<T>::plan(n, bases, exponents);
}

}  // namespace warpmod::detail
