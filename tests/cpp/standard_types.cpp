// The headers beside the standard library's types.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "check.hpp"

#if __cplusplus >= 202002L
static_assert(std::uniform_random_bit_generator<mrg32k3a>);
#endif
static_assert(mrg32k3a::min() == 1 && mrg32k3a::max() == 4294967087 &&
              mrg32k3a::max - mrg32k3a::min == 4294967086 && mrg32k3a()() == 545508589);

TEST_FN void distributions(checker& check) {
  mrg32k3a generator(7);
  std::normal_distribution<double> normal(5, 2);
  std::uniform_int_distribution<uint64_t> wide;
  constexpr int count = 100000;
  double sum = 0;
  double squares = 0;
  int high = 0;
  for (int i = 0; i < count; ++i) {
    const double x = normal(generator) - 5;
    sum += x;
    squares += x * x;
    high += static_cast<int>(wide(generator) >> 63);
  }
  CHECK(std::abs(sum / count) < 0.03 && std::abs(squares / count - 4) < 0.1);
  CHECK(std::abs(high - count / 2) < 800);

  const std::vector<int> sorted{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  std::vector<int> cards = sorted;
  std::shuffle(cards.begin(), cards.end(), generator);
  CHECK(cards != sorted && std::is_permutation(cards.begin(), cards.end(), sorted.begin()));

  mrg32k3a other = generator;
  other.discard(2);
  generator();
  CHECK(other != generator);
  generator();
  CHECK(other == generator);
  CHECK(mrg32k3a::from_words({1, 2, 3, 4, 5, 6}) != mrg32k3a::from_words({1, 2, 3, 4, 5, 7}));
}

TEST_FN void run(checker& check) {
  distributions(check);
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
