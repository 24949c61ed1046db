// Arguments of any integer type keep their values. refusals.txt has those that cannot.
#include "check.hpp"

enum { four = 4 };

static_assert(montgomery_ring<uint32_t>::check((1ULL << 32) + 7) == WARPMOD_VALUE_TOO_WIDE);
static_assert(fast_modulus<uint64_t>::check(-7) == WARPMOD_VALUE_TOO_WIDE);
static_assert(!dynamic_fold<uint32_t>::accepts((1LL << 32) + 31, 1));
static_assert(!dynamic_fold<uint64_t>::accepts(64, -1) &&
              dynamic_fold<uint32_t>::accepts(four, 1U));
static_assert(mrg_m1::folds_for(5) == 1 && goldilocks::folds_for({5, 0}) == 1);
static_assert(up_to(sizeof(int)) == up_to(four) && (uint128{1, 0} << 65ULL) == uint128{0, 2});
static_assert(mrg32k3a::accepts({1, 2U, 3LL, 4, 5, 6}) &&
              !mrg32k3a::accepts({-300, 2, 3, 4, 5, 6}));
static_assert(!mrg32k3a::accepts(array<uint64_t, 6>{(1ULL << 32) + 1, 2, 3, 4, 5, 6}));
static_assert(mrg32k3a::accepts(mrg32k3a().state()) && !mrg32k3a::accepts(warpmod_mrg32k3a{}));

TEST_FN void long_numbers(checker& check) {
  const long_modulus<uint32_t> seven(7);
  const uint32_t zero_limb[] = {0};
  CHECK(seven.append(1ULL << 32, zero_limb, 1) == 2 && seven.append(-1, zero_limb, 1) == 3);
  CHECK(long_modulus<uint64_t>(7).append(uint128{0, 1}, zero_limb, 0) == 2);

  const uint32_t limbs[] = {1, 0, 0, 5};
  CHECK(seven.remainder(limbs, four) == 6 && seven.remainder(limbs, index52(1)) == 1);
  CHECK(seven.remainder(strided{limbs + 3, -3}, short{2}) == 2);
  CHECK(fast_modulus<uint32_t>(7).dot(limbs, limbs, four) == 5);
}

TEST_FN void run(checker& check) {
  long_numbers(check);

  const strided_layout<int, 2> layout({2, 3}, {1, 2}, last_fastest);
  CHECK(layout.offset(uint64_t{4}) == 3 && layout.offset(index52(4)) == 3);
  CHECK(layout.coordinates(four)[uint64_t{1}] == 1);
  CHECK(mersenne31::to(mersenne31::assume_reduced(uint64_t{6})) == 6);
  CHECK(mrg32k3a(-1, four, 5).next() == mrg32k3a(~0ULL, 4ULL, 5ULL).next());
}
