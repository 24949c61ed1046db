// A table's pairs with the standard library, in C++17 and C++20.
#include <algorithm>
#include <iterator>
#include <numeric>
#include <set>
#include <type_traits>
#include <vector>

#include "check.hpp"

/// `ones` are the pairs of 1 among the bases 1 to 6 and exponents 1 to 6, modulo 7.
template <class Range>
void with_algorithms(checker& check, const Range& ones) {
  using iterator = typename Range::iterator;
  using traits = std::iterator_traits<iterator>;
  static_assert(
      std::is_same_v<typename traits::iterator_category, std::random_access_iterator_tag>);
  static_assert(std::is_same_v<typename traits::value_type, power_pair>);

  const std::vector<power_pair> expected{{1, 1}, {1, 2}, {1, 3}, {1, 4}, {1, 5},
                                         {1, 6}, {2, 3}, {2, 6}, {3, 6}, {4, 3},
                                         {4, 6}, {5, 6}, {6, 2}, {6, 4}, {6, 6}};
  const auto first = ones.begin();
  const auto end = ones.end();
  CHECK(std::vector(first, end) == expected && std::set(first, end).size() == 15);
  CHECK(std::distance(first, end) == 15 && first - end == -15 && std::is_sorted(first, end));
  CHECK(std::equal(expected.rbegin(), expected.rend(), std::make_reverse_iterator(end)));
  CHECK(std::lower_bound(first, end, power_pair{4, 0}) == first + 9 && 9 + first == end - 6);
  CHECK(std::find(first, end, power_pair{2, 2}) == end && std::max_element(first, end)->base == 6);
  CHECK(std::prev(end)->exponent == 6 && end[-2] == expected[13] && iterator() == iterator());
  CHECK(first < end && first <= end && end > first && end >= first && !(end < first));
  CHECK(expected[1] > expected[0] && expected[5] <= expected[6] && expected[6] >= expected[5]);

  iterator at;
  at = first;
  const iterator before = at++;
  const iterator after = at--;
  CHECK(before == first && after == first + 1 && at == first);

#ifdef __cpp_lib_ranges
  static_assert(std::ranges::random_access_range<Range> && std::ranges::sized_range<Range>);
  static_assert(std::ranges::view<Range> && std::ranges::borrowed_range<Range>);
  CHECK(std::ranges::count(ones, 6U, &power_pair::exponent) == 6);
  CHECK(std::ranges::find(Range(ones), 5U, &power_pair::base)->exponent == 6);
  CHECK(std::ranges::max(ones) == expected[14]);
  CHECK(std::ranges::equal(ones | std::views::reverse | std::views::take(2),
                           std::vector{expected[14], expected[13]}));
#endif
}

TEST_FN void run(checker& check) {
  const pow_table<uint32_t> table(7, {1, 6}, {1, 6});
  with_algorithms(check, table.view().pairs(1));
  with_algorithms(check, pow_table<uint64_t>(7, {1, 6}, {1, 6}).pairs(1));
  const auto none = table.pairs(0);
  CHECK(std::vector(none.begin(), none.end()).empty());
}
