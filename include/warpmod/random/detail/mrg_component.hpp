// One of the two recurrences of MRG32k3a: a step, and a jump over many steps.
#pragma once

#include <warpmod/array.hpp>
#include <warpmod/detail/reciprocal.hpp>
#include <warpmod/modular/fold.hpp>

namespace warpmod::detail {

using triple = array<uint32_t, 3>;

/// s[3] = Plus * s[Lag] - Minus * s[0], modulo Fold's modulus.
template <class Fold, uint32_t Plus, int Lag, uint32_t Minus>
struct mrg_component {
  static constexpr uint32_t m = Fold::modulus();
  /// With Minus * m added to keep it positive, the sum is at most this.
  static constexpr uint64_t largest_sum = uint64_t{Plus + Minus} * m;

  /// The value after `s`. Given a copy, clang would pack it into 64-bit words, and not vectorize.
  template <class Method>
  WARPMOD_HD static constexpr uint32_t after(const triple& s, Method /*method*/) noexcept {
    if constexpr (Method::uses_fp64) {
      // The sum is exact: it is below 2^53, or even and below 2^54.
      static_assert(largest_sum >> 53 == 0 || (largest_sum >> 54 == 0 && (Plus | Minus) % 2 == 0));
      // So is its quotient by m, even past 2^52, as long as sum * (reciprocal * m - 1) < 1.
      constexpr f64 reciprocal = fixed_reciprocal(m).rounded_up();
      constexpr f64 excess = fma<rounding::up>(reciprocal, convert(m), negate(power_of_two(0)));
      static_assert(mul<rounding::up>(excess, convert<rounding::up>(largest_sum)).bits <
                    power_of_two(0).bits);

      constexpr f64 plus = convert(Plus);
      constexpr f64 minus = negate(convert(Minus));
      constexpr f64 negated_m = negate(convert(m));
      const f64 sum =
          fma(subnormal(s[Lag]), plus, fma(subnormal(s[0]), minus, subnormal(uint64_t{Minus} * m)));
      return known_narrow(fma(floor_product(sum, reciprocal), negated_m, sum).bits);
    } else {
      return Fold::reduce(
          at_most<largest_sum>::unchecked(mad_wrapping(Plus, s[Lag], mul_wide(Minus, m - s[0]))));
    }
  }

  /// The state n steps after `s`, given x^n modulo the recurrence's polynomial.
  WARPMOD_HD static constexpr triple jump(triple s, triple power) noexcept {
    const uint32_t s3 = after(s, integer);
    const uint32_t s4 = after({s[1], s[2], s3}, integer);
    return {dot(power, s), dot(power, {s[1], s[2], s3}), dot(power, {s[2], s3, s4})};
  }

  /// a * b modulo the recurrence's polynomial. For tables that are made at compile time.
  WARPMOD_HD static constexpr triple product(triple a, triple b) noexcept {
    uint64_t terms[5]{};
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) terms[i + j] += uint64_t{a.values[i]} * b.values[j] % m;
    }
    // Replace x^4, and then x^3, by x^3 = Plus * x^Lag - Minus.
    for (int i = 4; i >= 3; --i) {
      terms[i - 3 + Lag] += terms[i] % m * Plus;
      terms[i - 3] += (m - terms[i] % m) * Minus;
    }
    return {low_half(terms[0] % m), low_half(terms[1] % m), low_half(terms[2] % m)};
  }

 private:
  WARPMOD_HD static constexpr uint32_t dot(triple a, triple b) noexcept {
    constexpr uint32_t c = 0 - m;  // 2^32 modulo m. A carry is worth 2^64, which is c^2.
    product_sum<uint32_t> sum{mul_wide(a[0], b[0])};
    sum.add(a[1], b[1]);
    sum.add(a[2], b[2]);
    const uint64_t folded = Fold::fold_once(sum.low) + sum.carries * (c * c);
    return Fold::reduce(at_most<uint64_t{c + 2} << 32>::unchecked(folded));
  }
};

// L'Ecuyer, "Good parameters and implementations for combined multiple recursive random number
// generators" (1999).
using mrg_first = mrg_component<mrg_m1, 1403580, 1, 810728>;
using mrg_second = mrg_component<mrg_m2, 527612, 2, 1370589>;

struct alignas(8) mrg_jump {
  triple first;
  triple second;
};

/// The jumps over digit * 16^place * 2^Log2Unit steps, at [place * 16 + digit].
template <int Log2Unit>
WARPMOD_HD constexpr array<mrg_jump, 256> make_mrg_jumps() noexcept {
  const auto product = [](mrg_jump a, mrg_jump b) {
    return mrg_jump{mrg_first::product(a.first, b.first), mrg_second::product(a.second, b.second)};
  };
  mrg_jump unit{{0, 1, 0}, {0, 1, 0}};  // x^1
  for (int i = 0; i < Log2Unit; ++i) unit = product(unit, unit);
  array<mrg_jump, 256> jumps{};
  for (int place = 0; place < 16; ++place) {
    mrg_jump multiple{{1, 0, 0}, {1, 0, 0}};  // x^0
    for (int digit = 0; digit < 16; ++digit) {
      jumps[place * 16 + digit] = multiple;
      multiple = product(multiple, unit);
    }
    unit = multiple;
  }
  return jumps;
}

}  // namespace warpmod::detail
