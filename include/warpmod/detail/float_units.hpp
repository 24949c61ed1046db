// Three ways to do a long floating-point computation, whose `fma` and `sqrt` round to nearest as
// IEEE 754 says, whatever the compiler's flags: a GPU's instructions, a CPU's, and a model in
// integers. Operands and results must be normal or 0, and a root's operand at least 2^-100, or 0.
#pragma once

#include <warpmod/detail/f32.hpp>

namespace warpmod::detail {

/// A unit's other operations, as forms of its `fma`.
template <class Unit>
struct float_unit : Unit {
  using Unit::fma;

  // Adding -0 leaves the sign of a zero product as it is.
  WARPMOD_HD static f32 mul(f32 a, f32 b) noexcept { return fma(a, b, f32{1U << 31}); }
  WARPMOD_HD static f64 mul(f64 a, f64 b) noexcept { return fma(a, b, f64{uint64_t{1} << 63}); }
  WARPMOD_HD static f32 add(f32 a, f32 b) noexcept { return fma(a, f32{127U << 23}, b); }
  WARPMOD_HD static f64 add(f64 a, f64 b) noexcept { return fma(a, power_of_two(0), b); }
  WARPMOD_HD static f64 sub(f64 a, f64 b) noexcept { return add(a, negate(b)); }
};

#ifdef __CUDA_ARCH__

/// Each root refines the hardware's estimate as `sqrt.rn` does, without its branch for the far ends
/// of the range. Estimating for a tiny number in place of 0 keeps that root 0, and keeps its sign.
struct gpu_unit {
  WARPMOD_DEVICE static f32 fma(f32 a, f32 b, f32 c) noexcept {
    return {__float_as_uint(
        ptx::fma(__uint_as_float(a.bits), __uint_as_float(b.bits), __uint_as_float(c.bits)))};
  }
  WARPMOD_DEVICE static f64 fma(f64 a, f64 b, f64 c) noexcept { return detail::fma(a, b, c); }

  WARPMOD_DEVICE static f32 sqrt(f32 x) noexcept {
    constexpr int32_t tiny = (127 - 100) << 23;
    constexpr f32 half{126U << 23};
    constexpr f32 minus_zero{1U << 31};
    const float positive = __int_as_float(greater(static_cast<int32_t>(x.bits), tiny));
    const f32 inverse{__float_as_uint(ptx::reciprocal_root(positive))};
    const f32 root = fma(x, inverse, minus_zero);
    const f32 minus_root{__float_as_uint(ptx::negate(__uint_as_float(root.bits)))};
    return fma(fma(minus_root, root, x), fma(inverse, half, minus_zero), root);
  }

  WARPMOD_DEVICE static f64 sqrt(f64 x) noexcept {
    constexpr int32_t tiny = (1023 - 100) << 20;
    constexpr f64 three_eighths{0x3fd8000000000000};
    const int32_t high = greater(static_cast<int32_t>(high_half(x.bits)), tiny);
    const f64 rough = ptx::bits(ptx::reciprocal_root(__hiloint2double(high, 0)));
    // With e = 1 - x rough^2, 1 / sqrt(x) is rough (1 + e / 2 + 3 e^2 / 8 + ...).
    const f64 e = fma(negate(x), mul(rough, rough), power_of_two(0));
    const f64 inverse = fma(fma(e, three_eighths, power_of_two(-1)), mul(rough, e), rough);
    const f64 root = mul(x, inverse);
    return fma(fma(negate(root), root, x), scale(inverse, -1), root);
  }
};

/// Gives `work(unit)` for the fastest unit that there is.
template <class Work>
WARPMOD_HD auto with_float_unit(Work work) noexcept {
  return work(float_unit<gpu_unit>{});
}

#endif

/// For any CPU in any rounding mode, and some thirty times slower than its own instructions.
struct model_unit {
  WARPMOD_HD static f32 fma(f32 a, f32 b, f32 c) noexcept {
    return pack(model::add(model::mul(unpack(a), unpack(b)), unpack(c), rounding::nearest));
  }
  WARPMOD_HD static f64 fma(f64 a, f64 b, f64 c) noexcept { return detail::fma(a, b, c); }
  WARPMOD_HD static f32 sqrt(f32 x) noexcept { return pack(root(unpack(x))); }
  WARPMOD_HD static f64 sqrt(f64 x) noexcept {
    return {model::pack(root(model::unpack(x.bits)), rounding::nearest)};
  }

