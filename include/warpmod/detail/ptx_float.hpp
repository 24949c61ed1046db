// The floating-point instructions, in forms that no compiler flag can change.
//
// nvcc keeps its FP64 intrinsics as they are. clang takes them for its own operators, which under
// -ffast-math it may fuse, reorder, or give a zero of the wrong sign. So clang gets asm, which it
// cannot look into, and ptxas leaves alone an instruction that names its rounding. Asm would cost
// nvcc about 4% more instructions in 64-bit division, since less of it moves out of loops.
#pragma once

#include <warpmod/detail/f64_model.hpp>

#ifdef __CUDA_ARCH__
namespace warpmod::detail::ptx {

WARPMOD_DEVICE double value(f64 x) noexcept {
  return __longlong_as_double(static_cast<long long>(x.bits));
}
WARPMOD_DEVICE f64 bits(double x) noexcept {
  return {static_cast<uint64_t>(__double_as_longlong(x))};
}

#if defined(__clang__) && defined(__CUDA__)

/// Sets `result` by the form of `instruction` that rounds as `mode` says.
#define WARPMOD_ROUNDED(mode, instruction, rest, result, ...) \
  if constexpr (mode == rounding::nearest) {                  \
    asm(instruction ".rn" rest : "=d"(result) : __VA_ARGS__); \
  } else if constexpr (mode == rounding::toward_zero) {       \
    asm(instruction ".rz" rest : "=d"(result) : __VA_ARGS__); \
  } else if constexpr (mode == rounding::down) {              \
    asm(instruction ".rm" rest : "=d"(result) : __VA_ARGS__); \
  } else {                                                    \
    asm(instruction ".rp" rest : "=d"(result) : __VA_ARGS__); \
  }

// NOLINTBEGIN(bugprone-branch-clone): it does not read assembly.
template <rounding Mode>
WARPMOD_DEVICE f64 mul(f64 a, f64 b) noexcept {
  double product;
  WARPMOD_ROUNDED(Mode, "mul", ".f64 %0, %1, %2;", product, "d"(value(a)), "d"(value(b)));
  return bits(product);
}

template <rounding Mode>
WARPMOD_DEVICE f64 fma(f64 a, f64 b, f64 c) noexcept {
  double sum;
  WARPMOD_ROUNDED(Mode, "fma", ".f64 %0, %1, %2, %3;", sum, "d"(value(a)), "d"(value(b)),
                  "d"(value(c)));
  return bits(sum);
}

template <rounding Mode>
WARPMOD_DEVICE f64 convert(uint64_t n) noexcept {
  double x;
  WARPMOD_ROUNDED(Mode, "cvt", ".f64.u64 %0, %1;", x, "l"(n));
  return bits(x);
}
// NOLINTEND(bugprone-branch-clone)

#undef WARPMOD_ROUNDED

WARPMOD_DEVICE f64 add(f64 a, f64 b) noexcept {
  double sum;
  asm("add.rn.f64 %0, %1, %2;" : "=d"(sum) : "d"(value(a)), "d"(value(b)));
  return bits(sum);
}

WARPMOD_DEVICE f64 negate(f64 x) noexcept {
  double negated;
  asm("neg.f64 %0, %1;" : "=d"(negated) : "d"(value(x)));
  return bits(negated);
}

WARPMOD_DEVICE f64 round(f64 x) noexcept {
  double whole;
  asm("cvt.rni.f64.f64 %0, %1;" : "=d"(whole) : "d"(value(x)));
  return bits(whole);
}

#else

template <rounding Mode>
WARPMOD_DEVICE f64 mul(f64 a, f64 b) noexcept {
  if (Mode == rounding::toward_zero) return bits(__dmul_rz(value(a), value(b)));
  if (Mode == rounding::down) return bits(__dmul_rd(value(a), value(b)));
  if (Mode == rounding::up) return bits(__dmul_ru(value(a), value(b)));
  return bits(__dmul_rn(value(a), value(b)));
}

template <rounding Mode>
WARPMOD_DEVICE f64 fma(f64 a, f64 b, f64 c) noexcept {
  if (Mode == rounding::toward_zero) return bits(__fma_rz(value(a), value(b), value(c)));
  if (Mode == rounding::down) return bits(__fma_rd(value(a), value(b), value(c)));
  if (Mode == rounding::up) return bits(__fma_ru(value(a), value(b), value(c)));
  return bits(__fma_rn(value(a), value(b), value(c)));
}

template <rounding Mode>
WARPMOD_DEVICE f64 convert(uint64_t n) noexcept {
  if (Mode == rounding::nearest) return bits(__ull2double_rn(n));
  return bits(Mode == rounding::up ? __ull2double_ru(n) : __ull2double_rz(n));
}

WARPMOD_DEVICE f64 add(f64 a, f64 b) noexcept { return bits(__dadd_rn(value(a), value(b))); }
WARPMOD_DEVICE f64 negate(f64 x) noexcept { return bits(-value(x)); }
WARPMOD_DEVICE f64 round(f64 x) noexcept { return bits(::rint(value(x))); }

#endif

/// Given -ftz, a compiler's own arithmetic would flush a subnormal to 0. These have no `.ftz`.
WARPMOD_DEVICE uint32_t floor_product(uint32_t n, uint32_t factor) noexcept {
  asm("{ .reg .f32 x, y; mov.b32 x, %0; mov.b32 y, %1; mul.rz.f32 x, x, y; mov.b32 %0, x; }"
      : "+r"(n)
      : "r"(factor));
  return n;
}

WARPMOD_DEVICE uint32_t floor_product_plus(uint32_t n, uint32_t factor, uint32_t addend) noexcept {
  asm("{ .reg .f32 x, y, z; mov.b32 x, %0; mov.b32 y, %1; mov.b32 z, %2;"
      "fma.rz.f32 x, x, y, z; mov.b32 %0, x; }"
      : "+r"(n)
      : "r"(factor), "r"(addend));
  return n;
}

WARPMOD_DEVICE uint32_t centred_product(uint32_t n, uint32_t centre, uint32_t factor) noexcept {
  uint32_t result;
  asm("{ .reg .f32 x, y, z; mov.b32 x, %1; mov.b32 y, %2; mov.b32 z, %3;"
      "sub.rn.f32 x, x, y; mul.rz.f32 x, x, z; add.rn.f32 x, x, 0f00010000; mov.b32 %0, x; }"
      : "=r"(result)
      : "r"(n), "r"(centre), "r"(factor));
  return result;
}

WARPMOD_DEVICE f64 convert_word(uint32_t n) noexcept {
  double x;
  asm("cvt.rn.f64.u32 %0, %1;" : "=d"(x) : "r"(n));
  return bits(x);
}

WARPMOD_DEVICE uint32_t truncate_saturating(f64 x) noexcept {
  uint32_t whole;
  asm("cvt.rzi.u32.f64 %0, %1;" : "=r"(whole) : "d"(value(x)));
  return whole;
}

WARPMOD_DEVICE float to_float(f64 x) noexcept {
  float rounded;
  asm("cvt.rn.f32.f64 %0, %1;" : "=f"(rounded) : "d"(value(x)));
  return rounded;
}

WARPMOD_DEVICE float to_float(uint32_t n) noexcept {
  float rounded;
  asm("cvt.rn.f32.u32 %0, %1;" : "=f"(rounded) : "r"(n));
  return rounded;
}

WARPMOD_DEVICE float to_float(uint64_t n) noexcept {
  float rounded;
  asm("cvt.rn.f32.u64 %0, %1;" : "=f"(rounded) : "l"(n));
  return rounded;
}

/// The whole part of `x`, or the nearest value that `whole` can hold.
WARPMOD_DEVICE void truncate(float x, uint32_t& whole) noexcept {
  asm("cvt.rzi.u32.f32 %0, %1;" : "=r"(whole) : "f"(x));
}
WARPMOD_DEVICE void truncate(float x, uint64_t& whole) noexcept {
  asm("cvt.rzi.u64.f32 %0, %1;" : "=l"(whole) : "f"(x));
}

WARPMOD_DEVICE float reciprocal(float x) noexcept {
  asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

WARPMOD_DEVICE double reciprocal(double x) noexcept {
  double result;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(result) : "d"(x));
  return result;
}

WARPMOD_DEVICE float to_float_toward_zero(f64 x) noexcept {
  float rounded;
  asm("cvt.rz.f32.f64 %0, %1;" : "=f"(rounded) : "d"(value(x)));
  return rounded;
}

}  // namespace warpmod::detail::ptx
#endif
