/* The C ABI from C, with the calls that Rust never gets wrong. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <warpmod/warpmod.h>

static int failures;

static void expect(int ok, int line) {
  if (!ok) failures += fprintf(stderr, "line %d failed\n", line) != 0;
}
#define EXPECT(ok) expect(ok, __LINE__)

/* An output may replace an input of another size. */
static void in_place(void) {
  enum { count = 3000 };
  static uint64_t words[count];
  const uint64_t extents[] = {count - 1};
  const int64_t strides[] = {1LL << 32};
  uint64_t rejected = UINT64_MAX;
  warpmod_shape shape;
  warpmod_axis32 axis;
  warpmod_weight weight;
  const warpmod_layout layout = {&shape, &axis, &weight, 1, 1, WARPMOD_U32, WARPMOD_U64};
  warpmod_batch batch = {.inputs = {words},
                         .outputs = {words},
                         .count = count,
                         .first_rejected = &rejected,
                         .type = WARPMOD_U32};

  for (uint32_t i = 0; i < count; ++i) memcpy((char*)words + sizeof i * i, &i, sizeof i);
  EXPECT(warpmod_layout_init(&layout, extents, strides, 1, 1) == WARPMOD_OK);
  EXPECT(warpmod_layout_apply(&layout, &batch) == WARPMOD_OK && rejected == count - 1);
  for (uint64_t i = 0; i < count - 1; ++i) EXPECT(words[i] == i << 32);

  int primes = 0;
  for (uint64_t i = 0; i < count; ++i) words[i] = i;
  batch.type = WARPMOD_U64;
  EXPECT(warpmod_plain_apply(WARPMOD_IS_PRIME, &batch) == WARPMOD_OK);
  for (int i = 0; i < count; ++i) primes += ((const unsigned char*)words)[i];
  EXPECT(primes == 430);

  batch.outputs[0] = words + 1;
  EXPECT(warpmod_plain_apply(WARPMOD_IS_PRIME, &batch) == WARPMOD_OVERLAP);
  batch.inputs[1] = batch.outputs[0] = batch.outputs[1] = words;
  EXPECT(warpmod_plain_apply(WARPMOD_NEWTON_DIV_REM, &batch) == WARPMOD_OVERLAP);
}

static void wide_dividends(void) {
  uint64_t words[] = {2, 1, 0}; /* 2^64 + 2 */
  warpmod_batch batch = {.inputs = {words}, .outputs = {words}, .count = 1, .type = WARPMOD_U128};
  warpmod_divisor128 d;
  EXPECT(warpmod_divisor128_init(&d, WARPMOD_U64, 3, 0) == WARPMOD_BAD_ARGUMENT);
  EXPECT(warpmod_divisor128_init(&d, WARPMOD_I128, UINT64_MAX, UINT64_MAX) == WARPMOD_OK);
  EXPECT(warpmod_divisor128_apply(&d, WARPMOD_DIV, &batch) == WARPMOD_BAD_ARGUMENT);
  EXPECT(warpmod_divisor128_init(&d, WARPMOD_U128, 3, 0) == WARPMOD_OK);
  EXPECT(warpmod_divisor128_apply(&d, WARPMOD_MUL_DIV, &batch) == WARPMOD_BAD_ARGUMENT);
  EXPECT(warpmod_divisor128_apply(&d, WARPMOD_REM_EUCLID_U32, &batch) == WARPMOD_BAD_ARGUMENT);
  EXPECT(warpmod_divisor128_apply(&d, WARPMOD_DIV, &batch) == WARPMOD_OK);
  EXPECT(words[0] == 6148914691236517206 && words[1] == 0);

  uint32_t remainder = 0;
  warpmod_long_modulus32 q;
  EXPECT(warpmod_long32_init(&q, 1000, 1) == WARPMOD_OK);
  EXPECT(warpmod_long32_divide(&q, WARPMOD_U64, words, 2, words + 1, &remainder) ==
         WARPMOD_OVERLAP);
  EXPECT(warpmod_long32_divide(&q, WARPMOD_U64, words, 1, words + 1, &remainder) == WARPMOD_OK);
  EXPECT(words[1] == 6148914691236517 && remainder == 206);
}

