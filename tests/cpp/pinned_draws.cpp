// People store seeds and saved words, so these draws must never change.
#include "check.hpp"

static_assert(mrg32k3a().next_double() == 0x1.041e683c5cd32p-3 &&
              mrg32k3a().next_float() == 0x1.041e68p-3F);

static_assert(mrg32k3a().next_open_double() == 0.12701112204657714);  // L'Ecuyer's first value.

struct draw {
  uint32_t integer;
  uint32_t stretched;
  double as_double;
  float as_float;
};

template <class T, class Bits>
TEST_FN uint64_t hash_of_normal_draws() {
  mrg32k3a generator(2024);
  normal_draws<T> normal;
  uint64_t hash = 0;
  for (int i = 0; i < 1000; ++i) hash = hash * 31 + detail::bit_copy<Bits>(normal(generator));
  return hash;
}

/// tests/programs/device_random.cu checks that a device's two hashes are cuRAND's. The host's last
/// bits are up to its math library.
TEST_FN void normal_and_open(checker& check) {
  CHECK(detail::on_host || hash_of_normal_draws<float, uint32_t>() == 0x310e400178a97602);
  CHECK(detail::on_host || hash_of_normal_draws<double, uint64_t>() == 0x3b5e589847c348aa);

  mrg32k3a generator(2024, 3, 5);
  CHECK(generator.next_open_double() == 0x1.666ce3633878dp-6);
  CHECK(generator.next_open_float() == 0x1.23ed22p-1F);
}

TEST_FN void run(checker& check) {
  normal_and_open(check);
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
