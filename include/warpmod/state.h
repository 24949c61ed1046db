/* The plain structs behind every precomputed value, shared by C, C++ and Rust. Their fields are
 * private and may change between releases. A field marked "f64" holds the bits of a double. */
#pragma once

#ifdef __CUDACC_RTC__ /* NVRTC has no standard headers. */
typedef unsigned char warpmod_u8;
typedef signed char warpmod_i8;
typedef unsigned short warpmod_u16;
typedef unsigned warpmod_u32;
typedef unsigned long long warpmod_u64;
#else
#include <stdint.h>
typedef uint8_t warpmod_u8;
typedef int8_t warpmod_i8;
typedef uint16_t warpmod_u16;
typedef uint32_t warpmod_u32;
typedef uint64_t warpmod_u64;
#endif

#if defined(__cplusplus)
#define WARPMOD_ALIGNED(bytes) alignas(bytes)
#elif defined(_MSC_VER)
#define WARPMOD_ALIGNED(bytes) __declspec(align(bytes))
#else
#define WARPMOD_ALIGNED(bytes) __attribute__((aligned(bytes)))
#endif

/* A divisor d of up to 32 bits and either sign. */
typedef struct warpmod_divisor32 {
  warpmod_u64 reciprocal;      /* f64: 1/|d|, rounded up */
  warpmod_u64 wide_multiplier; /* for 64-bit dividends */
  warpmod_u32 multiplier;
  warpmod_u32 addend;   /* 0 or multiplier */
  warpmod_u32 negated;  /* -|d|, since n + q * negated is one instruction and n - q * d two */
  warpmod_u8 shift;     /* floor(log2 |d|) */
  warpmod_u8 wide_adds; /* whether wide_multiplier is its own addend */
  warpmod_i8 sign;      /* 1 or -1 */
  warpmod_u8 kind;      /* bit 0: |d| is a power of two above 1; bit 1: it is 1 */
} warpmod_divisor32;

/* A 64-bit divisor, with the fields of warpmod_divisor32. */
typedef struct warpmod_divisor64 {
  warpmod_u64 reciprocal;
  warpmod_u64 negated_f64; /* f64: -|d|, exact up to 2^53 */
  warpmod_u64 multiplier;
  warpmod_u64 addend;
  warpmod_u64 negated;
  warpmod_u32 shift;
  warpmod_i8 sign;
  warpmod_u8 padding[3];
} warpmod_divisor64;

/* A 128-bit divisor. */
typedef struct warpmod_divisor128 {
  warpmod_u64 fractions[4];  /* f64: 2^14 times the fraction of 2^(32 i) / |d|, rounded down */
  warpmod_u64 negated[2];    /* -|d|, low word first */
  warpmod_u32 reciprocal[5]; /* the largest integer under 2^160 / |d|, low digit first */
  warpmod_u8 width;          /* ceil(log2 |d|) */
  warpmod_i8 sign;
  warpmod_u8 padding[2];
} warpmod_divisor128;

/* A strided layout is a shape, then its axes, then a weight per operand and axis. An array of two
 * has a value for the caller's axes, and then one for the merged axes. */
typedef struct warpmod_shape {
  warpmod_u64 size;
  warpmod_u8 ranks[2];
  warpmod_u8 past_32_bits[2]; /* how many axes the integer method divides in over 32 bits */
  warpmod_u8 past_23_bits[2]; /* and in over 23 */
  warpmod_u8 last_fastest;
  warpmod_u8 estimable; /* whether FP64 can find the high word of an offset */
} warpmod_shape;

/* The division by an axis's extent. It is as large as the divisor of the same width. */
typedef struct warpmod_axis32 {
  warpmod_u64 reciprocals[2]; /* f64 */
  warpmod_u32 multipliers[2]; /* for the narrowest division that will do: an integer or a float */
  warpmod_u32 extent;         /* the caller's */
  warpmod_u8 shifts[2];
  warpmod_u8 adds;  /* bit i: whether multipliers[i] is its own addend */
  warpmod_u8 leads; /* whether the caller's axis starts a merged one */
} warpmod_axis32;

typedef struct warpmod_axis64 {
  warpmod_u64 reciprocals[2];
  warpmod_u64 multipliers[2];
  warpmod_u64 extent;
  warpmod_u8 shifts[2];
  warpmod_u8 adds;
  warpmod_u8 leads;
  warpmod_u8 padding[4];
} warpmod_axis64;

typedef struct warpmod_weight {
  warpmod_u64 wrapped; /* the weight modulo 2^64 */
  warpmod_u64 scaled;  /* f64: the weight over 2^16 */
} warpmod_weight;

/* A modulus m >= 1 of W bits. Every ring shares this state. */
typedef struct warpmod_modulus32 {
  warpmod_divisor32 divisor;
  warpmod_u32 modulus;
  warpmod_u32 inverse;       /* of m's odd part, modulo 2^W */
  warpmod_u32 radix;         /* 2^W modulo m */
  warpmod_u32 radix_squared; /* 2^2W modulo m */
} warpmod_modulus32;

