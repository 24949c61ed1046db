// 32-bit residues that are kept as subnormal doubles, and never corrected.
//
// A double is a pair of registers, and a subnormal's low one is its integer. So the FP64 pipe and
// the integer multiplier read the same element, and a product is five instructions.
#pragma once

#include <warpmod/modular/detail/plain_form.hpp>
#include <warpmod/modular/detail/word_ring.hpp>

namespace warpmod::detail {

/// A word of at most m (1 + 2^-19), with a high word of 0.
struct paired_word {
  f64 pair{};

  [[nodiscard]] WARPMOD_HD constexpr uint32_t raw() const noexcept { return low_half(pair.bits); }

  template <class Raw>
  [[nodiscard]] WARPMOD_HD static constexpr paired_word assume_reduced(Raw raw) noexcept {
    return {subnormal(checked_word<uint32_t>(raw))};
  }
};

/// A word b, and b / m.
struct paired_factor {
  uint32_t value;
  f64 ratio;
};

/// All but the products, which need the whole pair.
template <class Modulus>
struct paired_form : plain_form<Modulus> {
  using plain_form<Modulus>::m;

  [[nodiscard]] WARPMOD_HD constexpr uint32_t to(uint32_t a) const noexcept {
    return lesser(a, a - m.modulus());
  }
  [[nodiscard]] WARPMOD_HD constexpr uint32_t add(uint32_t a, uint32_t b) const noexcept {
    return add_mod(a, to(b), m.modulus());
  }
  [[nodiscard]] WARPMOD_HD constexpr uint32_t sub(uint32_t a, uint32_t b) const noexcept {
    return sub_mod(a, to(b), m.modulus());
  }
};

/// With this bound, elements and their products' quotients fit 32 bits.
using paired_modulus = modulus_up_to<0xffff8000, WARPMOD_MODULUS_TOO_LARGE_FOR_FP64>;

/// The ring with the fastest 32-bit products, where FP64 is fast. The modulus may be even.
template <class T>
class paired_ring : public word_ring<paired_form<over_modulus<T, paired_modulus>>, paired_word> {
  using base = word_ring<paired_form<over_modulus<T, paired_modulus>>, paired_word>;

 public:
  using prepared = paired_factor;

  constexpr paired_ring() noexcept = default;
  template <class M>
  WARPMOD_HD constexpr explicit paired_ring(const M& m) noexcept : base(m) {}

  [[nodiscard]] WARPMOD_HD constexpr bool equal(paired_word a, paired_word b) const noexcept {
    return this->to(a) == this->to(b);
  }

  /// The ratio is short by a factor of less than 2^-51: one rounding is the reciprocal's, and one
  /// is here. 2^1074 / m would overflow, so the scale is applied in two parts.
  [[nodiscard]] WARPMOD_HD constexpr prepared prepare(paired_word b) const noexcept {
    const f64 under{scale(f64{this->state().divisor.reciprocal}, 74).bits - 1};
    return {b.raw(), detail::mul<rounding::down>(detail::mul(b.pair, power_of_two(1000)), under)};
  }

  /// The quotient is below 2^32, so its estimate is less than 2^-19 short. It is the right whole
  /// number, unless the remainder is below 2^-19 m; then it may leave m more.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr paired_word mul(paired_word a, prepared w,
                                                     Method method = {}) const noexcept {
    if constexpr (Method::uses_fp64) {
      const uint64_t q = floor_product(a.pair, w.ratio).bits;
      const uint32_t r = a.raw() * w.value + low_half(q) * this->state().divisor.negated;
      return {{join(high_half(q), r)}};  // Taking over the quotient's 0 saves a move.
    } else {
      return this->from(mul_wide(a.raw(), w.value), method);
    }
  }

  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr paired_word mul(paired_word a, paired_word b,
                                                     Method method = {}) const noexcept {
    return mul(a, Method::uses_fp64 ? prepare(b) : prepared{b.raw(), {}}, method);
  }

  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr paired_word square(paired_word a,
                                                        Method method = {}) const noexcept {
    return mul(a, a, method);
  }
};

/// From the exponent's low bit up, so that each square and the product beside it share a ratio.
template <class T, class Word, class Method, when<Method::uses_fp64> = 0>
WARPMOD_HD constexpr paired_word power(const paired_ring<T>& ring, paired_word one, paired_word x,
                                       Word exponent, Method method) noexcept {
  paired_word result = exponent % 2 == 1 ? x : one;
  paired_factor w = ring.prepare(x);
  const auto take = [&](Word bits) {
    x = ring.mul(x, w, method);
    w = ring.prepare(x);
    if (bits % 2 == 1) result = ring.mul(result, w, method);
  };
  constexpr int turn = 6;  // One instruction makes predicates of this many bits.
  WARPMOD_NO_UNROLL
  for (exponent >>= 1; exponent >> (turn - 1) != 0; exponent >>= turn) {
    WARPMOD_UNROLL
    for (int bit = 0; bit < turn; ++bit) take(exponent >> bit);
  }
  WARPMOD_NO_UNROLL
  for (; exponent != 0; exponent >>= 1) take(exponent);
  return result;
}

}  // namespace warpmod::detail
