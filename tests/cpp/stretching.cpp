// next_u32() must round as cuRAND's product does. That matters only just before the product passes
// a whole number, which it does 209 times.
#include "check.hpp"

static_assert(sizeof(mrg32k3a) == 24 && __is_trivially_copyable(mrg32k3a));
static_assert(mrg32k3a().next() == 545508589 && mrg32k3a().next_u32(fp64) == 545508615);

TEST_FN void run(checker& check) {
  constexpr double factor = 1.000000048662;
  for (int gain = 0; gain <= 209; ++gain) {
    const auto centre = static_cast<int64_t>(gain / (factor - 1));
    for (int64_t z = centre - 300; z <= centre + 300; ++z) {
      if (z < 1 || z > mrg_m1::modulus()) continue;
      const auto exact =
          static_cast<uint32_t>(detail::lesser(static_cast<double>(z) * factor, 4294967295.0));
      CHECK(mrg32k3a::stretch(static_cast<uint32_t>(z), integer) == exact);
      CHECK(mrg32k3a::stretch(static_cast<uint32_t>(z), fp64) == exact);
    }
  }
}
