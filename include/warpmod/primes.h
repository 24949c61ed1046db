/* The C ABI for primes, factors and roots. See warpmod.h for what all functions promise. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <warpmod/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The greatest common divisor, which is 0 for 0 and 0. */
uint64_t warpmod_gcd(uint64_t a, uint64_t b);

/* The first `size` entries of each array, in ascending order of prime. */
typedef struct warpmod_factorization {
  uint64_t primes[15];
  uint32_t exponents[15];
  uint32_t size;
} warpmod_factorization;

/* 0 and 1 have no primes. */
warpmod_status warpmod_factor(uint64_t n, warpmod_factorization* factors);

/* Roots modulo p. Each refuses a p that is not prime, and an order that does not divide p - 1. */

/* The smaller square root of any `a`, or 0 if there is none. */
warpmod_status warpmod_prime_sqrt(uint64_t p, uint64_t a, uint64_t* root, int* exists);
/* The least one, g. */
warpmod_status warpmod_primitive_root(uint64_t p, uint64_t* root);
/* g^((p - 1) / order). */
warpmod_status warpmod_root_of_unity(uint64_t p, uint64_t order, uint64_t* root);
/* The least element of exactly this order. */
warpmod_status warpmod_least_root_of_unity(uint64_t p, uint64_t order, uint64_t* root);

/* Writes the `count` largest primes below 2^bits that are 1 modulo 2 * points, from the largest
 * down. `points` is a power of two from 2 to 2^27. A refusal may have written some. */
warpmod_status warpmod_ntt_primes(uint32_t bits, uint64_t points, uint64_t* primes, size_t count);

#ifdef __cplusplus
}
#endif
