// Every layout of a packed table reads back its values, packed or staged.
#include "check.hpp"

static_assert(packed_table<4>::bytes(1212) == 606 && sizeof(packed_table<4>::storage<1212>) == 606);
static_assert(detail::is_same<fastest_packed_table<4, 1212, 38783>, packed_table<4>>);
static_assert(detail::is_same<fastest_packed_table<4, 1212, 38784>, packed_table<8, true>>);
static_assert(detail::is_same<fastest_packed_table<1, 128, 9999>, packed_table<8>>);

template <int Bits, class Staged>
TEST_FN void round_trip(checker& check) {
  constexpr uint32_t count = 37;
  uint32_t values[count];
  for (uint32_t& value : values) value = static_cast<uint32_t>(check.random() >> (64 - Bits));
  const auto stored = packed_table<Bits>::pack(values);
  const packed_table<Bits> table(stored.values, count);
  const auto direct = Staged::pack(values);
  typename Staged::template storage<count> copy;
  const Staged staged = Staged::stage(table, copy.values);
  for (uint32_t i = 0; i < count; ++i) CHECK(table[i] == values[i] && staged[i] == values[i]);
  for (int i = 0; i < copy.size(); ++i) CHECK(copy[i] == direct[i]);
  const int negative = -1;
  CHECK(!Staged::accepts(&negative, 1));
}

template <int... Bits>
WARPMOD_HD void layouts(checker& check) {
  (round_trip<Bits, packed_table<Bits>>(check), ...);
  (round_trip<Bits, packed_table<Bits, true>>(check), ...);
  (round_trip<Bits, packed_table<32, true>>(check), ...);
}

TEST_FN void run(checker& check) { layouts<1, 2, 4, 8, 16, 32>(check); }
