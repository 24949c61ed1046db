// Loads and stores of global words that are used once, so that caches evict them first. These are
// nvcc's __ldcs and __stcs, which clang lacks.
#pragma once

#include <warpmod/detail/config.hpp>

namespace warpmod::detail {

/// The kernel must not write to `address`.
__device__ __forceinline__ uint32_t load_streaming(const uint32_t* address) {
  uint32_t word;
  asm volatile("ld.global.cs.u32 %0, [%1];" : "=r"(word) : "l"(address));
  return word;
}
__device__ __forceinline__ uint64_t load_streaming(const uint64_t* address) {
  uint64_t word;
  asm volatile("ld.global.cs.u64 %0, [%1];" : "=l"(word) : "l"(address));
  return word;
}

// NOLINTBEGIN(readability-non-const-parameter): the assembly writes through it.
__device__ __forceinline__ void store_streaming(uint32_t* address, uint32_t word) {
  asm volatile("st.global.cs.u32 [%0], %1;" : : "l"(address), "r"(word) : "memory");
}
__device__ __forceinline__ void store_streaming(uint64_t* address, uint64_t word) {
  asm volatile("st.global.cs.u64 [%0], %1;" : : "l"(address), "l"(word) : "memory");
}
// NOLINTEND(readability-non-const-parameter)

}  // namespace warpmod::detail
