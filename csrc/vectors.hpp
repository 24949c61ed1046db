// Building one loop for each width of x86 vector.
#pragma once

// An output that is also an input would fail the compiler's own overlap test. Left alone, GCC also
// writes out every step of each loop's tail, which takes much of the build's time.
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wpass-failed"
#define WARPMOD_INDEPENDENT_ITERATIONS _Pragma("clang loop vectorize(assume_safety)")
#elif defined(__GNUC__)
#define WARPMOD_INDEPENDENT_ITERATIONS _Pragma("GCC ivdep") _Pragma("GCC unroll 1")
#else
#define WARPMOD_INDEPENDENT_ITERATIONS
#endif

namespace warpmod::batch {

// Attributes, not per-file flags: with flags, the linker could keep an AVX2 copy of a shared
// template for every caller. Given AVX-512DQ, GCC would pick its slow 64-bit multiply.
//
// GCC for Windows spills vectors with aligned moves to a stack that it does not align (its bug
// 54412), so there it gets no AVX.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(WARPMOD_PORTABLE) && \
    (defined(__clang__) || !defined(__SEH__))
#define WARPMOD_X86_VECTORS

template <class Work>
__attribute__((target("avx2,bmi2,avx512f,avx512vl,avx512bw"), flatten)) void on_avx512(Work work) {
  work();
}
template <class Work>
__attribute__((target("avx2,bmi2"), flatten)) void on_avx2(Work work) {
  work();
}
template <class Work>
__attribute__((flatten, noinline)) void on_baseline(Work work) {
  work();
}

inline bool has_avx2() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"); }

/// Runs `work`, compiled for the widest vectors that this CPU has.
template <class Work>
void on_this_cpu(Work work) {
  if (!has_avx2()) return on_baseline(work);
  const bool wide = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
  wide ? on_avx512(work) : on_avx2(work);
}

/// For work that no vector helps, but BMI2's multiplies and shifts do. A CPU without them calls
/// `otherwise`.
template <class Work, class Otherwise>
void on_scalar_units(Work work, Otherwise otherwise) {
  has_avx2() ? on_avx2(work) : otherwise();
}
#else
template <class Work>
void on_baseline(Work work) {
  work();
}
template <class Work>
void on_this_cpu(Work work) {
  work();
}
template <class Work, class Otherwise>
void on_scalar_units(Work work, Otherwise /*otherwise*/) {
  work();
}
#endif

}  // namespace warpmod::batch
