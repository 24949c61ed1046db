// Checking the arrays that a caller of the C ABI passes.
#pragma once

#include <stddef.h>

#include <warpmod/batch.h>
#include <warpmod/detail/overlap.hpp>

namespace warpmod::batch {

/// Whether `count` values of T can be at `address`. With none, any address will do.
template <class T>
bool can_hold(const void* address, uint64_t count) {
  return count == 0 ||
         (address != nullptr && reinterpret_cast<uintptr_t>(address) % alignof(T) == 0);
}

using detail::overlap;

/// The inputs of an operation, or its outputs.
struct arrays {
  int count;
  size_t element_bytes;
  bool (*can_hold)(const void* address, uint64_t count);
};

template <class T>
constexpr arrays arrays_of(int count) {
  return {count, sizeof(T), can_hold<T>};
}

/// A loop that takes no scalars, and in which each output is apart from every input, or is one with
/// elements of its own size.
using checked_loop = warpmod_status (*)(const void* state, const warpmod_batch& batch);

/// Refuses arrays that are null, misaligned or partly overlapping, and otherwise runs `loop`.
warpmod_status run_on_arrays(checked_loop loop, const void* state, const warpmod_batch& batch,
                             arrays inputs, arrays outputs);

}  // namespace warpmod::batch
