/* The C ABI: the arithmetic of the C++ headers, over arrays on the host.
 *
 * Each family has an `init` that fills a state and an `apply` that runs one operation over a batch.
 * A state is also a valid kernel argument of the matching C++ type. No function allocates, stops
 * the program or keeps a pointer, and all are safe to call from many threads. */
#pragma once

#include <stddef.h>

#include <warpmod/batch.h>
#include <warpmod/matmul.h>
#include <warpmod/ntt.h>
#include <warpmod/primes.h>
#include <warpmod/rns.h>
#include <warpmod/state.h>
#include <warpmod/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A static line of text that names the cause. */
const char* warpmod_status_message(warpmod_status status);

/* Division. `type` is the divisor's, and `d` its value converted to unsigned. The batch's type is
 * the same, or a 64 or 128-bit type of the same sign that is wider, or WARPMOD_INDEX52 for an
 * unsigned divisor of up to 64 bits, or WARPMOD_INDEX23 for one of up to 32. */
warpmod_status warpmod_divisor32_init(warpmod_divisor32* state, warpmod_type type, uint32_t d);
warpmod_status warpmod_divisor64_init(warpmod_divisor64* state, warpmod_type type, uint64_t d);
warpmod_status warpmod_divisor128_init(warpmod_divisor128* state, warpmod_type type, uint64_t d_low,
                                       uint64_t d_high);
warpmod_status warpmod_divisor32_apply(const warpmod_divisor32* state, warpmod_division_op op,
                                       const warpmod_batch* batch);
warpmod_status warpmod_divisor64_apply(const warpmod_divisor64* state, warpmod_division_op op,
                                       const warpmod_batch* batch);
warpmod_status warpmod_divisor128_apply(const warpmod_divisor128* state, warpmod_division_op op,
                                        const warpmod_batch* batch);

/* Where the parts of a strided layout are. Stored one after another they are a
 * strided_layout<index, up_to(capacity), offset, operands>. */
