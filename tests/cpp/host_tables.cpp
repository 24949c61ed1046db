// What only C++ has of power tables and long numbers on the host.
#include <type_traits>
#include <vector>

#include "check.hpp"

static_assert(sizeof(pow_table_view<uint64_t>) == 72);
static_assert(!std::is_convertible_v<const pow_table<uint32_t>&, pow_table_view<uint32_t>>,
              "a host table must not pass for a kernel's argument");

TEST_FN void run(checker& check) {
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
  CHECK(pow_table_view<uint32_t>().stage(copy.data()).pairs(0).empty());
  CHECK(staged.pairs(25)[1].base == 25);

  const long_modulus<uint32_t> q(1000);
  const uint64_t limbs[] = {5, 99, 1, 99};
  CHECK(q.remainder(strided{+limbs, 2}, 2) == 621 &&
        q.remainder(std::vector<uint32_t>{5, 0, 1}, 3) == 621);
}
