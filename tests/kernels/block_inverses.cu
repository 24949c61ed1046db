// Inverses by a whole block of 128 threads, against one at a time.
#include "../cpp/check.hpp"

template <class Ring>
TEST_FN void check_ring(checker& check, const Ring& ring) {
  constexpr int count = 3;
  const fast_modulus<typename Ring::word> m(ring.modulus());
  element_t<Ring> x[count];
  element_t<Ring> inverses[count];
  for (int i = 0; i < count; ++i) x[i] = inverses[i] = ring.from(check.edgy<typename Ring::word>());

  // Twice in a row, so that the second call meets the first one's shared memory.
  block_inverse<128>(ring, inverses);
  for (int i = 0; i < count; ++i) CHECK(ring.to(inverses[i]) == m.inverse(ring.to(x[i])).value);
  block_inverse<128>(ring, inverses);
  for (int i = 0; i < count; ++i) {
    CHECK(ring.to(inverses[i]) == (m.inverse(ring.to(x[i])).exists ? ring.to(x[i]) : 0));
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
