// plane_modulus at the top of its bounds, which few rows of real data reach.
#include <warpmod/modular/detail/byte_planes.hpp>

#include "check.hpp"

/// A full row, whose bytes and places are all alike but for the last.
template <class T>
TEST_FN void check_row(checker& check, T m, T place, uint32_t byte) {
  const detail::plane_modulus<T> modulus(m);
  const T last_place = static_cast<T>(check.random()) % m;
  const auto last_byte = static_cast<uint32_t>(check.random() % 256);
  const uint32_t others = (detail::most_row_bytes - 1) * byte;
  array<uint32_t, sizeof(T)> sums{};
  for (int plane = 0; plane < sums.size(); ++plane) {
    sums[plane] =
        others * modulus.plane_of(place, plane) + last_byte * modulus.plane_of(last_place, plane);
  }
  CHECK(modulus.reduce(sums) == (u128{place} * others + u128{last_place} * last_byte) % m);

  const auto exact = static_cast<uint64_t>((u128{last_place} << 48) / m);
  CHECK(modulus.modulus() == m && (exact - modulus.ratio_of(last_place)) >> 33 == 0);
}

template <class T>
TEST_FN void check_modulus(checker& check) {
  const T m = check.nonzero<T>();
  check_row<T>(check, m, m, 255);
  check_row<T>(check, m, m - 1, 255);
  check_row<T>(check, m, check.edgy<T>() % m, check.edgy<uint8_t>());
}

TEST_FN void run(checker& check) {
  for (int i = 0; i < trials(detail::on_host ? 200000 : 5000); ++i) {
    check_modulus<uint32_t>(check);
    check_modulus<uint64_t>(check);
  }
}