typedef struct warpmod_modulus64 {
  warpmod_divisor64 divisor;
  warpmod_u64 modulus;
  warpmod_u64 inverse;
  warpmod_u64 radix;
  warpmod_u64 radix_squared;
  warpmod_u64 reciprocal; /* of m shifted up to 64 bits, for two-word dividends */
  warpmod_u64 places[2];  /* 2^32 and 2^96 modulo m */
  warpmod_u64 ratios[5];  /* f64: 2^14 (2^(32 i) modulo m) / m, rounded down */
} warpmod_modulus64;

/* A fixed multiplier w, for a modulus m. It is aligned so that a table of them has wide loads. */
typedef struct WARPMOD_ALIGNED(8) warpmod_multiplier32 {
  warpmod_u32 value;
  warpmod_u32 ratio; /* floor(2^32 w / m) */
} warpmod_multiplier32;

typedef struct WARPMOD_ALIGNED(16) warpmod_multiplier64 {
  warpmod_u64 values[2]; /* w, and 2^31 w modulo m */
  warpmod_u64 ratios[2]; /* f64: 2^1000 value / m, rounded down */
} warpmod_multiplier64;

/* The modulus 2^bits - excess. */
typedef struct warpmod_fold {
  warpmod_u64 excess;
  warpmod_u64 reciprocal; /* these two are those of fold_reciprocal.hpp */
  warpmod_u32 bias;
  warpmod_u8 bits;
  warpmod_u8 word_folds; /* how many folds a double word needs before the last */
  warpmod_u8 word_bytes;
  warpmod_u8 padding;
} warpmod_fold;

/* A modulus for long numbers, which are taken in blocks of this many 32-bit places. */
enum { WARPMOD_LONG_BLOCK = 16 };

typedef struct warpmod_long_modulus32 {
  warpmod_modulus32 base;
  warpmod_u32 powers[WARPMOD_LONG_BLOCK + 2]; /* 2^(32 i) modulo q; the last is padding */
} warpmod_long_modulus32;

typedef struct warpmod_long_modulus64 {
  warpmod_modulus64 base;
  warpmod_u64 powers[WARPMOD_LONG_BLOCK + 1];
} warpmod_long_modulus64;

/* A power table's view. `data` holds buckets, then a key for each pair, then each pair's number,
 * and then a filter. */
typedef struct warpmod_pow_table {
  const void* data;
  const warpmod_u32* staged_filter; /* a smaller one in front of that, in a kernel */
  warpmod_u64 modulus;
  warpmod_u64 first_base;
  warpmod_u64 first_exponent;
  warpmod_divisor32 exponents; /* how many there are */
  warpmod_u32 size;            /* the number of pairs */
  warpmod_u32 buckets;
  warpmod_u32 filter_words; /* 0 if there is no filter */
  warpmod_u32 staged_words; /* likewise */
  warpmod_u8 word_bytes;
  warpmod_u8 key_bits; /* the top bits of a key, which are all that it uses */
  warpmod_u8 padding[6];
} warpmod_pow_table;

/* A packed table's view. */
typedef struct warpmod_packed_table {
  const void* data;
  warpmod_u32 size_low; /* the number of entries, in 48 bits */
  warpmod_u16 size_high;
  warpmod_u8 bits;     /* in an entry */
  warpmod_u8 per_bank; /* whether each bank has a copy */
} warpmod_packed_table;

/* The constants of a residue number system, or of a conversion between two. `limbs` is public. */
typedef struct warpmod_rns_table {
  const void* data;
  warpmod_u32 sources;     /* the moduli converted from, or the words in a basis's long number */
  warpmod_u32 targets;     /* the moduli converted to, or a basis's own */
  warpmod_u32 limbs;       /* in a basis's long number; 0 for a conversion */
  warpmod_u32 chunks;      /* of sources, which a warp takes one at a time */
  warpmod_u32 chunk_steps; /* the length of a chunk, in units of 32 bytes */
  warpmod_u32 word_bytes;
} warpmod_rns_table;

/* One factor of a product of matrices, row-major. The first two fields are public. */
typedef struct warpmod_matrix {
  const void* words;
  warpmod_u64 leading; /* the words from one row to the next, or 0 if the rows have no gaps */
  const void* planes;  /* this and the rest are 0, unless the matrix is prepared */
  warpmod_u64 modulus;
  warpmod_u64 rows;
  warpmod_u64 columns;
  warpmod_u32 word_bytes;
  warpmod_u32 side;
} warpmod_matrix;

/* c = a * b modulo `modulus`, where a is rows x inner. All fields are public. */
typedef struct warpmod_matrix_product {
  warpmod_matrix factors[2]; /* a and b */
  void* c;
  warpmod_u64 c_leading;
  warpmod_u64 rows;
  warpmod_u64 inner;
  warpmod_u64 columns;
  warpmod_u64 modulus;    /* at most 2^(8 word_bytes) */
  warpmod_u32 word_bytes; /* 2, 4 or 8 */
} warpmod_matrix_product;

/* The last three values of each component, oldest first. */
typedef struct warpmod_mrg32k3a {
  warpmod_u32 words[2][3];
} warpmod_mrg32k3a;

/* The second value of a pair of normal draws, until it is used. With none, all is 0. */
typedef struct warpmod_normal_draws {
  warpmod_u32 words[2]; /* the generator's two integers that the pair came from */
  warpmod_u64 bits;     /* of the value */
  warpmod_u64 is_held;  /* 1; unlike the words, a compiler can follow this through a loop */
} warpmod_normal_draws;
