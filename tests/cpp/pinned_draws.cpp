// People store seeds and saved words, so these draws must never change.
#include "check.hpp"

static_assert(mrg32k3a().next_double() == 0x1.041e683c5cd32p-3 &&
              mrg32k3a().next_float() == 0x1.041e68p-3F);

struct draw {
  uint32_t integer;
  uint32_t stretched;
  double as_double;
  float as_float;
};

TEST_FN void run(checker& check) {
  const draw pinned[] = {{93959049U, 93959053U, 0x1.666ce3649ee5bp-6, 0x1.666ce4p-6F},
                         {2448855360U, 2448855479U, 0x1.23ed236e5499fp-1, 0x1.23ed24p-1F},
                         {63214634U, 63214637U, 0x1.e24a1689be7c7p-7, 0x1.e24a16p-7F}};
  mrg32k3a generator(2024, 3, 5);
  for (const draw& expected : pinned) {
    CHECK(mrg32k3a(generator).next_u32() == expected.stretched);
    CHECK(mrg32k3a(generator).next_double() == expected.as_double);
    CHECK(mrg32k3a(generator).next_float() == expected.as_float);
    CHECK(generator.next() == expected.integer);
  }

  const array<uint32_t, 6> saved{2969764570, 2197842210, 1737432251,
                                 2875805521, 4043953937, 1674217617};
  for (int i = 0; i < 6; ++i) CHECK(generator.to_words()[i] == saved[i]);

  generator = mrg32k3a::from_words(saved);
  uint64_t hash = 0;
  WARPMOD_NO_UNROLL
  for (int i = 0; i < 1000000; ++i) {
    hash = hash * 31 + detail::bit_copy<uint64_t>(generator.next_double());
    hash = hash * 31 + detail::bit_copy<uint32_t>(generator.next_float());
    hash = hash * 31 + generator.next_u32();
    if (i != 999) continue;
    CHECK(hash == 0x55b124ec01fd5ed0);
#ifdef __CUDACC_DEBUG__
    return;  // One thread of a debug build would take minutes over the rest.
#endif
  }
  CHECK(hash == 0xb343ec80079e57c6);
}