static void wide_exponents(void) {
  const uint32_t bases[] = {2, 3};
  const uint64_t wide[] = {2, 0, 1, 1}; /* 2, and 2^64 + 1 */
  uint32_t powers[2] = {0};
  warpmod_batch batch = {.inputs = {bases},
                         .outputs = {powers},
                         .count = 2,
                         .parameter = 1,
                         .parameter_high = 1,
                         .type = WARPMOD_U32};
  warpmod_modulus32 m;
  EXPECT(warpmod_modulus32_init(&m, WARPMOD_FORM_ANY, 11) == WARPMOD_OK);
  EXPECT(warpmod_modulus32_apply(&m, WARPMOD_FORM_ANY, WARPMOD_POW_BY, &batch) == WARPMOD_OK);
  EXPECT(powers[0] == 7 && powers[1] == 9);

  batch = (warpmod_batch){
      .inputs = {wide, wide + 2}, .outputs = {powers}, .count = 1, .type = WARPMOD_U128};
  powers[0] = 0;
  EXPECT(warpmod_modulus32_apply(&m, WARPMOD_FORM_ANY, WARPMOD_POW, &batch) == WARPMOD_OK);
  EXPECT(powers[0] == 7);
  EXPECT(warpmod_modulus32_apply(&m, WARPMOD_FORM_SHOUP, WARPMOD_POW, &batch) ==
         WARPMOD_BAD_ARGUMENT);
}

static void scalars(void) {
  enum { count = 3000 };
  static int64_t words[count];
  uint64_t rejected = UINT64_MAX;
  warpmod_batch batch = {.inputs = {NULL, words},
                         .outputs = {words},
                         .count = count,
                         .first_rejected = &rejected,
                         .type = WARPMOD_I64,
                         .scalars = {{.low = (uint64_t)-9000, .is_set = 1}}};
  for (int i = 0; i < count; ++i) words[i] = i - 2000;
  EXPECT(warpmod_plain_apply(WARPMOD_NEWTON_DIV, &batch) == WARPMOD_OK && rejected == 2000);
  for (int i = 0; i < count; ++i) EXPECT(words[i] == (i == 2000 ? -9000 : -9000 / (i - 2000)));

  batch.scalars[0].is_set = 0;
  EXPECT(warpmod_plain_apply(WARPMOD_NEWTON_DIV, &batch) == WARPMOD_BAD_ARGUMENT);
}

static void rows(void) {
  enum { most_length = 1000 };
  static uint64_t words[3 * most_length];
  const uint64_t lengths[] = {1, 7, most_length};
  warpmod_divisor32 d[3] = {{0}};
  warpmod_batch batch = {.inputs = {words}, .outputs = {words}, .type = WARPMOD_U64};
  for (uint32_t i = 0; i < 3; ++i) warpmod_divisor32_init(d + i, WARPMOD_U32, 10 + i);

  for (int k = 0; k < 3; ++k) { /* The remainders are narrower, and replace the dividends. */
    batch.row_length = lengths[k];
    batch.count = 3 * lengths[k];
    for (uint64_t i = 0; i < batch.count; ++i) words[i] = 100 + i;
    EXPECT(warpmod_divisor32_apply(d, WARPMOD_REM_EUCLID_U32, &batch) == WARPMOD_OK);
    for (uint64_t i = 0; i < batch.count; ++i) {
      uint32_t remainder = 0;
      memcpy(&remainder, (const char*)words + sizeof remainder * i, sizeof remainder);
      EXPECT(remainder == (100 + i) % (10 + i / lengths[k]));
    }
  }
  EXPECT(warpmod_plain_apply(WARPMOD_IS_PRIME, &batch) == WARPMOD_BAD_ARGUMENT);
  {
    const warpmod_batch onto_states = {
        .inputs = {words}, .outputs = {d + 1}, .count = 3, .type = WARPMOD_U32, .row_length = 1};
    EXPECT(warpmod_divisor32_apply(d, WARPMOD_REM, &onto_states) == WARPMOD_OVERLAP);
  }
  memset(d + 2, 0, sizeof *d);
  EXPECT(warpmod_divisor32_apply(d, WARPMOD_REM, &batch) == WARPMOD_BAD_ROW_STATE);
  batch.count -= 1;
  EXPECT(warpmod_divisor32_apply(d, WARPMOD_REM, &batch) == WARPMOD_UNEVEN_ROWS);
}

