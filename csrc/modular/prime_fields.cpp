#include <warpmod/primes.h>
#include <warpmod/modular/prime_field.hpp>
#include <warpmod/transforms/detail/ntt/prime_search.hpp>

#include "arrays.hpp"
#include "crate.hpp"

using namespace warpmod;

namespace {

using field = prime_field<uint64_t>;

/// Stores `find(field)`, if p is a prime that has a root of this order.
template <class Find>
warpmod_status find_root(uint64_t p, uint64_t order, uint64_t* root, Find find) {
  if (root == nullptr) return WARPMOD_BAD_ARGUMENT;
  if (!field::accepts(p)) return WARPMOD_NOT_PRIME;
  const field modulo_p(detail::trusted(detail::make_modulus(p)));
  if (!modulo_p.has_root_of_unity(order)) return WARPMOD_NO_ROOT;
  *root = find(modulo_p);
  return WARPMOD_OK;
}

}  // namespace

uint64_t warpmod_gcd(uint64_t a, uint64_t b) { return gcd(a, b); }

uint64_t warpmod_inverse(uint64_t a, uint64_t m) {
  if (!detail::fits<uint32_t>(m)) return detail::invert(a, m, integer).value;
  return detail::invert(static_cast<uint32_t>(a), static_cast<uint32_t>(m), integer).value;
}

warpmod_status warpmod_factor(uint64_t n, warpmod_factorization* factors) {
  static_assert(sizeof factors->primes == factorization::most_primes * sizeof(uint64_t));
  if (factors == nullptr) return WARPMOD_BAD_ARGUMENT;
  *factors = {};
  for (const auto [prime, exponent] : factor(n)) {
    factors->primes[factors->size] = prime;
    factors->exponents[factors->size++] = static_cast<uint32_t>(exponent);
  }
  return WARPMOD_OK;
}

warpmod_status warpmod_prime_sqrt(uint64_t p, uint64_t a, uint64_t* root, int* exists) {
  if (exists == nullptr) return WARPMOD_BAD_ARGUMENT;
  return find_root(p, 1, root, [&](const field& f) {
    const sqrt_result<uint64_t> found = f.sqrt(a);
    *exists = found.exists;
    return found.root;
  });
}

warpmod_status warpmod_primitive_root(uint64_t p, uint64_t* root) {
  return find_root(p, 1, root, [](const field& f) { return f.primitive_root(); });
}

warpmod_status warpmod_root_of_unity(uint64_t p, uint64_t order, uint64_t* root) {
  return find_root(p, order, root, [&](const field& f) { return f.root_of_unity(order); });
}

warpmod_status warpmod_least_root_of_unity(uint64_t p, uint64_t order, uint64_t* root) {
  return find_root(p, order, root, [&](const field& f) { return f.least_root_of_unity(order); });
}

warpmod_status warpmod_ntt_primes(uint32_t bits, uint64_t points, uint64_t* primes, size_t count) {
  if (!batch::can_hold<uint64_t>(primes, count)) return WARPMOD_BAD_ARGUMENT;
  return detail::search_primes(bits, points, count, [&](uint64_t p) { *primes++ = p; });
}
