// On a CPU, fp64_ring<uint64_t> uses the CPU's own doubles. Its residues are right, and its
// elements stay in range, in every rounding mode.
#include <cfenv>
#include <cmath>

#include "check.hpp"

TEST_FN void chain(checker& check) {
  const uint64_t m = (uint64_t{1} << 50) - 1 - (check.edgy<uint64_t>() >> 15);
  const fp64_ring<uint64_t> ring(m);
  u128 exact = m - 1 - check.edgy<uint64_t>() % m;
  auto x = ring.from(exact);
  for (int i = 0; i < 20; ++i) {
    const uint64_t y = check.random() % m;
    const auto product = ring.mul(x, ring.from(y));
    x = ring.sub(product, x);
    exact = (exact * y + m - exact) % m;
    CHECK(std::abs(detail::bit_copy<double>(product)) <= static_cast<double>(m));
    CHECK(ring.to(x) == exact);
  }
}

/// With a constant modulus, a compiler that has FMA could fuse two of the product's steps.
#if defined(__x86_64__) && defined(__GNUC__)
__attribute__((target("fma"), flatten))
#endif
static void
constant_modulus(checker& check) {
  static constexpr fp64_ring<uint64_t> ring((uint64_t{1} << 50) - 27);
  for (int i = 0; i < 2000; ++i) {
    const auto a = ring.from(check.random());
    const auto b = ring.from(check.random());
    CHECK(uint64_t{ring.raw(ring.mul(a, b))} == uint64_t{ring.raw(ring.mul(a, b, fp64))});
  }
}

TEST_FN void run(checker& check) {
#if defined(__x86_64__) && defined(__GNUC__)
  if (__builtin_cpu_supports("fma"))
#endif
    constant_modulus(check);
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST}) {
    CHECK(std::fesetround(mode) == 0);
    for (int i = 0; i < 5000; ++i) chain(check);
  }
}
