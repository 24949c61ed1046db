// Division with no set-up: every 32-bit divisor, and 2^32 edge-biased 64-bit ones, each at its
// hardest dividends.
#include "../cpp/check.hpp"

template <class T>
WARPMOD_HD void hardest(checker& check, T d) {
  const T any = check.edgy<T>();
  if (d == 0) {
    CHECK(newton_div(any, d).first == ~T{0} && newton_div(any, d).second == any);
    return;
  }
  const T top = ~T{0} / d * d;
  const T near = any / d * d;
  for (const T n : array<T, 8>{top, top - 1, ~T{0}, d, d - 1, any, near, near - 1}) {
    // q * d + r = n, with no overflow and r < d, has one solution.
    const auto [q, r] = newton_div(n, d);
    CHECK(r < d && u128{q} * d + r == n);
  }
}

TEST_FN void run(checker& check) {
  for (uint32_t i = 0; i < 4096; ++i) {
    hardest(check, static_cast<uint32_t>(check.thread * 4096 + i));
    hardest(check, check.edgy<uint64_t>());
  }
}
