/* The C ABI from C, with the calls that Rust never gets wrong. */
#include <stdio.h>
#include <string.h>
#include <warpmod/warpmod.h>

static int failures;

static void expect(int ok, int line) {
  if (!ok) failures += fprintf(stderr, "line %d failed\n", line) != 0;
}
#define EXPECT(ok) expect(ok, __LINE__)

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
  return failures;
}
