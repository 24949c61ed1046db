// Whether a caller's arrays share memory.
#pragma once

#include <cstdint>

namespace warpmod::detail {

inline bool overlap(const void* a, uint64_t a_bytes, const void* b, uint64_t b_bytes) noexcept {
  const auto x = reinterpret_cast<uintptr_t>(a);
  const auto y = reinterpret_cast<uintptr_t>(b);
  return a_bytes != 0 && b_bytes != 0 && (x < y ? y - x < a_bytes : x - y < b_bytes);
}

/// Whether two arrays of this many bytes overlap without being the same.
inline bool overlap_in_part(const void* a, const void* b, uint64_t bytes) noexcept {
  return a != b && overlap(a, bytes, b, bytes);
}

}  // namespace warpmod::detail