static void states_that_do_not_suit(void) {
  const uint32_t limbs[] = {0, 1};
  uint32_t words[2] = {0};
  const warpmod_batch batch = {
      .inputs = {limbs}, .outputs = {words}, .count = 2, .type = WARPMOD_U32};
  const warpmod_numbers numbers = {.limbs = limbs,
                                   .count = 1,
                                   .length = 2,
                                   .limb_step = 1,
                                   .remainders = words,
                                   .limb = WARPMOD_U32};
  warpmod_long_modulus32 q;
  EXPECT(warpmod_long32_init(&q, 7, 2) == WARPMOD_OK);
  EXPECT(warpmod_long32_apply(&q, &numbers) == WARPMOD_SPACED_STATE);
  EXPECT(warpmod_long32_append(&q, WARPMOD_U32, limbs, 2, words) == WARPMOD_SPACED_STATE);
  EXPECT(warpmod_long32_init(&q, 7, 1) == WARPMOD_OK);
  EXPECT(warpmod_long32_apply(&q, &numbers) == WARPMOD_OK && words[0] == 4);

  uint32_t packed = 0;
  warpmod_packed_table table;
  EXPECT(warpmod_packed_table_init(&table, 4, &packed, limbs, 2) == WARPMOD_OK);
  EXPECT(warpmod_packed_table_apply(&table, 8, &batch) == WARPMOD_OTHER_PACKING);

  warpmod_mrg32k3a unset = {{{0}}};
  const warpmod_divisor32 zeroed = {0};
  EXPECT(warpmod_mrg32k3a_skip(&unset, 1, 0, 0) == WARPMOD_STATE_ALL_ZERO);
  EXPECT(warpmod_divisor32_apply(&zeroed, WARPMOD_DIV, &batch) == WARPMOD_BAD_ARGUMENT);
}

/* Single normal draws, with a spare, are the values of pairs. */
static void normal_draws(void) {
  const warpmod_draw draw = WARPMOD_DRAW_NORMAL_DOUBLE;
  const warpmod_method method = WARPMOD_AUTOMATIC;
  warpmod_mrg32k3a state;
  double pair[2];
  double single = 0;
  uint32_t spare[2] = {0, 0};
  EXPECT(warpmod_mrg32k3a_init(&state, 2024) == WARPMOD_OK);
  warpmod_mrg32k3a copy = state;
  EXPECT(warpmod_mrg32k3a_fill(&state, draw, pair, 1, method) == WARPMOD_ODD_COUNT);
  EXPECT(warpmod_mrg32k3a_fill(&state, draw, pair, 2, method) == WARPMOD_OK);
  /* The last bits depend on the host's math library. */
  EXPECT(fabs(pair[0] - 0x1.2db21b9a68efp-2) < 1e-14 &&
         fabs(pair[1] + 0x1.50eb097a37dfbp+0) < 1e-14);
  for (int i = 0; i < 2; ++i) {
    EXPECT(warpmod_mrg32k3a_fill_with_spare(&copy, spare, draw, &single, 1, method) == WARPMOD_OK);
    EXPECT(single == pair[i] && memcmp(&copy, &state, sizeof state) == 0);
  }
  spare[1] = 1;
  EXPECT(warpmod_mrg32k3a_fill_with_spare(&copy, spare, draw, pair, 1, method) ==
         WARPMOD_BAD_SPARE);
  EXPECT(warpmod_mrg32k3a_fill_with_spare(&copy, NULL, draw, pair, 1, method) ==
         WARPMOD_BAD_ARGUMENT);
}

static void primes_and_residues(void) {
  uint64_t q[] = {3, 5, 7};
  uint64_t x = 0;
  EXPECT(warpmod_root_of_unity(15, 2, &x) == WARPMOD_NOT_PRIME);
  EXPECT(warpmod_primitive_root(17, NULL) == WARPMOD_BAD_ARGUMENT);
  EXPECT(warpmod_ntt_primes(65, 2, &x, 1) == WARPMOD_VALUE_TOO_WIDE);

  static uint64_t data[512];
  uint64_t bytes = 0;
  uint32_t residues[] = {2, 3, 2, 0};
  warpmod_rns_table basis;
  EXPECT(warpmod_rns_basis_init(&basis, WARPMOD_U32, q, 3, data, &bytes) == WARPMOD_BAD_ARGUMENT);
  EXPECT(warpmod_rns_basis_init(&basis, WARPMOD_U32, q, 3, NULL, &bytes) == WARPMOD_OK);
  EXPECT(warpmod_rns_compose(&basis, residues, &x, 1, 1) == WARPMOD_BAD_ARGUMENT);
  EXPECT(bytes <= sizeof data && basis.limbs == 1);
  EXPECT(warpmod_rns_basis_init(&basis, WARPMOD_U32, q, 3, data, &bytes) == WARPMOD_OK);
  EXPECT(warpmod_rns_compose(&basis, residues, &x, 1, 1) == WARPMOD_OK && x == 23);
  x = 104;
  EXPECT(warpmod_rns_decompose(&basis, &x, residues, 1, 1) == WARPMOD_OK && residues[2] == 6);
  EXPECT(warpmod_rns_decompose(&basis, q + 1, q, 1, 1) == WARPMOD_OVERLAP);
  EXPECT(warpmod_rns_compose(&basis, residues, &x, 1ULL << 63, 1) == WARPMOD_BAD_ARGUMENT);
  EXPECT(warpmod_rns_convert(&basis, residues, &x, 1, 1) == WARPMOD_BAD_ARGUMENT);

  warpmod_rns_table conversion;
  const uint64_t p[] = {1000, 1ULL << 32};
  bytes = sizeof data;
  EXPECT(warpmod_rns_conversion_init(&conversion, WARPMOD_U32, q, 3, p + 1, 1, data, &bytes) ==
         WARPMOD_VALUE_TOO_WIDE);
  EXPECT(warpmod_rns_conversion_init(&conversion, WARPMOD_U32, q, 3, p, 1, data, &bytes) ==
         WARPMOD_OK);
  EXPECT(warpmod_rns_convert(&conversion, residues, residues + 3, 1, 1) == WARPMOD_OK);
  EXPECT(residues[3] % 105 == 104);
}

