// Every 32-bit divisor, set up on the device, at the dividends where an error would show first.
// And every pair of 16-bit values.
#include "../cpp/check.hpp"

/// The largest multiple of d up to `most`, its neighbours, and the ends of the range.
template <class N, class Word, class T>
WARPMOD_HD void hardest(checker& check, Word most, T d) {
  const fast_mod_div<T> fast(d);
  const Word q = most / d;
  const Word top = q * d;
  const auto is = [&](Word n, Word quotient) {
    const auto found = div(N(n), fast);
    return found.first == quotient && found.second == n - quotient * d;
  };
  CHECK(is(most, q) && is(top, q) && is(0, 0));
  CHECK(q == 0 || (is(top - 1, q - 1) && is(d, 1) && is(d - 1, 0)));
}

/// Every operation on one pair of a 16-bit type, against 32-bit arithmetic.
template <class T>
WARPMOD_HD void narrow_pair(checker& check, uint32_t bits) {
  const auto n = static_cast<T>(bits);
  const auto d = static_cast<T>(bits >> 16);
  if (d == 0) return;
  const fast_mod_div<T> fast(d);
  const auto x = static_cast<int>(detail::to_word(n));
  const auto y = static_cast<int>(detail::to_word(d));
  const int floor = x / y - int{x % y != 0 && (x < 0) != (y < 0)};
  const int ceil = floor + int{x % y != 0};
  const int euclid = y > 0 ? floor : ceil;
  const auto is = [](T found, int exact) {
    return ((detail::to_word(found) ^ exact) & 0xffff) == 0;
  };
  CHECK(is(n / fast, x / y) && is(n % fast, x % y) && (n % fast == 0) == (x % y == 0));
  CHECK(is(div_floor(n, fast), floor) && is(div_ceil(n, fast), ceil));
  CHECK(is(div_euclid(n, fast), euclid) && is(rem_euclid(n, fast), x - euclid * y));
  CHECK(is(mod_floor(n, fast), x - floor * y) && is_multiple_of(n, fast) == (x % y == 0));
}

TEST_FN void run(checker& check) {
  constexpr uint64_t index_max = (uint64_t{1} << 52) - 1;
  for (uint32_t i = 0; i < 4096; ++i) {
    const auto d = static_cast<uint32_t>(check.thread * 4096 + i);
    narrow_pair<uint16_t>(check, d);
    narrow_pair<int16_t>(check, d);
    if (d == 0) continue;
    hardest<uint32_t>(check, ~0U, d);
    hardest<index23>(check, (1U << 23) - 1, d);
    hardest<index52>(check, index_max, d);
    hardest<uint64_t>(check, ~uint64_t{0}, d);
    const auto wide = check.nonzero<uint64_t>();
    hardest<index52>(check, index_max, wide);
    hardest<uint64_t>(check, ~uint64_t{0}, wide);

    const auto signed_d = static_cast<int32_t>(d);
    const fast_mod_div<int32_t> fast(signed_d);
    for (const int64_t end : array<int64_t, 2>{-0x80000000LL, 0x7fffffff}) {
      const int64_t q = end / signed_d;
      const auto top = static_cast<int32_t>(q * signed_d);
      CHECK(static_cast<int32_t>(end) / fast == static_cast<int32_t>(q) && top % fast == 0);
      const int32_t inward = end < 0 ? 1 : -1;
      CHECK(q == 0 || (top + inward) / fast == q - (q < 0 ? -1 : 1));
    }
  }
}
