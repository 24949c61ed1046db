// Transforms in AVX-512, for the CPUs that have it.
#include "transforms/shortcuts.hpp"

#ifdef WARPMOD_X86_VECTORS

// GCC 12 warns of its own intrinsics' undefined operands.
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <immintrin.h>

// All that other files share comes first. The linker could keep a copy of it that had these
// instructions, for every caller.
#include <warpmod/array.hpp>
#include <warpmod/transforms/detail/ntt/schedule.hpp>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512f,avx512dq,avx512ifma"))), \
                             apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx512f,avx512dq,avx512ifma")
#endif

#include "transforms/avx512_transform.hpp"

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

namespace warpmod::batch {
namespace {

bool suits(detail::table_layout layout) { return layout.shape.levels >= 9 && has_avx512(); }

}  // namespace

bool vector_shortcuts::does(warpmod_ntt_work step, table<30> of, const uint32_t* from,
                            uint32_t* to) {
  return suits(of.layout) && vector_transform<30, 32>::does(step, of, from, to);
}

bool vector_shortcuts::does(warpmod_ntt_work step, table<31> of, const uint32_t* from,
                            uint32_t* to) {
  return suits(of.layout) && vector_transform<31, 32>::does(step, of, from, to);
}

bool vector_shortcuts::does(warpmod_ntt_work step, table<62> of, const uint64_t* from,
                            uint64_t* to) {
  if (!suits(of.layout)) return false;
  // Compilers use IFMA only where it is written.
  if (of.butterflies().modulus() >> 50 == 0 && __builtin_cpu_supports("avx512ifma")) {
    return vector_transform<62, 52>::does(step, of, from, to);
  }
  return vector_transform<62, 64>::does(step, of, from, to);
}

}  // namespace warpmod::batch
#endif
