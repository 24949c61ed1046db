// The byte product in sm_75's quarters agrees with the whole one, which the long numbers' tests
// check.
#include <warpmod/detail/byte_product.cuh>

#include "../cpp/check.hpp"

TEST_FN void run(checker& check) {
  const auto word = [&] { return static_cast<uint32_t>(check.random()); };
  const array<uint32_t, 4> a{word(), word(), word(), word()};
  const array<uint32_t, 2> b{word(), word()};
  array<uint32_t, 4> whole{1, 2, 3, 4};
  array<uint32_t, 4> quarters = whole;
  detail::add_byte_product(whole, a, b);
  detail::add_byte_product_by_quarters(quarters, a, b);
  for (int i = 0; i < 4; ++i) CHECK(whole[i] == quarters[i] && whole[i] > 4);
}
