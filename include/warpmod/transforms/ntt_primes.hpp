#pragma once

#include <string>
#include <vector>

#include <warpmod/setup_error.hpp>
#include <warpmod/transforms/detail/ntt/prime_search.hpp>

namespace warpmod {

/// The `count` largest primes below 2^bits that are 1 modulo 2 * points, from the largest down.
/// Each has the roots for a cyclic or a negacyclic transform of `points` points.
///
/// Throws setup_error unless bits <= 64, `points` is a power of two from 2 to 2^27, and there are
/// that many such primes.
template <class Bits, class Points, class Count>
[[nodiscard]] std::vector<uint64_t> ntt_primes(Bits bits, Points points, Count count) {
  using detail::wrapping_cast;  // A negative value becomes too large, and is refused.
  using std::to_string;
  std::vector<uint64_t> primes;
  const auto keep = [&](uint64_t p) { primes.push_back(p); };
  switch (detail::search_primes(wrapping_cast<uint64_t>(bits), wrapping_cast<uint64_t>(points),
                                wrapping_cast<uint64_t>(count), keep)) {
    case WARPMOD_OK: return primes;
    case WARPMOD_VALUE_TOO_WIDE:
      throw setup_error("a prime has up to 64 bits, not " + to_string(+bits));
    case WARPMOD_BAD_POINTS:
      throw setup_error("a transform's size must be a power of two from 2 to 2^27, not " +
                        to_string(+points));
    default:
      throw setup_error("there are not " + to_string(+count) + " primes below 2^" +
                        to_string(+bits) + " that are 1 modulo 2 * " + to_string(+points));
  }
}

}  // namespace warpmod
