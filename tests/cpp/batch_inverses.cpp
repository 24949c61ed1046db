// Many inverses at once, in every kind of ring, against one at a time.
#include "check.hpp"

WARPMOD_HD constexpr uint32_t inverse_at(int place) {
  uint32_t x[] = {3, 0, 17, 4};
  batch_inverse(fast_modulus<uint32_t>(10), x);
  return x[place];
}
static_assert(inverse_at(0) == 7 && inverse_at(1) == 0 && inverse_at(2) == 3 && inverse_at(3) == 0);

template <class Ring>
TEST_FN void check_ring(checker& check, const Ring& ring) {
  constexpr int few = 5;
  constexpr int most = 70;
  element_t<Ring> x[most];
  for (auto& a : x) {
    // A difference leaves a ring of doubles with its other forms of 0.
    const auto any = ring.from(check.edgy<typename Ring::word>());
    a = check.random() % 8 == 0 ? ring.sub(ring.add(any, any), ring.add(any, any)) : any;
  }
  const auto is_inverse = [&](element_t<Ring> inverse, int i) {
    return ring.to(inverse) == inverse_alone(ring.to(x[i]), ring.modulus());
  };

  element_t<Ring> held[few] = {x[0], x[1], x[2], x[3], x[4]};
  batch_inverse(ring, held);
  for (int i = 0; i < few; ++i) CHECK(is_inverse(held[i], i));

  element_t<Ring> inverses[most]{};
  const auto count = static_cast<int>(check.random() % (most + 1));
  batch_inverse(ring, x, count, inverses);
  for (int i = 0; i < most; ++i)
    CHECK(i < count ? is_inverse(inverses[i], i) : ring.to(inverses[i]) == 0);
}

TEST_FN void run(checker& check) {
  for (int trial = 0; trial < trials(100); ++trial) {
    const bool is_prime = trial % 2 == 0;
    const uint32_t narrow = is_prime ? 2013265921 : check.edgy<uint32_t>() / 4 + 1;
    const uint64_t wide = is_prime ? (uint64_t{1} << 50) - 27 : (check.edgy<uint64_t>() >> 15) + 1;
    check_ring(check, fast_modulus<uint64_t>(wide));
    check_ring(check, prime_field<uint32_t>(65521));
    check_ring(check, montgomery_ring<uint64_t>(wide | 1));
    check_ring(check, fp64_ring<uint64_t>(wide));
    check_ring(check, shoup_ring<uint32_t>(narrow));
    check_ring(check, dynamic_fold<uint32_t>(31, 1 + trial));
    check_ring(check, fold<61, 1>{});
  }
}
