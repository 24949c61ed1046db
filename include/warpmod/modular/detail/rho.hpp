// Pollard's rho method, in the form of Brent, "An improved Monte Carlo factorization algorithm"
// (1980).
#pragma once

#include <warpmod/modular/gcd.hpp>
#include <warpmod/modular/montgomery_ring.hpp>

namespace warpmod::detail {

/// A divisor above 1 of the ring's modulus n, or n itself if this `constant` fails.
///
/// The walk x -> x^2 + constant repeats modulo a prime p after about sqrt(p) steps, and then p
/// divides the difference of two of its values. One gcd serves the product of `batch` differences.
template <class Ring>
WARPMOD_HD constexpr uint64_t rho_divisor(const Ring& ring, uint64_t constant,
                                          uint64_t batch) noexcept {
  const auto increment = ring.from(constant);
  auto product = ring.from(1U);
  element_t<Ring> x{};
  for (uint64_t lap = 1;; lap *= 2) {
    const auto start = x;
    for (uint64_t step = 1; step <= lap; ++step) {
      x = ring.add(ring.mul(x, x), increment);
      product = ring.mul(product, ring.sub(x, start));
      if ((step & (batch - 1)) != 0 && step != lap) continue;
      // Montgomery's form multiplies by a unit, which does not change the gcd.
      const uint64_t divisor = warpmod::gcd(product.raw(), ring.modulus());
      if (divisor != 1) return divisor;
    }
  }
}

/// A divisor in (1, n) of an odd composite n.
///
/// The search ends: a walk's first difference is its constant, so a prime factor of n succeeds.
WARPMOD_HD constexpr uint64_t proper_divisor(uint64_t n) noexcept {
  const montgomery_ring<uint64_t> ring(n);
  // Short walks need short batches, or all of the primes would fall into the same one.
  const uint64_t batch = n >> 40 == 0 ? 8 : 128;
  for (uint64_t constant = 1;; ++constant) {
    const uint64_t divisor = rho_divisor(ring, constant, batch);
    if (divisor != n) return divisor;
  }
}

}  // namespace warpmod::detail
