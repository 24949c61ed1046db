// The search behind ntt_primes, which the C ABI shares.
#pragma once

#include <warpmod/modular/is_prime.hpp>

namespace warpmod::detail {

inline bool is_transform_size(uint64_t points) noexcept {
  return points >= 2 && points <= 1U << 27 && (points & (points - 1)) == 0;
}

/// Calls `found(p)` for the `count` largest primes below 2^bits that are 1 modulo 2 * points, from
/// the largest down. With WARPMOD_TOO_FEW_PRIMES it may have found some.
template <class Found>
warpmod_status search_primes(uint64_t bits, uint64_t points, uint64_t count, Found found) {
  if (bits > 64) return WARPMOD_VALUE_TOO_WIDE;
  if (!is_transform_size(points)) return WARPMOD_BAD_POINTS;
  // The candidates are multiple * 2 * points + 1.
  const uint64_t largest = bits == 0 ? 0 : ~uint64_t{0} >> (64 - bits);
  for (uint64_t multiple = largest / (2 * points); count > 0; --multiple) {
    if (multiple < count) return WARPMOD_TOO_FEW_PRIMES;
    const uint64_t candidate = multiple * 2 * points + 1;
    if (!is_prime(candidate)) continue;
    found(candidate);
    --count;
  }
  return WARPMOD_OK;
}

}  // namespace warpmod::detail
