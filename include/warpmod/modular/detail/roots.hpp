// Searches for roots of unity modulo a prime. An `order` divides p - 1.
#pragma once

#include <warpmod/modular/factor.hpp>
#include <warpmod/modular/fast_modulus.hpp>

namespace warpmod::detail {

/// One copy of `pow` for all of the searches.
template <class Word>
WARPMOD_HD_CALLED constexpr Word power_in(const fast_modulus<Word>& field, Word x,
                                          uint64_t exponent) noexcept {
  return field.pow(x, exponent);
}

/// Whether x has exactly this order, whose primes are given.
template <class Word>
WARPMOD_HD constexpr bool has_order(const fast_modulus<Word>& field, Word x, Word order,
                                    const factorization& primes) noexcept {
  // NOLINTNEXTLINE(readability-use-anyofallof): device code has no <algorithm>.
  for (const prime_power power : primes) {
    if (power_in(field, x, order / power.prime) == 1) return false;
  }
  return power_in(field, x, order) == 1;
}

/// The first of 1^exponent, 2^exponent, ... that has this order.
template <class Word>
WARPMOD_HD_CALLED constexpr Word first_power_of_order(const fast_modulus<Word>& field,
                                                      Word exponent, Word order) noexcept {
  const factorization primes(order);
  for (Word base = 1;; ++base) {
    const Word x = exponent == 1 ? base : power_in(field, base, exponent);
    if (has_order(field, x, order, primes)) return x;
  }
}

/// The least element of this order, given one of them, for an odd p.
///
/// 1. They are the powers root^k with k coprime to the order. So an even order needs only odd k.
/// 2. If 4 divides the order, -x has the same order as x. Then half of the k are enough.
/// 3. A power is seldom the least so far, and only then is its k tested.
template <class Word>
WARPMOD_HD constexpr Word least_of_same_order(const fast_modulus<Word>& field, Word root,
                                              Word order) noexcept {
  const montgomery_ring<Word> ring(trusted(field.state()));
  const uint64_t stride = order % 2 == 0 ? 2 : 1;
  const bool has_negatives = order % 4 == 0;
  const uint64_t end = has_negatives ? order / 2 : order;

  // Several chains of products hide each other's latency. A plain word times an element in
  // Montgomery's form is a plain word again.
  constexpr int chains = 4;
  const auto step = ring.from(power_in(field, root, chains * stride));
  Word powers[chains]{};
  for (int i = 0; i < chains; ++i)
    powers[i] = power_in(field, root, 1 + static_cast<uint32_t>(i) * stride);

  Word least = root;
  for (uint64_t k = 1; k < end; k += chains * stride) {
    for (int i = 0; i < chains; ++i) {
      const Word x = has_negatives ? lesser(powers[i], field.modulus() - powers[i]) : powers[i];
      if (x < least && warpmod::gcd(k + static_cast<uint32_t>(i) * stride, order) == 1) least = x;
      powers[i] = ring.mul(ring.assume_reduced(powers[i]), step).raw();
    }
  }
  return least;
}

}  // namespace warpmod::detail
