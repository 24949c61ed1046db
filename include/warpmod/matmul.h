/* The C ABI for products of matrices. See warpmod.h for what all functions promise, and state.h for
 * the fields of a product. Set the others to 0.
 *
 * Words need not be reduced. A c that overlaps a factor is refused. */
#pragma once

#include <stdint.h>

#include <warpmod/state.h>
#include <warpmod/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The scratch memory that a product needs: at most 256 MiB, aligned to 8. */
warpmod_status warpmod_matmul_scratch(const warpmod_matrix_product* product, uint64_t* bytes);
warpmod_status warpmod_matmul(const warpmod_matrix_product* product, void* scratch, uint64_t bytes);

/* Prepares factor `side`, 0 or 1, in memory of yours, which is aligned to 8. Call with a null
 * `data` to learn the `bytes` that it needs, and again with that memory and its size in `bytes`.
 * The factor then describes the copy there, and serves any product with its shape and modulus. The
 * other factor and c are not looked at. */
warpmod_status warpmod_matmul_prepare(warpmod_matrix_product* product, uint32_t side, void* data,
                                      uint64_t* bytes);

#ifdef __cplusplus
}
#endif
