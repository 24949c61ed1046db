/* The C ABI for number-theoretic transforms. See warpmod.h for what all functions promise, and
 * transforms/ntt.hpp for what a plan computes. */
#pragma once

#include <stddef.h>

#include <warpmod/batch.h>
#include <warpmod/ntt_state.h>
#include <warpmod/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Describes a plan for `primes` primes, in words of `type`: WARPMOD_U32 or WARPMOD_U64. `bytes`
 * gets the size of its tables. */
warpmod_status warpmod_ntt_plan(warpmod_ntt* plan, warpmod_type type, uint64_t points,
                                size_t primes, int is_negacyclic, uint64_t* bytes);
/* Builds the tables in memory of yours, which is aligned to 16. `roots` may be null, for the usual
 * ones. If a prime or its root is refused, `refused` gets its position, unless that is null. */
warpmod_status warpmod_ntt_build(warpmod_ntt* plan, void* tables, const uint64_t* primes,
                                 const uint64_t* roots, size_t* refused);
warpmod_status warpmod_ntt_root(const warpmod_ntt* plan, size_t prime, uint64_t* root);

/* These change a built plan, or a copy of one: to natural order, or to some of its primes. */
warpmod_status warpmod_ntt_use_natural_order(warpmod_ntt* plan);
warpmod_status warpmod_ntt_use_primes(warpmod_ntt* plan, size_t first, size_t count);

/* Arrays are [polynomial][prime][point]. Each has `words` words, which must be whole polynomials.
 * An output is its input, or apart from it. */
warpmod_status warpmod_ntt_forward(const warpmod_ntt* plan, const void* input, void* output,
                                   uint64_t words);
warpmod_status warpmod_ntt_inverse(const warpmod_ntt* plan, const void* input, void* output,
                                   uint64_t words);
/* Multiplies `a` by `b`, and leaves `b` transformed. If `b` is `a`, it squares that. */
warpmod_status warpmod_ntt_multiply(const warpmod_ntt* plan, void* a, void* b, uint64_t words);
/* As `multiply`, for a `b` that has been through `forward`. */
warpmod_status warpmod_ntt_multiply_transformed(const warpmod_ntt* plan, void* a, const void* b,
                                                uint64_t words);

#ifdef __cplusplus
}
#endif
