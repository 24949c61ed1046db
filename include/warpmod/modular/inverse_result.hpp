#pragma once

namespace warpmod {

/// What a ring's `inverse` returns.
template <class T>
struct inverse_result {
  T value;      ///< The inverse, and 0 if there is none.
  bool exists;  ///< Whether the operand and the modulus have no common factor.
};

}  // namespace warpmod
