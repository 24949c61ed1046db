// The hardware's approximate reciprocals are within the bounds that the proofs use, at every input
// from 1 to 2^64 for FP32, and to 2^128 for FP64.
#include "../cpp/check.hpp"

/// The residual of an FMA is exact here, or rounded far below the bound.
WARPMOD_HD bool within(double x, double reciprocal, int bits) {
  return fabs(::fma(x, reciprocal, -1.0)) <= ldexp(1.0, -bits);
}

TEST_FN void run(checker& check) {
  const auto leading = static_cast<uint32_t>(check.thread);  // 20 bits of the significand.
  for (uint32_t exponent = 0; exponent <= 128; ++exponent) {
    for (uint32_t rest = 0; rest < 8 && exponent <= 64; ++rest) {
      const float x = __uint_as_float((127 + exponent) << 23 | leading << 3 | rest);
      CHECK(within(x, detail::ptx::reciprocal(x), detail::f32_reciprocal_bits));
    }
    // The FP64 instruction reads only the high word, so the error peaks at the ends of the low one.
    const auto high = static_cast<int>((1023 + exponent) << 20 | leading);
    const double estimate = detail::ptx::reciprocal(__hiloint2double(high, 0));
    for (const int low : array<int, 3>{0, -1, check.edgy<int>()}) {
      const double x = __hiloint2double(high, low);
      CHECK(detail::ptx::reciprocal(x) == estimate &&
            within(x, estimate, detail::f64_reciprocal_bits));
    }
  }
}
