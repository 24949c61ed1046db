// Inverses by a whole block of 128 threads, against one at a time.
#include "../cpp/check.hpp"

template <class Ring>
TEST_FN void check_ring(checker& check, const Ring& ring) {
  constexpr int count = 3;
  element_t<Ring> x[count];
  for (auto& a : x) a = ring.from(check.edgy<typename Ring::word>());

  // Twice, so that the second call meets the first one's shared memory.
  WARPMOD_NO_UNROLL
  for (int turn = 0; turn < 2; ++turn) {
    typename Ring::word expected[count];
    for (int i = 0; i < count; ++i) expected[i] = inverse_alone(ring.to(x[i]), ring.modulus());
    block_inverse<128>(ring, x);
    for (int i = 0; i < count; ++i) CHECK(ring.to(x[i]) == expected[i]);
  }
}

TEST_FN void run(checker& check) {
  const uint32_t m = 1000000007 + blockIdx.x;
  check_ring(check, fast_modulus<uint32_t>(m));
  check_ring(check, fast_modulus<uint64_t>(~uint64_t{0} - blockIdx.x));
  check_ring(check, montgomery_ring<uint32_t>(m | 1));
  check_ring(check, fp64_ring<uint64_t>(uint64_t{m} * 65521));
  check_ring(check, fold<61, 1>{});
}
