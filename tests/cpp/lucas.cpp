// is_prime rests on published searches, so its Lucas test must be exactly the published one. These
// are that test's pseudoprimes below 140000: OEIS A217719.
#include <algorithm>
#include <iterator>

#include "check.hpp"

TEST_FN void run(checker& check) {
  const uint32_t published[] = {989,   3239,  5777,  10877,  27971,  29681,  30739,  31631, 39059,
                                72389, 73919, 75077, 100127, 113573, 125249, 137549, 137801};
  for (uint32_t n = 101; n < 140000; n += 2) {
    const bool listed =
        std::find(std::begin(published), std::end(published), n) != std::end(published);
    CHECK(detail::is_lucas_probable_prime(montgomery_ring<uint32_t>(n), integer) ==
          (listed || is_prime(n)));
  }
}
