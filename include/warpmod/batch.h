/* How the C ABI and the crate's kernels are told what to run, and on what. */
#pragma once

#include <warpmod/state.h>
#include <warpmod/status.h>

typedef enum warpmod_type WARPMOD_ENUM_BASE {
  WARPMOD_U8,
  WARPMOD_I8,
  WARPMOD_U16,
  WARPMOD_I16,
  WARPMOD_U32,
  WARPMOD_I32,
  WARPMOD_U64,
  WARPMOD_I64,
  WARPMOD_INDEX52, /* a uint64_t below 2^52 */
  WARPMOD_TYPES
} warpmod_type;

typedef enum warpmod_method WARPMOD_ENUM_BASE {
  WARPMOD_AUTOMATIC, /* the fastest on this CPU */
  WARPMOD_INTEGER,   /* what a GPU with slow FP64 runs */
  WARPMOD_FP64       /* what a GPU with fast FP64 runs, on a slow, exact model */
} warpmod_method;

/* `count` elements in each array that the operation uses. An output may be the same array as an
 * input, and must not otherwise overlap any. Zero the fields that you do not set. */
typedef struct warpmod_batch {
  const void* inputs[3];
  void* outputs[2];
  warpmod_u64 count;
  warpmod_u64 parameter; /* for operations that take one */
  /* If not null, an element that the operation rejects has its first input copied to the outputs,
   * and lowers this to its index. Start it at UINT64_MAX. */
  warpmod_u64* first_rejected;
  warpmod_type type; /* of the inputs */
  warpmod_method method;
} warpmod_batch;

/* One input. One output of the same type, unless stated. */
typedef enum warpmod_division_op WARPMOD_ENUM_BASE {
  WARPMOD_DIV,
  WARPMOD_REM,
  WARPMOD_DIV_REM, /* two outputs */
  WARPMOD_DIV_FLOOR,
  WARPMOD_MOD_FLOOR,
  WARPMOD_DIV_EUCLID,
  WARPMOD_REM_EUCLID,
  WARPMOD_DIV_CEIL,
  WARPMOD_IS_MULTIPLE_OF, /* one bool */
  WARPMOD_DIVISION_OPS
} warpmod_division_op;