static void transforms(void) {
  const uint64_t primes[] = {17, 33};
  uint32_t a[] = {1, 2, 0, 3, 0};
  uint32_t x[] = {0, 1, 0, 0};
  uint64_t bytes = 0;
  size_t refused = 0;
  warpmod_ntt plan;
  void* tables = NULL;

  EXPECT(warpmod_ntt_plan(&plan, WARPMOD_U32, 12, 1, 1, &bytes) == WARPMOD_BAD_POINTS);
  EXPECT(warpmod_ntt_plan(&plan, WARPMOD_U32, 4, 2, 1, &bytes) == WARPMOD_OK);
  tables = malloc(bytes);
  EXPECT(warpmod_ntt_build(&plan, tables, primes, NULL, &refused) == WARPMOD_NOT_PRIME);
  EXPECT(refused == 1 && warpmod_ntt_forward(&plan, a, a, 0) == WARPMOD_BAD_ARGUMENT);

  EXPECT(warpmod_ntt_plan(&plan, WARPMOD_U32, 4, 1, 1, &bytes) == WARPMOD_OK);
  EXPECT(warpmod_ntt_build(&plan, tables, primes, NULL, NULL) == WARPMOD_OK);
  EXPECT(warpmod_ntt_forward(&plan, a, a, 5) == WARPMOD_BAD_LENGTH);
  EXPECT(warpmod_ntt_inverse(&plan, a, a + 1, 4) == WARPMOD_OVERLAP);
  EXPECT(warpmod_ntt_use_primes(&plan, 1, 1) == WARPMOD_TOO_FEW_PRIMES);
  EXPECT(warpmod_ntt_multiply(&plan, a, x, 4) == WARPMOD_OK);
  EXPECT(a[0] == 14 && a[1] == 1 && a[2] == 2 && a[3] == 0);
  EXPECT(warpmod_ntt_multiply_transformed(&plan, a, x, 4) == WARPMOD_OK && a[1] == 14);
  EXPECT(warpmod_ntt_inverse(&plan, x, x, 4) == WARPMOD_OK && x[0] == 0 && x[1] == 1);
  free(tables);
}

static void matrices(void) {
  const uint16_t a[] = {1, 2, 3, 4};
  uint16_t b[] = {5, 6};
  uint16_t c[2] = {0};
  uint64_t memory[8];
  uint64_t bytes = 1;
  warpmod_matrix_product product = {.factors = {{.words = a}, {.words = b}},
                                    .c = c,
                                    .rows = 2,
                                    .inner = 2,
                                    .columns = 1,
                                    .modulus = 10,
                                    .word_bytes = 2};

  EXPECT(warpmod_matmul_scratch(&product, &bytes) == WARPMOD_OK && bytes == 0);
  EXPECT(warpmod_matmul(&product, NULL, 0) == WARPMOD_OK && c[0] == 7 && c[1] == 9);
  EXPECT(warpmod_matmul_prepare(&product, 1, NULL, &bytes) == WARPMOD_OK && bytes <= sizeof memory);
  EXPECT(warpmod_matmul_prepare(&product, 2, memory, &bytes) == WARPMOD_BAD_ARGUMENT);
  EXPECT(warpmod_matmul_prepare(&product, 1, memory, &bytes) == WARPMOD_OK);
  product.c = b; /* The factor is now a copy. */
  EXPECT(warpmod_matmul(&product, NULL, 0) == WARPMOD_OK && b[0] == 7 && b[1] == 9);
  product.c = memory;
  EXPECT(warpmod_matmul(&product, NULL, 0) == WARPMOD_OVERLAP);
  product.modulus = 11;
  EXPECT(warpmod_matmul(&product, NULL, 0) == WARPMOD_OTHER_PREPARATION);
  EXPECT(warpmod_matmul(NULL, NULL, 0) == WARPMOD_BAD_ARGUMENT);
}

