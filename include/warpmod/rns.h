/* The C ABI for residue number systems. See warpmod.h for what all functions promise.
 *
 * Residues are words of the table's type, as [polynomial][modulus][point]. Any word is taken as its
 * residue. A long number is `table->limbs` limbs, least significant first, and several are
 * [polynomial][point][limb]. An output that overlaps its input is refused. */
#pragma once

#include <stddef.h>

#include <warpmod/batch.h>
#include <warpmod/state.h>
#include <warpmod/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Whether the moduli are a basis: 1 to 1024 coprime values above 0 of `type`, which is WARPMOD_U32
 * or WARPMOD_U64. With WARPMOD_SHARED_FACTOR it writes two that share one to `sharing`. */
warpmod_status warpmod_rns_check(warpmod_type type, const uint64_t* moduli, size_t count,
                                 uint64_t* sharing);

/* A table lives in memory of yours, which is aligned to 8. Call with a null `data` to learn the
 * `bytes` that it needs, and again with that memory and its size in `bytes`. */
warpmod_status warpmod_rns_basis_init(warpmod_rns_table* table, warpmod_type type,
                                      const uint64_t* moduli, size_t count, void* data,
                                      uint64_t* bytes);
warpmod_status warpmod_rns_conversion_init(warpmod_rns_table* table, warpmod_type type,
                                           const uint64_t* from, size_t from_count,
                                           const uint64_t* to, size_t to_count, void* data,
                                           uint64_t* bytes);

/* These take a basis. `compose` gives numbers below the product of its moduli. `with_length` takes
 * numbers of `length` limbs each, such as another basis composes. */
warpmod_status warpmod_rns_decompose(const warpmod_rns_table* table, const uint64_t* limbs,
                                     void* residues, uint64_t points, uint64_t polynomials);
warpmod_status warpmod_rns_decompose_with_length(const warpmod_rns_table* table,
                                                 const uint64_t* limbs, uint64_t length,
                                                 void* residues, uint64_t points,
                                                 uint64_t polynomials);
warpmod_status warpmod_rns_compose(const warpmod_rns_table* table, const void* residues,
                                   uint64_t* limbs, uint64_t points, uint64_t polynomials);

/* Fast base conversion: y[j] is the sum of (x[i] / (Q / q[i]) mod q[i]) * (Q / q[i]), mod p[j]. */
warpmod_status warpmod_rns_convert(const warpmod_rns_table* table, const void* input, void* output,
                                   uint64_t points, uint64_t polynomials);

#ifdef __cplusplus
}
#endif
