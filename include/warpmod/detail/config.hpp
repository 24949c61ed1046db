// What differs between compilers: function attributes, integer types and how to stop.
#pragma once

#include <warpmod/state.h>

#ifndef __CUDACC_RTC__
#include <cstdio>
#include <cstdlib>
#include <cstring>
#endif

// A debug build drops no dead code, so every inlined FP64 primitive would bring its whole model.
#if defined(__CUDACC_DEBUG__) || (defined(__clang__) && defined(__CUDA__) && !defined(__OPTIMIZE__))
#define WARPMOD_INLINE inline
#else
#define WARPMOD_INLINE __forceinline__
#endif

#if defined(__CUDACC_RTC__)
#define WARPMOD_HD __device__ WARPMOD_INLINE
#elif defined(__CUDACC__)
#define WARPMOD_HD __host__ __device__ WARPMOD_INLINE
#else
#define WARPMOD_HD inline
#endif

// For long searches, where a call costs nothing and a copy at each one slows the compiler.
#if defined(__CUDACC_RTC__)
#define WARPMOD_HD_CALLED __device__ __noinline__
#elif defined(__CUDA_ARCH__)
#define WARPMOD_HD_CALLED __host__ __device__ __noinline__
#else
#define WARPMOD_HD_CALLED WARPMOD_HD
#endif

#ifdef __CUDA_ARCH__
#define WARPMOD_DEVICE __device__ WARPMOD_INLINE
#define WARPMOD_CONSTANT __device__ constexpr
#define WARPMOD_UNROLL _Pragma("unroll")
#define WARPMOD_NO_UNROLL _Pragma("unroll 1")
#else
#define WARPMOD_CONSTANT inline constexpr
#define WARPMOD_UNROLL
#define WARPMOD_NO_UNROLL
#endif

// Lets a kernel index its argument without copying it. clang lacks the attribute.
#if defined(__clang__) && defined(__CUDA__)
#define WARPMOD_GRID_CONSTANT
#else
#define WARPMOD_GRID_CONSTANT __grid_constant__
#endif

// WARPMOD_PORTABLE turns off PTX, builtins and __int128 in the integer primitives.
#if defined(__CUDA_ARCH__) && !defined(WARPMOD_PORTABLE)
#define WARPMOD_PTX_WORDS
#elif defined(__SIZEOF_INT128__) && !defined(WARPMOD_PORTABLE)
#define WARPMOD_GNU_WORDS
#if defined(__x86_64__) && defined(__GCC_ASM_FLAG_OUTPUTS__) && !defined(__CUDACC__)
#define WARPMOD_X86_WORDS
#endif
#endif

// False in a constant expression, which cannot hold assembly or intrinsics. As a macro it lets a
// compiler drop the other branch before it inlines anything, which saves a third of its time.
#define WARPMOD_AT_RUN_TIME (!__builtin_is_constant_evaluated())

namespace warpmod {

#ifdef __CUDACC_RTC__
// These must be the very types of <cuda/std/cstdint>, or `using namespace warpmod` beside it makes
// their names ambiguous.
using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long long;
using uint8_t = warpmod_u8;
using uint16_t = unsigned short;
using uint32_t = warpmod_u32;
using uint64_t = warpmod_u64;
#else
using ::int16_t, ::int32_t, ::int64_t, ::int8_t, ::uint16_t, ::uint32_t, ::uint64_t, ::uint8_t;
#endif

namespace detail {

/// T(Arguments...), worked out by the compiler, for a default constructor. For a `__constant__`
/// variable with no initializer, nvcc follows the run-time branches, and gives up at their
/// assembly.
template <class T, int... Arguments>
WARPMOD_HD constexpr T constant_of() noexcept {
  constexpr T value(Arguments...);
  return value;
}

/// As std::bit_cast, at run time.
template <class To, class From>
WARPMOD_HD To bit_copy(From from) noexcept {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

#ifdef __CUDA_ARCH__
/// Returns only to the first thread that calls it. Others wait for that one's trap, since an
/// earlier trap would lose its message. A trap ends the context, so the claim is never reset.
WARPMOD_DEVICE void claim_the_last_word() noexcept {
  constexpr long long patience = 1LL << 28;  // In cycles: over 0.1 s.
  static __device__ unsigned is_claimed = 0;
  if (atomicExch(&is_claimed, 1) == 0) return;
  WARPMOD_NO_UNROLL
  for (const long long start = clock64(); clock64() - start < patience;) continue;
  __trap();
}
#endif

#ifdef __CUDA_ARCH__
#define WARPMOD_STOP(...) \
  claim_the_last_word();  \
  printf(__VA_ARGS__);    \
  __trap();               \
  __builtin_unreachable()
#else
#define WARPMOD_STOP(...)                               \
  static_cast<void>(std::fprintf(stderr, __VA_ARGS__)); \
  std::abort()
#endif

/// Prints `cause` and ends the program, or on a GPU the kernel.
[[noreturn]] WARPMOD_HD void stop(const char* cause) noexcept { WARPMOD_STOP("%s", cause); }

/// The same, for a cause that has two numbers in it.
[[noreturn]] WARPMOD_HD void stop(const char* before, int first, const char* between,
                                  int second) noexcept {
  WARPMOD_STOP("warpmod: %s%d%s%d\n", before, first, between, second);
}

#undef WARPMOD_STOP

#ifdef __CUDA_ARCH__
inline constexpr bool on_host = false;
#else
inline constexpr bool on_host = true;
#endif

/// The shared memory of a multiprocessor of the target, in KiB. An unknown one gets a small card's.
inline constexpr int shared_kibibytes =
#if !defined(__CUDA_ARCH__) || (__CUDA_ARCH__ >= 900 && __CUDA_ARCH__ < 1200)
    228;
#elif __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 870
    164;
#else
    __CUDA_ARCH__ < 800 ? 64 : 100;
#endif

/// True in device code for which FP64 is the default method: where the target runs only on cards
/// with fast FP64. So not sm_80, which runs on sm_86, nor sm_100 and sm_100f, which run on a B300.
/// The one exception is sm_90, which an H20 and an H800 share with the H100.
inline constexpr bool fp64_by_default =
#if !defined(__CUDA_ARCH__)
    false;
#elif defined(WARPMOD_USE_FP64)
    WARPMOD_USE_FP64 != 0;
#elif defined(__CUDA_ARCH_FEAT_SM100_ALL)  // sm_100a
    true;
#else
        __CUDA_ARCH__ == 900;
#endif

}  // namespace detail
}  // namespace warpmod