 private:
  static constexpr int least_float_exponent = -149;

  WARPMOD_HD static model::real unpack(f32 x) noexcept {
    const int field = greater(static_cast<int>(x.bits >> 23 & 0xff), 1);
    const uint32_t significand = (x.bits << 1 >> 1) - (static_cast<uint32_t>(field - 1) << 23);
    return {x.bits >> 31 != 0, {significand, 0}, least_float_exponent + field - 1};
  }

  WARPMOD_HD static f32 pack(model::real x) noexcept {
    const int width = bit_width(x.significand);
    const int unit = width == 0 ? least_float_exponent : x.exponent + width - 24;
    return {(uint32_t{x.negative} << 31) +
            (static_cast<uint32_t>(unit - least_float_exponent) << 23) +
            low_half(model::round_to_unit(x, unit, rounding::nearest))};
  }

  /// Close enough to round as the exact root would.
  WARPMOD_HD static model::real root(model::real x) noexcept {
    // 1. Scale to 119 or 120 bits, with an even exponent.
    int shift = 120 - bit_width(x.significand);
    if ((x.exponent - shift) % 2 != 0) --shift;
    const uint128 square = x.significand << shift;
    // 2. Find the whole part a bit at a time, and set its last bit if more would follow.
    uint64_t whole = 0;
    for (uint64_t bit = uint64_t{1} << 59; bit != 0; bit /= 2) {
      if (!(square < mul_wide(whole + bit, whole + bit))) whole += bit;
    }
    const bool is_inexact = mul_wide(whole, whole) != square;
    return {x.negative, {whole | uint64_t{is_inexact}, 0}, (x.exponent - shift) / 2};
  }
};

#ifndef __CUDA_ARCH__
#if defined(__x86_64__) && defined(__GNUC__) && !defined(WARPMOD_PORTABLE)

/// Asm needs no -mfma and ignores -ffast-math. It is volatile to stay behind `can_use_cpu_unit`.
struct cpu_unit {
  static f32 fma(f32 a, f32 b, f32 c) noexcept {
    auto sum = bit_copy<float>(c);
    asm volatile("vfmadd231ss {%2, %1, %0|%0, %1, %2}"
                 : "+x"(sum)
                 : "x"(bit_copy<float>(a)), "x"(bit_copy<float>(b)));
    return {bit_copy<uint32_t>(sum)};
  }
  static f64 fma(f64 a, f64 b, f64 c) noexcept {
    auto sum = bit_copy<double>(c);
    asm volatile("vfmadd231sd {%2, %1, %0|%0, %1, %2}"
                 : "+x"(sum)
                 : "x"(bit_copy<double>(a)), "x"(bit_copy<double>(b)));
    return {bit_copy<uint64_t>(sum)};
  }
  static f32 sqrt(f32 x) noexcept {
    auto root = bit_copy<float>(x);
    asm volatile("vsqrtss %0, %0, %0" : "+x"(root));
    return {bit_copy<uint32_t>(root)};
  }
  static f64 sqrt(f64 x) noexcept {
    auto root = bit_copy<double>(x);
    asm volatile("vsqrtsd %0, %0, %0" : "+x"(root));
    return {bit_copy<uint64_t>(root)};
  }

  static bool exists() noexcept { return __builtin_cpu_supports("fma"); }
};

#else

struct cpu_unit : model_unit {
  static bool exists() noexcept { return true; }
};

#endif

/// Whether the CPU has the instructions, and this thread rounds to nearest. Two sums tell that
/// sooner than the control register, which waits for all earlier arithmetic.
inline bool can_use_cpu_unit() noexcept {
  constexpr f64 one = power_of_two(0);
  constexpr f64 tiny = power_of_two(-60);
  return cpu_unit::exists() && cpu_unit::fma(one, one, tiny).bits == one.bits &&
         cpu_unit::fma(one, one, negate(tiny)).bits == one.bits;
}

/// Gives `work(unit)` for the fastest unit that there is.
template <class Work>
WARPMOD_HD auto with_float_unit(Work work) noexcept {
  return can_use_cpu_unit() ? work(float_unit<cpu_unit>{}) : work(float_unit<model_unit>{});
}

#endif

}  // namespace warpmod::detail
