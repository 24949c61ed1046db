// Work that the threads of a block share. On the host, one thread is the block.
#pragma once

#include <warpmod/detail/config.hpp>

namespace warpmod::detail {

WARPMOD_HD uint32_t lane() noexcept {
#ifdef __CUDA_ARCH__
  uint32_t id;
  asm("mov.u32 %0, %%laneid;" : "=r"(id));
  return id;
#else
  return 0;
#endif
}

/// Calls visit(i) once for each i < count, and waits for the block.
template <class Visit>
WARPMOD_HD void for_each_in_block(uint64_t count, Visit visit) noexcept {
#ifdef __CUDA_ARCH__
  const uint32_t first = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  for (uint32_t i = first; i < count; i += blockDim.x * blockDim.y * blockDim.z) visit(i);
  __syncthreads();
#else
  for (uint32_t i = 0; i < count; ++i) visit(i);
#endif
}

}  // namespace warpmod::detail
