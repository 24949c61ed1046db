// The FP64 model against this CPU's own IEEE 754 arithmetic, in every rounding mode.
#include <cfenv>
#include <cmath>
#include <cstring>

#include "check.hpp"

using detail::f64;
using detail::rounding;

TEST_FN double value(f64 x) {
  double result = 0;
  std::memcpy(&result, &x, sizeof x);
  const volatile double opaque = result;  // Keeps the arithmetic after the change of mode.
  return opaque;
}

TEST_FN bool same(f64 found, double exact) {
  f64 bits{};
  std::memcpy(&bits, &exact, sizeof exact);
  return found.bits == bits.bits;
}

/// Zeros, subnormals and normal numbers of either sign, whose products do not overflow.
TEST_FN f64 operand(checker& check) {
  const uint64_t dice = check.random();
  const uint64_t exponent = dice % 4 == 0 ? dice / 4 % 3 : 960 + dice / 4 % 130;
  const uint64_t fraction = check.edgy<uint64_t>() << (dice >> 20) % 40 << 12 >> 12;
  return {dice >> 63 << 63 | exponent << 52 | fraction};
}

template <rounding Mode>
TEST_FN void compare(checker& check, int mode) {
  CHECK(std::fesetround(mode) == 0);
  for (int i = 0; i < 500000; ++i) {
    const f64 a = operand(check);
    const f64 b = operand(check);
    const f64 product = detail::mul<Mode>(a, b);
    const f64 c = i % 3 == 0 ? detail::negate(product) : operand(check);
    const volatile auto n = check.edgy<uint64_t>();
    CHECK(same(product, value(a) * value(b)));
    CHECK(same(detail::fma<Mode>(a, b, c), std::fma(value(a), value(b), value(c))));
    CHECK(n == 0 || same(detail::convert<Mode>(n), static_cast<double>(n)));
    CHECK(Mode != rounding::nearest || std::abs(value(a)) >= 0x1p51 ||
          same(detail::round(a), std::rint(value(a))));
    CHECK(Mode != rounding::nearest || same(detail::add(a, c), value(a) + value(c)));
  }
}

TEST_FN void run(checker& check) {
  compare<rounding::toward_zero>(check, FE_TOWARDZERO);
  compare<rounding::down>(check, FE_DOWNWARD);
  compare<rounding::up>(check, FE_UPWARD);
  compare<rounding::nearest>(check, FE_TONEAREST);

  for (int i = 0; i < 1000000; ++i) {
    const uint64_t d = check.edgy<uint64_t>() << check.random() % 64 | uint64_t{1} << 63;
    CHECK(detail::normalized_reciprocal(d) == static_cast<uint64_t>(~u128{0} / d));
  }
}
