// What only C++ has of power tables and long numbers on the host.
#include <algorithm>
#include <type_traits>
#include <vector>

#include "check.hpp"

static_assert(sizeof(pow_table_view<uint64_t>) == 96);
static_assert(!std::is_convertible_v<const pow_table<uint32_t>&, pow_table_view<uint32_t>>,
              "a host table must not pass for a kernel's argument");

/// Keys that are as close as a bucket must tell apart, and crowd it.
template <class Bucket>
void buckets_tell_neighbours_apart(checker& check) {
  constexpr uint32_t buckets = Bucket::fewest_buckets;
  for (int trial = 0; trial < 2000; ++trial) {
    const uint64_t first = check.random() >> 8 << 8;
    const uint64_t keys[] = {first + 1, first + 3, first + 3, first + 5, first + 7, first + 9};
    const uint32_t count = 1 + static_cast<uint32_t>(trial % 6);
    const auto bucket = Bucket::of(keys, 0, count, buckets);
    for (uint64_t key = first; key < first + 11; ++key) {
      const auto place = detail::key_place::of(key, buckets);
      const auto position = static_cast<uint32_t>(std::find(keys, keys + count, key) - keys);
      const bool is_inside = position < count && position < Bucket::slots;
      CHECK(bucket.find(place) == (is_inside ? position : detail::no_position));
      CHECK(is_inside || position == count || bucket.may_follow(place));
    }
  }
}

/// A filter never turns away a value that has pairs, and it turns away most that have none.
template <class T>
void filters(checker& check, T modulus) {
  const pow_table<T> table(modulus, {2, 201}, {3, 52});
  for (const size_t bytes : {0U, 3U, 1000U, 1300U, 10001U, 100000U}) {
    std::vector<uint32_t> shared(bytes / 4, ~0U);
    const auto view = table.view().stage_filter(shared.data(), bytes);
    for (uint32_t i = 0; i < table.size(); i += 7) {
      const T value = table.value(table.pair(i).base, table.pair(i).exponent);
      CHECK(view.contains(value) && view.contains(value + 1) == !table.pairs(value + 1).empty());
      CHECK(!view.contains(i128{value} + modulus) && !view.contains(i128{value} - (i128{1} << 64)));
    }
    int set = 0;
    for (const uint32_t word : shared) set += __builtin_popcount(word);
    CHECK(bytes != 10001 || set < 2500 * 32 / 3);
  }
}

TEST_FN void run(checker& check) {
  buckets_tell_neighbours_apart<detail::small_bucket<uint64_t>>(check);
  buckets_tell_neighbours_apart<detail::large_bucket<uint64_t>>(check);
  filters<uint32_t>(check, 4294967291);
  filters<uint64_t>(check, 1000003);
  filters<uint64_t>(check, ~uint64_t{58});

  const pow_table<uint32_t> table(65521, {1, 100}, {1, 10});
  std::vector<uint64_t> found;
  for (const auto [base, exponent] : table.view().pairs(25))
    found.insert(found.end(), {base, exponent});
  CHECK(found == std::vector<uint64_t>{5, 2, 25, 1} && table.value(5, 2) == 25);
  CHECK(table.pairs(-1).empty() && table.pairs((1LL << 32) + 25).empty() &&
        table.pairs(1).size() == 10);
  CHECK(pow_table_view<uint32_t>().pairs(0).empty() &&
        pow_table<uint64_t>(7, {2, 1}, {0, ~0ULL}).size() == 0);

  // Ranges and iterators outlive the table and the range that they came from.
  found.clear();
  for (const auto pair : pow_table<uint64_t>(65521, {1, 100}, {1, 10}).pairs(25))
    found.push_back(pair.base);
  auto of_table = pow_table<uint32_t>(65521, {1, 100}, {1, 10}).pairs(25).begin();
  auto of_view = table.view().pairs(25).begin();
  CHECK(found == std::vector<uint64_t>{5, 25} && (*++of_table).base == 25 &&
        (*++of_view).base == 25);
  CHECK(table.pairs_at(1LL << 32).empty() && pow_table<uint32_t>(7, {0, -1}, {-3, -5}).size() == 0);

  std::vector<uint64_t> copy(table.bytes() / 8);
  const auto staged = table.stage(copy.data());
  for (uint32_t value = 0; value < 65521; ++value) CHECK(staged.find(value) == table.find(value));
  CHECK(!pow_table_view<uint32_t>().contains(5) && !pow_table_view<uint64_t>().contains(0));
  CHECK(pow_table_view<uint32_t>().stage(copy.data()).pairs(0).empty());
  CHECK(staged.pairs(25)[1].base == 25);

  const long_modulus<uint32_t> q(1000);
  const uint64_t limbs[] = {5, 99, 1, 99};
  CHECK(q.remainder(strided{+limbs, 2}, 2) == 621 &&
        q.remainder(std::vector<uint32_t>{5, 0, 1}, 3) == 621);
}