/* A factor that is large enough to have planes, which neither c nor the scratch memory may overlap.
 */
static void prepared_planes(void) {
  enum { n = 200 };
  static uint64_t a[n * n];
  static uint64_t c[n * n];
  uint64_t bytes = 0;
  uint64_t* memory = NULL;
  warpmod_matrix_product product = {.factors = {{.words = a}, {.words = a}},
                                    .c = c,
                                    .rows = n,
                                    .inner = n,
                                    .columns = n,
                                    .modulus = 1ULL << 60,
                                    .word_bytes = 8};

  EXPECT(warpmod_matmul_prepare(&product, 1, NULL, &bytes) == WARPMOD_OK);
  memory = malloc(4 * bytes);
  EXPECT(warpmod_matmul_prepare(&product, 1, memory, &bytes) == WARPMOD_OK);
  EXPECT(warpmod_matmul(&product, memory, 4 * bytes) == WARPMOD_OVERLAP);
  EXPECT(warpmod_matmul(&product, memory + bytes / 8, 3 * bytes) == WARPMOD_OK);
  product.c = memory;
  EXPECT(warpmod_matmul_scratch(&product, &bytes) == WARPMOD_OVERLAP);
  free(memory);
}

int main(void) {
  const int32_t n[] = {45, -45};
  const int32_t d[] = {0, 7};
  int32_t q[2] = {0};
  int32_t r[2] = {0};
  warpmod_batch batch = {.inputs = {n, d}, .outputs = {q, r}, .count = 2, .type = WARPMOD_I32};
  warpmod_divisor32 divisor;
  warpmod_modulus32 modulus;

  EXPECT(warpmod_divisor32_init(&divisor, WARPMOD_I32, (uint32_t)-7) == WARPMOD_OK);
  EXPECT(warpmod_divisor32_apply(&divisor, WARPMOD_DIV_FLOOR, &batch) == WARPMOD_OK);
  EXPECT(q[0] == -7 && q[1] == 6);
  EXPECT(warpmod_plain_apply(WARPMOD_NEWTON_DIV_REM, &batch) == WARPMOD_OK);
  EXPECT(q[0] == -1 && r[0] == 45 && q[1] == -6 && r[1] == -3);

  EXPECT(warpmod_divisor32_init(&divisor, WARPMOD_I32, 0) == WARPMOD_ZERO_DIVISOR);
  EXPECT(strstr(warpmod_status_message(WARPMOD_ZERO_DIVISOR), "divisor is 0") != NULL);
  EXPECT(warpmod_divisor32_init(&divisor, WARPMOD_U8, 256) == WARPMOD_BAD_ARGUMENT);
  EXPECT(warpmod_divisor32_init(NULL, WARPMOD_U8, 7) == WARPMOD_BAD_ARGUMENT);
  EXPECT(warpmod_divisor32_apply(&divisor, WARPMOD_DIVISION_OPS, &batch) == WARPMOD_BAD_ARGUMENT);
  batch.type = WARPMOD_U32; /* The divisor is still -7. */
  EXPECT(warpmod_divisor32_apply(&divisor, WARPMOD_DIV, &batch) == WARPMOD_BAD_ARGUMENT);

  EXPECT(warpmod_modulus32_init(&modulus, WARPMOD_FORM_ANY, 10) == WARPMOD_OK);
  EXPECT(warpmod_modulus32_apply(&modulus, WARPMOD_FORM_MONTGOMERY, WARPMOD_MUL, &batch) ==
         WARPMOD_EVEN_MODULUS);
  batch.inputs[1] = NULL;
  EXPECT(warpmod_modulus32_apply(&modulus, WARPMOD_FORM_ANY, WARPMOD_MUL, &batch) ==
         WARPMOD_BAD_ARGUMENT);
  in_place();
  wide_dividends();
  wide_exponents();
  scalars();
  rows();
  states_that_do_not_suit();
  normal_draws();
  primes_and_residues();
  transforms();
  matrices();
  prepared_planes();
  return failures != 0;
}
