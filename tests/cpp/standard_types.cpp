// The headers beside the standard library's types.
#include <array>
#include <cstdlib>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "check.hpp"

TEST_FN void run(checker& check) {
  const fast_mod_div<unsigned> d(20);
  CHECK(div(45, d) == std::pair{2, 5} && std::pair{2U, 5LL} == div(45, d));
  CHECK(div(45, d) != std::pair{2, 4} && div(-1, d) != std::pair{0, ~0U});
  CHECK(div(45, d) == div(45L, d));
  std::pair<long, unsigned> pair = div(45, d);
  CHECK(pair.first == 2 && pair.second == 5);
  pair = div(61U, d);
  CHECK(pair.first == 3 && pair.second == 1);
  int q = 0;
  unsigned r = 0;
  std::tie(q, r) = div(45, d);
  CHECK(q == 2 && r == 5 && get<0>(div(61, d)) == 3 && get<1>(div(61, d)) == 1);
  CHECK(std::string(reason(fast_mod_div<uint8_t>::check(256))).find("does not fit") !=
        std::string::npos);

  const std::vector<std::size_t> extents{2, 3};
  const strided_layout<int, up_to(4)> layout(extents, std::array{1, 2}, last_fastest);
  CHECK(layout.offset(4) == 3);
  CHECK(!decltype(layout)::accepts(std::vector(100, 1), std::vector(100, 1)));
}
