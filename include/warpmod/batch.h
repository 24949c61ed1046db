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
  WARPMOD_U128,    /* two uint64_t, low first */
  WARPMOD_I128,
  WARPMOD_INDEX23, /* a uint32_t below 2^23 */
  WARPMOD_TYPES
} warpmod_type;

/* No result depends on this. In warpmod's own test builds, the last two run a model of a GPU. */
typedef enum warpmod_method WARPMOD_ENUM_BASE {
  WARPMOD_AUTOMATIC,
  WARPMOD_INTEGER, /* what a GPU with slow FP64 runs */
  WARPMOD_FP64     /* what a GPU with fast FP64 runs */
} warpmod_method;

/* One value in place of an input's array, such as one base for many exponents. */
typedef struct warpmod_scalar {
  warpmod_u64 low;  /* the value, converted to unsigned; for a double, its bits */
  warpmod_u64 high; /* bits 64 to 127 of a 128-bit value */
  warpmod_u8 is_set;
} warpmod_scalar;

/* `count` elements in each array that the operation uses. An output may start where an input
 * does, if there is room for both. Any other overlap is refused. Zero the fields that you do not
 * set. */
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
  warpmod_u64 parameter_high; /* bits 64 to 127 of the exponent of WARPMOD_POW_BY */
  /* Where scalars[k] is set, inputs[k] is not read. For element-wise operations only. */
  warpmod_scalar scalars[3];
  /* If not 0, the arrays are whole rows of this length, and the state that is passed is the first
   * of an array with one for each row. For element-wise operations by a divisor, a modulus or a
   * fold. The first state must be valid even if there are no elements. */
  warpmod_u64 row_length;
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
  WARPMOD_DIV_MOD_FLOOR,  /* two outputs */
  WARPMOD_DIV_ROUND_TIES_TO_EVEN,
  WARPMOD_DIV_ROUND_TIES_AWAY,
  WARPMOD_REM_EUCLID_U32, /* one uint32_t, for a 32-bit divisor and wider dividends */
  /* a * b / d, from two inputs of the divisor's type, which has 32 or 64 bits. A quotient that does
   * not fit is rejected if the batch asks, and otherwise wraps. */
  WARPMOD_MUL_DIV,
  WARPMOD_DIVISION_OPS
} warpmod_division_op;

/* Operations with no set-up, on 32 and 64-bit types. Division takes 128-bit ones too. */
typedef enum warpmod_plain_op WARPMOD_ENUM_BASE {
  /* Two inputs: dividends and divisors. A zero divisor is rejected if the batch asks, and otherwise
   * gives a quotient of all ones and the dividend as remainder. */
  WARPMOD_NEWTON_DIV,
  WARPMOD_NEWTON_REM,
  WARPMOD_NEWTON_DIV_REM, /* two outputs */
  WARPMOD_IS_PRIME,       /* one input, to one bool */
  WARPMOD_PLAIN_OPS
} warpmod_plain_op;

/* How a ring stores its elements. */
typedef enum warpmod_form WARPMOD_ENUM_BASE {
  WARPMOD_FORM_ANY,        /* fast_modulus: any words */
  WARPMOD_FORM_MONTGOMERY, /* montgomery_ring */
  WARPMOD_FORM_FP64,       /* fp64_ring: with 64-bit words, doubles */
  WARPMOD_FORM_SHOUP,      /* shoup_ring, with a slack of 2 */
  WARPMOD_FORM_FOLD,       /* dynamic_fold: any words */
  WARPMOD_FORMS
} warpmod_form;

/* Inputs and the one output are words in the ring's form, unless stated. */
typedef enum warpmod_modular_op WARPMOD_ENUM_BASE {
  WARPMOD_REDUCE, /* from plain integers of one or two words, signed or not */
  WARPMOD_VALUE,  /* to plain words in [0, m) */
  WARPMOD_ADD,
  WARPMOD_SUB,
  WARPMOD_NEG,
  WARPMOD_MUL,
  WARPMOD_MUL_ADD,
  WARPMOD_MUL_BY, /* by the plain integer `parameter` */
  WARPMOD_POW_BY, /* to the power `parameter` + 2^64 * `parameter_high` */
  /* Bases, then exponents: both words, or both WARPMOD_U128. WARPMOD_FORM_ANY only. */
  WARPMOD_POW,
  WARPMOD_INVERSE, /* 0 where there is none; WARPMOD_FORM_ANY only */
  WARPMOD_MODULAR_OPS
} warpmod_modular_op;

/* `count` long numbers, least significant limb first, and where their remainders go. */
typedef struct warpmod_numbers {
  const void* limbs;
  /* If null, every number has `length` limbs, and limb k of number i is at
   * i * number_step + k * limb_step. Otherwise number i runs from offsets[i] to offsets[i + 1],
   * among `length` limbs in all. */
  const warpmod_u64* offsets;
  warpmod_u64 count;
  warpmod_u64 length;
  warpmod_u64 number_step;
  warpmod_u64 limb_step;
  void* remainders;
  /* Needed with offsets. A number whose offsets decrease or overrun is skipped, and lowers this to
   * its index. Start it at UINT64_MAX. */
  warpmod_u64* first_rejected;
  warpmod_type limb; /* WARPMOD_U32 or WARPMOD_U64 */
  warpmod_method method;
} warpmod_numbers;

/* What a generator puts in a buffer. */
typedef enum warpmod_draw WARPMOD_ENUM_BASE {
  WARPMOD_DRAW_INTEGER,       /* uint32_t: L'Ecuyer's own, from 1 to 4294967087 */
  WARPMOD_DRAW_U32,           /* uint32_t: as curand() */
  WARPMOD_DRAW_FLOAT,         /* in (0, 1], as curand_uniform() */
  WARPMOD_DRAW_DOUBLE,        /* in (0, 1], as curand_uniform_double() */
  WARPMOD_DRAW_OPEN_FLOAT,    /* in (0, 1) */
  WARPMOD_DRAW_OPEN_DOUBLE,   /* in (0, 1) */
  WARPMOD_DRAW_NORMAL_FLOAT,  /* as curand_normal() */
  WARPMOD_DRAW_NORMAL_DOUBLE, /* as curand_normal_double() */
  WARPMOD_DRAWS
} warpmod_draw;
