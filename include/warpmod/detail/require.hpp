// Refusing a bad set-up value.
#pragma once

#include <warpmod/status.h>
#include <warpmod/detail/config.hpp>

/// A line for `stop`.
#define WARPMOD_CAUSE(text) "warpmod: " text "\n"

namespace warpmod::detail {

/// A compile error in a constant expression, and otherwise a message and a stop, unless `ok`.
WARPMOD_HD constexpr void require(bool ok, const char* cause) noexcept {
  if (!ok) stop(cause);
}

WARPMOD_HD constexpr const char* cause_of(warpmod_status status) noexcept {
  switch (status) {
    case WARPMOD_OK: return WARPMOD_CAUSE("no error");
    case WARPMOD_BAD_ARGUMENT:
      return WARPMOD_CAUSE(
          "a pointer is null or misaligned, or the operation does not take this type or method");
    case WARPMOD_ZERO_DIVISOR: return WARPMOD_CAUSE("the divisor is 0");
    case WARPMOD_DIVISOR_OVERFLOW: return WARPMOD_CAUSE("the divisor does not fit its type");
    case WARPMOD_DIVISOR_IS_ONE:
      return WARPMOD_CAUSE("the divisor is 1, but DivisorIsNeverOne is set");
    case WARPMOD_BAD_RANK: return WARPMOD_CAUSE("the number of extents does not suit the rank");
    case WARPMOD_BAD_STRIDE_COUNT: return WARPMOD_CAUSE("each operand needs one stride per extent");
    case WARPMOD_NEGATIVE_EXTENT: return WARPMOD_CAUSE("an extent is negative");
    case WARPMOD_TOO_MANY_ELEMENTS: return WARPMOD_CAUSE("the shape has 2^52 elements or more");
    case WARPMOD_INDEX_OVERFLOW:
      return WARPMOD_CAUSE("an extent or a linear index does not fit the index type");
    case WARPMOD_OFFSET_OVERFLOW:
      return WARPMOD_CAUSE("an offset does not fit the offset type; use a wider or a signed one");
    case WARPMOD_ZERO_MODULUS: return WARPMOD_CAUSE("the modulus is 0");
    case WARPMOD_EVEN_MODULUS: return WARPMOD_CAUSE("a Montgomery modulus must be odd");
    case WARPMOD_MODULUS_TOO_LARGE_FOR_FP64:
      return WARPMOD_CAUSE("an FP64 ring needs a modulus below 2^31, or 2^50 with 64-bit words");
    case WARPMOD_MODULUS_TOO_LARGE_FOR_SHOUP:
      return WARPMOD_CAUSE("a Shoup ring needs slack * modulus <= 2^32, or 2^62 with 64-bit words");
    case WARPMOD_BAD_FOLD_BITS: return WARPMOD_CAUSE("K must be from 2 to the width of the word");
    case WARPMOD_BAD_FOLD_CONSTANT: return WARPMOD_CAUSE("C must be from 1 to 2^K / 3");
    case WARPMOD_TOO_MANY_PAIRS: return WARPMOD_CAUSE("a power table holds at most 2^31 pairs");
    case WARPMOD_VALUE_TOO_WIDE:
      return WARPMOD_CAUSE("a value is negative or too wide for its entry");
    case WARPMOD_STATE_WORD_TOO_LARGE:
      return WARPMOD_CAUSE("state words must be below 4294967087 (three), then 4294944443 (three)");
    case WARPMOD_STATE_ALL_ZERO:
      return WARPMOD_CAUSE("three state words of one component are all 0");
    case WARPMOD_BAD_SPARE:
      return WARPMOD_CAUSE("a spare's two words must both be 0, or both from 1 to 4294967087");
    case WARPMOD_ODD_COUNT: return WARPMOD_CAUSE("an odd count of normal draws needs a spare");
    case WARPMOD_OVERLAP: return WARPMOD_CAUSE("an output overlaps another array");
    case WARPMOD_UNEVEN_ROWS: return WARPMOD_CAUSE("the count is not a whole number of rows");
    case WARPMOD_BAD_ROW_STATE:
      return WARPMOD_CAUSE("the state of a row is not set up, or does not suit the type or form");
    case WARPMOD_OTHER_PACKING:
      return WARPMOD_CAUSE("the table was packed with another width of entry or another layout");
    case WARPMOD_SPACED_STATE:
      return WARPMOD_CAUSE(
          "the state is for a kernel's spaced limbs; make one with a spacing of 1");
    case WARPMOD_MODULUS_TOO_LARGE_FOR_BUTTERFLIES:
      return WARPMOD_CAUSE("the modulus has more bits than this type of butterflies takes");
    case WARPMOD_NOT_PRIME: return WARPMOD_CAUSE("the modulus is not prime");
    case WARPMOD_NO_ROOT: return WARPMOD_CAUSE("the order of a root of unity must divide p - 1");
    case WARPMOD_BAD_POINTS:
      return WARPMOD_CAUSE("a transform's size must be a power of two from 2 to 2^27");
    case WARPMOD_BAD_ROOT:
      return WARPMOD_CAUSE("a root does not have the order that the transform needs");
    case WARPMOD_BAD_LENGTH:
      return WARPMOD_CAUSE("the length is not a whole number of polynomials");
    case WARPMOD_SHARED_FACTOR: return WARPMOD_CAUSE("two moduli share a factor");
    case WARPMOD_BAD_BASIS_SIZE: return WARPMOD_CAUSE("a basis has from 1 to 1024 moduli");
    case WARPMOD_TOO_FEW_PRIMES: return WARPMOD_CAUSE("there are not that many such primes");
    case WARPMOD_MODULUS_TOO_LARGE_FOR_WORDS:
      return WARPMOD_CAUSE("the residues of this modulus do not fit the matrices' words");
    case WARPMOD_SHORT_LEADING_DIMENSION:
      return WARPMOD_CAUSE("a leading dimension is less than its matrix's columns");
    case WARPMOD_MATRIX_TOO_LARGE: return WARPMOD_CAUSE("a matrix spans more than 2^48 words");
    case WARPMOD_OTHER_PREPARATION:
      return WARPMOD_CAUSE("a matrix was prepared for another side, shape, modulus or word");
  }
  return WARPMOD_CAUSE("unknown status");
}

WARPMOD_HD constexpr void require(warpmod_status status) noexcept {
  if (status != WARPMOD_OK) stop(cause_of(status));
}

/// A state that its caller has checked already. A constructor takes it as it is.
template <class State>
struct trusted_state {
  const State& state;
};

template <class State>
WARPMOD_HD constexpr trusted_state<State> trusted(const State& state) noexcept {
  return {state};
}

}  // namespace warpmod::detail
