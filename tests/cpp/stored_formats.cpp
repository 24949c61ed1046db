// What users may have stored, as release 0.2.0 wrote it. These values must never change.
// pinned_draws.cpp has the generator's.
#include <cmath>

#include "check.hpp"

// A modulus on each side of every choice of stored form.
static_assert(mod_int<1000000000U>(123456789012345).raw() == 789012345U);
static_assert(mod_int<998244353U>(123456789012345).raw() == 5220442U);
static_assert(mod_int<2013265921U>(123456789012345).raw() == 964558884U);
static_assert(mod_int<2130706433U>(123456789012345).raw() == 662107041U);
static_assert(mod_int<2147483647U>(123456789012345).raw() == 101629962U);
static_assert(mod_int<4294967291U>(123456789012345).raw() == 2656064623U);
static_assert(mod_int<4294967311U>(123456789012345).raw() == 2248624961U);
static_assert(mod_int<1125899906842597U>(123456789012345).raw() == 123456789012345U);
static_assert(mod_int<1125899906842679U>(123456789012345).raw() == 788080320785590U);
static_assert(mod_int<1000000000000000000U>(123456789012345).raw() == 123456789012345U);
static_assert(mod_int<2305843009213693951U>(123456789012345).raw() == 123456789012345U);
static_assert(mod_int<18446744069414584321U>(123456789012345).raw() == 123456789012345U);
static_assert(mod_int<18446744073709551557U>(123456789012345).raw() == 7283950551728355U);

/// A digest of the transform of 1, 2, 5, 10 and so on, with the default root.
template <class T>
uint64_t transformed(uint64_t prime, uint64_t points, wrapping wrap) {
  std::vector<T> x(points);
  for (uint64_t i = 0; i < points; ++i) x[i] = static_cast<T>(i * i + 1);
  ntt<T>({prime}, points, wrap).forward(x.data(), 1);
  uint64_t digest = 0;
  for (const T value : x) digest = digest * 0x9e3779b97f4a7c15 + value;
  return digest;
}

void run(checker& check) {
  CHECK(transformed<uint32_t>(8380417U, 256, cyclic) == 0x628243ab342db6aa);
  CHECK(transformed<uint32_t>(2013265921U, 131072, cyclic) == 0x7b3a43257b169fde);
  CHECK(transformed<uint64_t>(1125899906826241U, 4096, cyclic) == 0x9ebfb451b535f614);
  CHECK(transformed<uint64_t>(18446744069414584321U, 8192, cyclic) == 0x49cc27a28ea13f7c);
  CHECK(transformed<uint32_t>(8380417U, 256, negacyclic) == 0x228013491ab0dd63);
  CHECK(transformed<uint32_t>(2013265921U, 131072, negacyclic) == 0xe29ed5068a06c3d9);
  CHECK(transformed<uint64_t>(1125899906826241U, 4096, negacyclic) == 0xb21f279ab8b2e205);
  CHECK(transformed<uint64_t>(18446744069414584321U, 8192, negacyclic) == 0x61f274a1b6fe0f94);

  // The words of a spare normal draw, and its value, whose last bits follow the math library.
  mrg32k3a generator(42);
  normal_draws<double> normal;
  for (int i = 0; i < 3; ++i) normal(generator);
  const array<uint32_t, 2> words{3812527636, 1283817851};
  CHECK(normal.to_words()[0] == words[0] && normal.to_words()[1] == words[1]);
  CHECK(std::abs(normal_draws<double>::from_words(words)(generator) - -0.147673767) < 1e-9);
  CHECK(std::abs(normal_draws<float>::from_words(words)(generator) - -0.1476736F) < 1e-5F);
}
