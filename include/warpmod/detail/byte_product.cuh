// A warp's product of byte matrices, on the tensor cores: sums[16 x 8] += a[16 x 32] * b[32 x 8].
//
// With g = lane / 4 and t = lane % 4, a word holds the four bytes from k = 4t or from k = 16 + 4t.
//     a: rows g and g + 8 for the first k, then the same rows for the second
//     b: column g, for each k
//     sums: row g at columns 2t and 2t + 1, then row g + 8 at the same
//
// The asm is volatile, or a compiler could move it into a branch that only some lanes take.
#pragma once

#include <warpmod/array.hpp>

namespace warpmod::detail {

/// A lane's sum at row g + 8 * lower and column 2t + right, where each of the two is 0 or 1.
__device__ __forceinline__ uint32_t sum_at(const array<uint32_t, 4>& sums, int lower, int right) {
  return sums[2 * lower + right];
}

/// In the quarters that sm_75 has.
__device__ __forceinline__ void add_byte_product_by_quarters(array<uint32_t, 4>& sums,
                                                             array<uint32_t, 4> a,
                                                             array<uint32_t, 2> b) {
  WARPMOD_UNROLL
  for (int i = 0; i < 4; ++i) {
    asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.u8.u8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
                 : "+r"(sums[i % 2 * 2]), "+r"(sums[i % 2 * 2 + 1])
                 : "r"(a[i]), "r"(b[i / 2]));
  }
}

__device__ __forceinline__ void add_byte_product(array<uint32_t, 4>& sums, array<uint32_t, 4> a,
                                                 array<uint32_t, 2> b) {
#if __CUDA_ARCH__ >= 800
  asm volatile(
      "mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, "
      "{%8, %9}, {%0, %1, %2, %3};"
      : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
#else
  add_byte_product_by_quarters(sums, a, b);
#endif
}

}  // namespace warpmod::detail
