// Draws must round as cuRAND's products do, whatever rounding mode the host is in.
#include <cfenv>
#include <cmath>

#include "check.hpp"

static_assert(sizeof(mrg32k3a) == 24 && __is_trivially_copyable(mrg32k3a));
static_assert(mrg32k3a().next() == 545508589 && mrg32k3a().next_u32(fp64) == 545508615);

/// Rounding matters only just before the product passes a whole number, which it does 209 times.
TEST_FN void stretched(checker& check) {
  constexpr double factor = 1.000000048662;
  for (int gain = 0; gain <= 209; ++gain) {
    const auto centre = static_cast<int64_t>(gain / (factor - 1));
    for (int64_t z = centre - 300; z <= centre + 300; ++z) {
      if (z < 1 || z > mrg_m1::modulus()) continue;
      const auto exact =
          static_cast<uint32_t>(detail::lesser(static_cast<double>(z) * factor, 4294967295.0));
      CHECK(detail::mrg_stretch(static_cast<uint32_t>(z), integer) == exact);
      CHECK(detail::mrg_stretch(static_cast<uint32_t>(z), fp64) == exact);
    }
  }
}

/// A generator whose next value is z: the second component's next is 0, and the first one's z.
TEST_FN mrg32k3a before(uint32_t z) {
  const fast_modulus<uint32_t> m(mrg_m1::modulus());
  return mrg32k3a::from_words({0, m.mul(z, m.inverse(1403580).value), 1, 0, 1, 0});
}

TEST_FN void uniform(checker& check, uint32_t z) {
  const mrg32k3a generator = before(z);
  const volatile double exact = z * 2.3283065498378288e-10;
  const volatile auto rounded = static_cast<float>(exact);
  const volatile double open = z * 2.328306549295727688e-10;
  const auto nearest = static_cast<float>(open);
  const volatile float truncated = nearest > open ? std::nextafter(nearest, 0.0F) : nearest;
  CHECK(truncated > 0 && open < 1);
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST}) {
    CHECK(std::fesetround(mode) == 0);
    CHECK(mrg32k3a(generator).next_double() == exact &&
          mrg32k3a(generator).next_float() == rounded);
    CHECK(mrg32k3a(generator).next_open_double() == open &&
          mrg32k3a(generator).next_open_float() == truncated);
  }
}

/// Against the formula, for the uniform draws of type T.
template <class T>
TEST_FN void normal(checker& check, uint32_t first, uint32_t second, long double error) {
  const array<T, 2> pair = detail::normal_pair<T>({first, second});
  const long double u = static_cast<T>(before(first).next_double());
  const long double v = static_cast<T>(before(second).next_double());
  const long double radius = std::sqrt(-2 * std::log(u));
  const long double angle = 2 * std::acos(-1.0L) * v;
  CHECK(std::abs(pair[0] - radius * std::sin(angle)) <= error * radius);
  CHECK(std::abs(pair[1] - radius * std::cos(angle)) <= error * radius);
}

TEST_FN void normals(checker& check) {
  const auto integer = [&] { return (check.edgy<uint32_t>() - 1) % mrg_m1::modulus() + 1; };
  for (int i = 0; i < 20000; ++i) {
    const uint32_t first = i % 100 == 0 ? mrg_m1::modulus() : integer();
    const uint32_t second = i % 101 == 0 ? mrg_m1::modulus() : integer();
    normal<float>(check, first, second, 1e-6L);
    normal<double>(check, first, second, 2e-15L);
  }
}

TEST_FN void run(checker& check) {
  stretched(check);
  normals(check);
  // Just under a power of two, the product gains a bit.
  for (int bits = 0; bits <= 32; ++bits) {
    for (int64_t z = (int64_t{1} << bits) - 600; z <= (int64_t{1} << bits) + 600; ++z) {
      if (z >= 1 && z <= mrg_m1::modulus()) uniform(check, static_cast<uint32_t>(z));
    }
  }
  for (int bits = 0; bits <= 30; ++bits) uniform(check, 3U << bits);  // The ties.
  for (int i = 0; i < 100000; ++i) uniform(check, check.edgy<uint32_t>() % mrg_m1::modulus() + 1);
}