typedef struct warpmod_layout {
  warpmod_shape* shape;
  void* axes;              /* `capacity` of warpmod_axis32 or warpmod_axis64, as wide as `index` */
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

/* Division with no set-up, and primality. */
warpmod_status warpmod_plain_apply(warpmod_plain_op op, const warpmod_batch* batch);

/* Modular arithmetic, in any form but WARPMOD_FORM_FOLD. `apply` needs a form that takes the
 * state's modulus. */
warpmod_status warpmod_modulus32_init(warpmod_modulus32* state, warpmod_form form, uint32_t m);
warpmod_status warpmod_modulus64_init(warpmod_modulus64* state, warpmod_form form, uint64_t m);
warpmod_status warpmod_modulus32_apply(const warpmod_modulus32* state, warpmod_form form,
                                       warpmod_modular_op op, const warpmod_batch* batch);
warpmod_status warpmod_modulus64_apply(const warpmod_modulus64* state, warpmod_form form,
                                       warpmod_modular_op op, const warpmod_batch* batch);
/* The sum of the products of two inputs of plain words, to one word in the first output. */
warpmod_status warpmod_modulus32_dot(const warpmod_modulus32* state, const warpmod_batch* batch);
warpmod_status warpmod_modulus64_dot(const warpmod_modulus64* state, const warpmod_batch* batch);
/* A fixed_multiplier for a kernel. WARPMOD_FORM_SHOUP must take the modulus. */
warpmod_status warpmod_multiplier32_init(warpmod_multiplier32* multiplier,
                                         const warpmod_modulus32* state, uint32_t w);
warpmod_status warpmod_multiplier64_init(warpmod_multiplier64* multiplier,
                                         const warpmod_modulus64* state, uint64_t w);

/* Folding modulo 2^k - c, in 32 or 64-bit words. */
warpmod_status warpmod_fold32_init(warpmod_fold* state, uint32_t k, uint32_t c);
warpmod_status warpmod_fold64_init(warpmod_fold* state, uint32_t k, uint64_t c);
warpmod_status warpmod_fold32_apply(const warpmod_fold* state, warpmod_modular_op op,
                                    const warpmod_batch* batch);
warpmod_status warpmod_fold64_apply(const warpmod_fold* state, warpmod_modular_op op,
                                    const warpmod_batch* batch);

/* Long numbers. `spacing` is 1, or for a kernel whose threads each take every spacing-th word, a
 * power of two up to 32. `apply` and `append` refuse a state that is spaced. */
warpmod_status warpmod_long32_init(warpmod_long_modulus32* state, uint32_t q, uint32_t spacing);
warpmod_status warpmod_long64_init(warpmod_long_modulus64* state, uint64_t q, uint32_t spacing);
warpmod_status warpmod_long32_apply(const warpmod_long_modulus32* state,
                                    const warpmod_numbers* numbers);
warpmod_status warpmod_long64_apply(const warpmod_long_modulus64* state,
                                    const warpmod_numbers* numbers);
/* Updates `remainder` as `limbs` are put below its number. Start it at 0. */
warpmod_status warpmod_long32_append(const warpmod_long_modulus32* state, warpmod_type limb,
                                     const void* limbs, uint64_t count, uint32_t* remainder);
warpmod_status warpmod_long64_append(const warpmod_long_modulus64* state, warpmod_type limb,
                                     const void* limbs, uint64_t count, uint64_t* remainder);
/* Writes the `count` limbs of the quotient, and the remainder. `quotient` may be `limbs`. */
warpmod_status warpmod_long32_divide(const warpmod_long_modulus32* state, warpmod_type limb,
                                     const void* limbs, uint64_t count, void* quotient,
                                     uint32_t* remainder);
warpmod_status warpmod_long64_divide(const warpmod_long_modulus64* state, warpmod_type limb,
                                     const void* limbs, uint64_t count, void* quotient,
                                     uint64_t* remainder);

/* Power tables, for `type` WARPMOD_U32 or WARPMOD_U64. `plan` describes the table of `bases` values
 * from `first_base` and `exponents` values from `first_exponent`, and `bytes` tells the memory that
 * it keeps and the scratch memory that `build` needs. Both must be aligned to 8. */
warpmod_status warpmod_pow_table_plan(warpmod_pow_table* table, warpmod_type type, uint64_t modulus,
                                      uint64_t first_base, uint64_t bases, uint64_t first_exponent,
                                      uint64_t exponents);
warpmod_status warpmod_pow_table_bytes(const warpmod_pow_table* table, uint64_t* data,
                                       uint64_t* scratch);
warpmod_status warpmod_pow_table_build(warpmod_pow_table* table, void* data, void* scratch);
/* Values to uint32_t handles, with UINT32_MAX for a value that has no pairs. */
warpmod_status warpmod_pow_table_find(const warpmod_pow_table* table, const warpmod_batch* batch);
/* Values to bools: whether each has pairs. Where most have none, this is faster than `find`. */
warpmod_status warpmod_pow_table_contains(const warpmod_pow_table* table,
                                          const warpmod_batch* batch);
/* A handle's pairs are at the positions from it to `end`. Any handle is safe. */
warpmod_status warpmod_pow_table_end(const warpmod_pow_table* table, uint32_t handle,
                                     uint32_t* end);
warpmod_status warpmod_pow_table_pair(const warpmod_pow_table* table, uint32_t position,
                                      uint64_t* base, uint64_t* exponent);

/* Packed tables, in the smallest layout, for `bits` of 1, 2, 4, 8, 16 or 32. `data` is aligned to
 * 4, and has (count * bits + 7) / 8 bytes. */
warpmod_status warpmod_packed_table_init(warpmod_packed_table* table, uint32_t bits, void* data,
                                         const uint32_t* values, uint64_t count);
/* uint32_t indices to uint32_t entries. An index past the end is rejected, or else gives 0. */
warpmod_status warpmod_packed_table_apply(const warpmod_packed_table* table, uint32_t bits,
                                          const warpmod_batch* batch);

/* MRG32k3a. */
warpmod_status warpmod_mrg32k3a_init(warpmod_mrg32k3a* state, uint64_t seed);
warpmod_status warpmod_mrg32k3a_from_words(warpmod_mrg32k3a* state, const uint32_t* six_words);
/* Skips steps + subsequences * 2^76 + sequences * 2^127 draws. */
warpmod_status warpmod_mrg32k3a_skip(warpmod_mrg32k3a* state, uint64_t steps, uint64_t subsequences,
                                     uint64_t sequences);
/* Writes the next `count` draws. Normal ones come in pairs, so here their count must be even. */
warpmod_status warpmod_mrg32k3a_fill(warpmod_mrg32k3a* state, warpmod_draw draw, void* output,
                                     uint64_t count, warpmod_method method);
/* The same for any count. `spare` is two words, at first 0, that carry the second normal draw of a
 * pair to the next call: save them with the state. Other draws leave them as they are. */
warpmod_status warpmod_mrg32k3a_fill_with_spare(warpmod_mrg32k3a* state, uint32_t* spare,
                                                warpmod_draw draw, void* output, uint64_t count,
                                                warpmod_method method);

#ifdef __cplusplus
}
#endif
