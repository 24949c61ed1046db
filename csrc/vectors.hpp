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

/// Tests lower this, to run the narrower vectors of other CPUs. See warpmod_set_test_options.
inline thread_local int most_vector_bits = 512;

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

inline bool has_avx2() {
  return most_vector_bits >= 256 && __builtin_cpu_supports("avx2") &&
         __builtin_cpu_supports("bmi2");
}
inline bool has_avx512() {
  return most_vector_bits >= 512 && __builtin_cpu_supports("avx512vl") &&
         __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
}

/// Runs `work`, compiled for the widest vectors that this CPU has. One with no AVX2 calls
/// `otherwise`, since few are left, and each copy of a loop slows the build.
template <class Work, class Otherwise>
void on_vectors(Work work, Otherwise otherwise) {
  has_avx512() ? on_avx512(work) : has_avx2() ? on_avx2(work) : otherwise();
}

/// The same for work that no vector helps, but BMI2's multiplies and shifts do.
template <class Work, class Otherwise>
void on_scalar_units(Work work, Otherwise otherwise) {
  has_avx2() ? on_avx2(work) : otherwise();
}
#else
template <class Work>
void on_baseline(Work work) {
  work();
}
template <class Work, class Otherwise>
void on_vectors(Work work, Otherwise /*otherwise*/) {
  work();
}
template <class Work, class Otherwise>
void on_scalar_units(Work work, Otherwise /*otherwise*/) {
  work();
}
#endif

template <class Work>
void on_this_cpu(Work work) {
  on_vectors(work, work);
}

}  // namespace warpmod::batch
