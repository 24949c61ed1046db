/* The C ABI: the arithmetic of the C++ headers, over arrays on the host.
 *
 * Each family has an `init` that fills a state and an `apply` that runs one operation over a batch.
 * A state is also a valid kernel argument of the matching C++ type. No function allocates, stops the
 * program or keeps a pointer, and all are safe to call from many threads. */
#pragma once

#include <stddef.h>

#include <warpmod/batch.h>
#include <warpmod/state.h>
#include <warpmod/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A static line of text that names the cause. */
const char* warpmod_status_message(warpmod_status status);

/* Division. `type` is the divisor's, and `d` its value converted to unsigned. The batch's type is
 * the same, or the 64-bit type of the same sign, or WARPMOD_INDEX52 for an unsigned divisor. */
warpmod_status warpmod_divisor32_init(warpmod_divisor32* state, warpmod_type type, uint32_t d);
warpmod_status warpmod_divisor64_init(warpmod_divisor64* state, warpmod_type type, uint64_t d);
warpmod_status warpmod_divisor32_apply(const warpmod_divisor32* state, warpmod_division_op op,
                                       const warpmod_batch* batch);
warpmod_status warpmod_divisor64_apply(const warpmod_divisor64* state, warpmod_division_op op,
                                       const warpmod_batch* batch);

/* Where the parts of a strided layout are. Stored one after another they are a
 * strided_layout<index, up_to(capacity), offset, operands>. */
typedef struct warpmod_layout {
  warpmod_shape* shape;
  void* axes;              /* `capacity` divisor states as wide as `index` */
  warpmod_weight* weights; /* `operands * capacity` of them */
  uint32_t capacity;       /* 1 to 32 */
  uint32_t operands;
  warpmod_type index; /* 32 or 64 bits */
  warpmod_type offset;
} warpmod_layout;

/* `strides` has `rank` values for each operand in turn. */
warpmod_status warpmod_layout_init(const warpmod_layout* layout, const uint64_t* extents,
                                   const int64_t* strides, size_t rank, int last_fastest);
/* Linear indices to offsets in the operand `batch->parameter`. Rejects indices past the shape. */
warpmod_status warpmod_layout_apply(const warpmod_layout* layout, const warpmod_batch* batch);
/* Writes the `rank` coordinates of a linear index. */
warpmod_status warpmod_layout_coordinates(const warpmod_layout* layout, uint64_t linear,
                                          uint64_t* coordinates);

#ifdef __cplusplus
}
#endif
