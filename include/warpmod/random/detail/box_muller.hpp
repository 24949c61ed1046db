// Box and Muller's transform, "A note on the generation of random normal deviates" (1958): for u
// and v uniform in (0, 1], sqrt(-2 log u) times the sine and the cosine of 2 pi v are two normal
// draws.
//
// To give cuRAND's bits, each step must round as CUDA's logf, log and sincospi do. So the methods
// and the coefficients here are those of NVIDIA's math library. Calling it would let compiler flags
// change the results, and would pay for cases that no draw reaches, such as NaNs and subnormals.
//
// Two steps use approximations in the hardware that NVIDIA does not specify, and there the host
// only comes close: see `rough_reciprocal`, and `sine_and_cosine` for floats.
#pragma once

#include <warpmod/array.hpp>
#include <warpmod/detail/float_units.hpp>
#include <warpmod/random/detail/mrg_output.hpp>

namespace warpmod::detail {

template <class Unit>
struct box_muller : Unit {
  using Unit::add;
  using Unit::fma;
  using Unit::mul;
  using Unit::sqrt;
  using Unit::sub;

  /// The pair for two uniform draws, which are both f32 or both f64.
  template <class Real>
  WARPMOD_HD static array<Real, 2> pair(Real u, Real v) noexcept {
    const Real radius = sqrt(minus_two_log(u));
    const array<Real, 2> direction = sine_and_cosine(v);
    return {mul(direction[0], radius), mul(direction[1], radius)};
  }

  WARPMOD_HD static f32 minus_two_log(f32 u) noexcept {
    constexpr f32 two_thirds{0x3f2aaaab};
    constexpr f32 minus_one{0xbf800000};
    constexpr f32 minus_two{0xc0000000};
    constexpr f32 log_2{0x3f317218};
    // 1. u = 2^e (1 + m), with 1 + m in [2/3, 4/3). `shift` is e * 2^23.
    const uint32_t shift = (u.bits - two_thirds.bits) >> 23 << 23;
    const f32 m = add({u.bits - shift}, minus_one);
    // 2. log(1 + m) = m + m^2 series. The coefficients are near -1/2, 1/3, -1/4 and so on.
    const f32 series = polynomial(m, 0xbf000000U, 0x3eaaaa78U, 0xbe7fff22U, 0x3e4ced0bU,
                                  0xbe2ad8b9U, 0x3e0f2955U, 0xbdf8cdccU, 0x3e1039f6U, 0xbe055027U);
    const f32 log_of_rest = fma(mul(m, series), m, m);
    // 3. Add e log 2. The conversion is exact, and the constant is divided by 2^23 to match it.
    const f32 scaled_e{bit_copy<uint32_t>(static_cast<float>(static_cast<int32_t>(shift)))};
    return mul(fma(scaled_e, f32{log_2.bits - (23U << 23)}, log_of_rest), minus_two);
  }

  WARPMOD_HD static f64 minus_two_log(f64 u) noexcept {
    constexpr uint32_t root_of_half = 0x3fe6a09f;  // The high word of sqrt(1/2), rounded up.
    constexpr f64 half_log_2{0x3fd62e42fefa39ef};
    constexpr f64 half_log_2_tail{0x3c6abc9e3b39803f};
    constexpr f64 minus_one{0xbff0000000000000};
    constexpr f64 minus_two{0xc000000000000000};
    // 1. u = 2^e f, with f in [sqrt(1/2), sqrt 2). Then (log f) / 2 = atanh((f - 1) / (f + 1)).
    const int32_t exponent = static_cast<int32_t>(high_half(u.bits) - root_of_half) >> 20;
    const f64 f{
        join(high_half(u.bits) - (static_cast<uint32_t>(exponent) << 20), low_half(u.bits))};
    const f64 e = whole_number(exponent);
    // 2. That quotient is p + p_tail, to more bits than one double has.
    const f64 m = add(f, minus_one);
    const f64 inverse = reciprocal(add(f, power_of_two(0)));
    const f64 p = mul(m, inverse);
    const f64 p_tail = mul(inverse, fma(negate(p), m, fma(p, minus_two, m)));
    // 3. atanh is p + tail, by a series whose coefficients are near 1/3, 1/5, 1/7 and so on.
    const f64 square = mul(p, p);
    const f64 series = polynomial(square, 0x3fd5555555555554U, 0x3fc999999999a3c4U,
                                  0x3fc24924923be72dU, 0x3fbc71c72d1b5154U, 0x3fb745cba9ab0956U,
                                  0x3fb3b2669f02676fU, 0x3fb0ee258b7a8b04U, 0x3fb1380b3ae80f1eU);
    const f64 tail = fma(mul(square, series), p, p_tail);
    // 4. Add (e log 2) / 2 to p, and take what that sum gained in rounding from the tail.
    const f64 head = fma(e, half_log_2, p);
    const f64 gained = sub(fma(negate(e), half_log_2, head), p);
    const f64 half_log = add(head, fma(e, half_log_2_tail, sub(tail, gained)));
    return mul(half_log, scale(minus_two, 1));
  }

