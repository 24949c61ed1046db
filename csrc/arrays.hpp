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

/// The state of an operation, or its array of one for each row.
struct states {
  const void* first;
  size_t state_bytes;
  /// Null if the operation takes no rows.
  bool (*are_valid)(const void* first, uint64_t count);
};

/// A loop that takes no scalars, and in which each output is apart from every input, or is one with
/// elements of its own size. Rows reach it only if they are too short for vectors.
using checked_loop = warpmod_status (*)(const void* state, const warpmod_batch& batch);

/// Refuses arrays that are null, misaligned or partly overlapping, and rows that are uneven or have
/// a bad state. Otherwise runs `loop`.
warpmod_status run_on_arrays(checked_loop loop, states given, const warpmod_batch& batch,
                             arrays inputs, arrays outputs);

}  // namespace warpmod::batch
