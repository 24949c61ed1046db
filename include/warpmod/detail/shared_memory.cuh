// Filling shared memory in the background, and reading it for the tensor cores.
#pragma once

#include <warpmod/array.hpp>

namespace warpmod::detail {

__device__ __forceinline__ uint32_t shared_address(const void* shared) {
  return static_cast<uint32_t>(__cvta_generic_to_shared(shared));
}

/// Copies 16 aligned bytes from global memory. Before sm_80 it does so at once.
__device__ __forceinline__ void start_copy(void* shared, const void* global) {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;"
               :
               : "r"(shared_address(shared)), "l"(__cvta_generic_to_global(global))
               : "memory");
#else
  *static_cast<uint4*>(shared) = *static_cast<const uint4*>(global);
#endif
}

/// Makes one batch of this thread's copies since the last, even if there are none.
__device__ __forceinline__ void end_batch_of_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.commit_group;" : : : "memory");
#endif
}

/// Waits for the block, and for all but its latest Pending batches.
template <int Pending>
__device__ __forceinline__ void wait_for_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_group %0;" : : "n"(Pending) : "memory");
#endif
  __syncthreads();
}

/// Each lane of a warp names 16 aligned bytes. Word i of lane 4g + t is word t of the bytes that
/// lane 8i + g named, which is how add_byte_product wants its operands.
__device__ __forceinline__ array<uint32_t, 4> load_byte_operands(const void* shared) {
  array<uint32_t, 4> words;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
               : "r"(shared_address(shared))
               : "memory");
  return words;
}

}  // namespace warpmod::detail
