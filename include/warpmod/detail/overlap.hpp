// Whether a caller's arrays share memory.
#pragma once

#include <warpmod/detail/require.hpp>

namespace warpmod::detail {

WARPMOD_HD uint64_t address_of(const void* array) noexcept {
  return reinterpret_cast<uint64_t>(array);
}

WARPMOD_HD bool overlap(const void* a, uint64_t a_bytes, const void* b, uint64_t b_bytes) noexcept {
  const uint64_t x = address_of(a);
  const uint64_t y = address_of(b);
  return a_bytes != 0 && b_bytes != 0 && (x < y ? y - x < a_bytes : x - y < b_bytes);
}

/// Whether two arrays of this many bytes overlap without being the same.
WARPMOD_HD bool overlap_in_part(const void* a, const void* b, uint64_t bytes) noexcept {
  return a != b && overlap(a, bytes, b, bytes);
}

/// Whether an operand with `[]` is a pointer or a built-in array.
template <class Operand>
inline constexpr bool is_contiguous = false;
template <class T>
inline constexpr bool is_contiguous<T*> = true;
template <class T, decltype(sizeof 0) N>
inline constexpr bool is_contiguous<T[N]> = true;

/// Stops if `output` overlaps `input` without being it. A constant expression cannot tell.
template <class T>
WARPMOD_HD constexpr void require_same_or_apart(const T* input, const T* output,
                                                uint64_t count) noexcept {
  if (WARPMOD_AT_RUN_TIME)
    require(!overlap_in_part(input, output, count * sizeof(T)),
            WARPMOD_CAUSE("two arrays overlap, but are not the same"));
}

}  // namespace warpmod::detail
