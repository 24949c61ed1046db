// Loads and stores that tell a GPU's caches what is coming, and counters that order its blocks.
#pragma once

#include <warpmod/detail/config.hpp>
#include <warpmod/detail/width.hpp>

namespace warpmod::detail {

/// What becomes of a word in global memory.
enum class traffic {
  once,           ///< Nothing else in this launch wants it.
  between_blocks  ///< One block writes it and another reads it, so it belongs in L2 alone.
};

// These are nvcc's __ldcs, __ldcg, __stcs and __stcg, which clang lacks. Word has 32 or 64 bits.
// NOLINTBEGIN(bugprone-branch-clone): it does not read assembly.

template <traffic Kind, class Word>
WARPMOD_HD Word load(const Word* address) noexcept {
#ifdef __CUDA_ARCH__
  constexpr bool once = Kind == traffic::once;
  Word word;
  if constexpr (is_narrow<Word>) {
    if constexpr (once) asm volatile("ld.global.cs.u32 %0, [%1];" : "=r"(word) : "l"(address));
    if constexpr (!once) asm volatile("ld.global.cg.u32 %0, [%1];" : "=r"(word) : "l"(address));
  } else {
    if constexpr (once) asm volatile("ld.global.cs.u64 %0, [%1];" : "=l"(word) : "l"(address));
    if constexpr (!once) asm volatile("ld.global.cg.u64 %0, [%1];" : "=l"(word) : "l"(address));
  }
  return word;
#else
  return *address;
#endif
}

template <traffic Kind, class Word>
WARPMOD_HD void store(Word* address, Word word) noexcept {
#ifdef __CUDA_ARCH__
  constexpr bool once = Kind == traffic::once;
  if constexpr (is_narrow<Word>) {
    if constexpr (once)
      asm volatile("st.global.cs.u32 [%0], %1;" : : "l"(address), "r"(word) : "memory");
    if constexpr (!once)
      asm volatile("st.global.cg.u32 [%0], %1;" : : "l"(address), "r"(word) : "memory");
  } else {
    if constexpr (once)
      asm volatile("st.global.cs.u64 [%0], %1;" : : "l"(address), "l"(word) : "memory");
    if constexpr (!once)
      asm volatile("st.global.cg.u64 [%0], %1;" : : "l"(address), "l"(word) : "memory");
  }
#else
  *address = word;
#endif
}
// NOLINTEND(bugprone-branch-clone)

/// Sixteen aligned bytes that no running kernel writes, in one access.
template <class Pack>
WARPMOD_HD Pack load_constant(const Pack* address) noexcept {
  static_assert(sizeof(Pack) == 16);
#ifdef __CUDA_ARCH__
  return bit_copy<Pack>(__ldg(reinterpret_cast<const ulonglong2*>(address)));
#else
  return *address;
#endif
}

#ifdef __CUDACC__

/// From sm_90, a kernel can be started while the one before it ends, which hides about 2 us. This
/// waits for that one.
__device__ WARPMOD_INLINE void follow_earlier_work() noexcept {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" : : : "memory");
#endif
}

// NOLINTBEGIN(readability-non-const-parameter, misc-const-correctness): the assembly writes to
// them.

/// Adds 1 to a counter, or sets it to 0 if it is `last`. Whoever sees that with `acquire` also sees
/// what this block wrote before its last barrier.
__device__ WARPMOD_INLINE void announce(uint32_t* counter, uint32_t last) noexcept {
  asm volatile("red.release.gpu.global.inc.u32 [%0], %1;" : : "l"(counter), "r"(last) : "memory");
}

/// Reads a counter, and with it what was announced there.
__device__ WARPMOD_INLINE uint32_t acquire(const uint32_t* counter) noexcept {
  uint32_t seen;
  asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(seen) : "l"(counter) : "memory");
  return seen;
}

// NOLINTEND(readability-non-const-parameter, misc-const-correctness)

#endif

}  // namespace warpmod::detail
