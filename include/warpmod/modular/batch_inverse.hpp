// Many inverses at once, for three products each and one inversion in all.
//
// Each function takes any ring. With a fast_modulus the elements are any words, reduced or not. An
// element that has no inverse gives 0, and the others are still right. Zeros cost nothing extra.
// Any other such element, which only a composite modulus has, has its neighbours inverted singly.
#pragma once

#include <warpmod/detail/overlap.hpp>
#include <warpmod/modular/detail/inversion.hpp>

namespace warpmod {

/// Replaces each element of a small array, such as one in a thread's registers, by its inverse.
///
///     uint32_t x[] = {3, 0, 7, 4};
///     batch_inverse(fast_modulus<uint32_t>(10), x);  // 7, 0, 3, 0
template <class Ring, int N, class Method = automatic_t>
WARPMOD_HD constexpr void batch_inverse(const Ring& ring, element_t<Ring> (&x)[N],
                                        Method method = {}) noexcept {
  detail::invert_in<detail::in_registers<detail::by_thread>>(ring, method, x);
}

/// Writes the inverses of `count` elements. `inverses` may be `x`. Any other overlap stops the
/// program.
template <class Ring, class Count, class Method = automatic_t>
WARPMOD_HD void batch_inverse(const Ring& ring, const element_t<Ring>* x, Count count,
                              element_t<Ring>* inverses, Method method = {}) noexcept {
  const uint64_t length = detail::checked_count(count);
  detail::require_same_or_apart(x, inverses, length);
  detail::invert_in<detail::in_memory>(ring, method, x, length, inverses);
}

#ifdef __CUDACC__
/// Replaces each element of every thread's array by its inverse. One warp does the inversions for
/// the whole block, so this is faster than batch_inverse.
///
/// The block has exactly `Threads` threads, and all must call this with the same ring, as they
/// would `__syncthreads`. A thread with too few elements fills its array with zeros. Arrays of
/// about 64 bytes do best. Each thread takes two to four elements of shared memory, and twice
/// that with a fast_modulus.
template <int Threads, class Ring, int N, class Method = automatic_t>
__device__ WARPMOD_INLINE void block_inverse(const Ring& ring, element_t<Ring> (&x)[N],
                                             Method method = {}) noexcept {
  static_assert(Threads >= 1 && Threads <= 1024, "warpmod: a block has from 1 to 1024 threads");
  detail::require(blockDim.x * blockDim.y * blockDim.z == Threads,
                  WARPMOD_CAUSE("block_inverse was given another size than its block has"));
  detail::invert_in<detail::in_registers<detail::by_block<Threads>>>(ring, method, x);
}
#endif

}  // namespace warpmod