  /// Of 2 pi v.
  WARPMOD_HD static array<f64, 2> sine_and_cosine(f64 v) noexcept {
    constexpr f64 two_pi{0x401921fb54442d18};
    constexpr f64 two_pi_tail{0x3cb1a62633145c07};
    constexpr f64 minus_quarter{0xbfd0000000000000};
    // 1. The angle is some quarter turns plus x, with |x| <= pi / 4. No draw is halfway between.
    const uint32_t quarters = (static_cast<uint32_t>(bit_copy<double>(scale(v, 3))) + 1) / 2;
    const f64 turns = fma(whole_number(quarters), minus_quarter, v);
    const f64 x = fma(turns, two_pi, mul(turns, two_pi_tail));
    // 2. The coefficients are near those of Taylor's series.
    const f64 square = mul(x, x);
    const f64 series =
        polynomial(square, 0xbfc5555555555554U, 0x3f81111111110818U, 0xbf2a01a019db62a1U,
                   0x3ec71de369ace392U, 0xbe5ae5f12cb0d246U, 0x3de5db65f9785ebaU);
    const f64 sine = fma(mul(series, square), x, x);
    const f64 cosine = polynomial(square, 0x3ff0000000000000U, 0xbfe0000000000000U,
                                  0x3fa5555555555551U, 0xbf56c16c16c15d47U, 0x3efa01a019ddbce9U,
                                  0xbe927e4f8e06e6d9U, 0x3e21eea7c1ef8528U, 0xbda8ff8320fd8164U);
    // 3. A quarter turn takes (sine, cosine) to (cosine, -sine).
    const bool is_swapped = quarters % 2 != 0;
    return {negated_by_bit_1(is_swapped ? cosine : sine, quarters),
            negated_by_bit_1(is_swapped ? sine : cosine, quarters + 1)};
  }

  /// Of 2 pi v. A GPU's hardware errs by about 2^-21, and the host rounds the true values.
  WARPMOD_HD static array<f32, 2> sine_and_cosine(f32 v) noexcept {
    constexpr f32 two_pi{0x40c90fdb};
    const auto angle = bit_copy<float>(mul(v, two_pi));
#ifdef __CUDA_ARCH__
    return {{ {bit_copy<uint32_t>(ptx::sine(angle))}, { bit_copy<uint32_t>(ptx::cosine(angle)) } }};
#else
    // As the hardware does, go back to turns by a product of floats that rounds toward 0.
    constexpr f64 turns_in_a_radian{0x3fc45f3060000000};
    const f64 turns = mul(f64{bit_copy<uint64_t>(double{angle})}, turns_in_a_radian);
    const array<f64, 2> exact = sine_and_cosine(f64{turns.bits >> 29 << 29});
    return {{{bit_copy<uint32_t>(to_float(exact[0]))}, {bit_copy<uint32_t>(to_float(exact[1]))}}};
#endif
  }

  /// 1 / d to about 20 bits, for d in [1, 4). The hardware reads the high word of d, and writes a
  /// high word. The host rounds that quotient to 24 bits and drops the last three, which is
  /// nearly always the same.
  WARPMOD_HD static f64 rough_reciprocal(f64 d) noexcept {
#ifdef __CUDA_ARCH__
    return ptx::bits(ptx::reciprocal(ptx::value(d)));
#else
    constexpr uint32_t leading_bit = 1U << 20;
    const uint32_t high = high_half(d.bits);
    const uint64_t quotient = ((uint64_t{1} << 45) / (leading_bit | high % leading_bit) + 1) >> 4;
    // The quotient's leading bit lands in the exponent field, and adds 1 to it.
    return {((uint64_t{2 * 1023 - 2 - (high >> 20)} << 20) + quotient) << 32};
#endif
  }

 private:
  /// With e = 1 - d rough, 1 / d is rough (1 + e + e^2 + ...).
  WARPMOD_HD static f64 reciprocal(f64 d) noexcept {
    const f64 rough = rough_reciprocal(d);
    const f64 e = fma(negate(d), rough, power_of_two(0));
    return fma(fma(e, e, e), rough, rough);
  }

  /// Horner's rule, on the coefficients' bits from the constant term up.
  template <class Real, class Bits, class... Higher>
  WARPMOD_HD static Real polynomial([[maybe_unused]] Real x, Bits lowest,
                                    Higher... higher) noexcept {
    if constexpr (sizeof...(higher) == 0) {
      return {lowest};
    } else {
      return fma(polynomial(x, higher...), x, Real{lowest});
    }
  }

  template <class Word>
  WARPMOD_HD static f64 whole_number(Word n) noexcept {
    return {bit_copy<uint64_t>(static_cast<double>(n))};
  }

  WARPMOD_HD static f64 negated_by_bit_1(f64 x, uint32_t n) noexcept {
    return {join(high_half(x.bits) ^ (n >> 1 << 31), low_half(x.bits))};
  }
};

/// The two normal draws that come from two of the generator's integers, for `with_float_unit`.
template <class T>
struct normal_pair_from {
  array<uint32_t, 2> integers;

  template <class Unit>
  WARPMOD_HD array<T, 2> operator()(Unit /*unit*/) const noexcept {
    const auto pair = box_muller<Unit>::pair(uniform(integers[0]), uniform(integers[1]));
    return {bit_copy<T>(pair[0]), bit_copy<T>(pair[1])};
  }

  WARPMOD_HD static auto uniform(uint32_t z) noexcept {
    if constexpr (is_same<T, float>) {
      return f32{bit_copy<uint32_t>(mrg_float(z))};
    } else {
      return mrg_uniform(z);
    }
  }
};

template <class T>
WARPMOD_HD array<T, 2> normal_pair(array<uint32_t, 2> integers) noexcept {
  return with_float_unit(normal_pair_from<T>{integers});
}

}  // namespace warpmod::detail
