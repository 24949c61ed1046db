// is_prime against a sieve, for every 32-bit n. Each thread sieves its own 4096 numbers.
#include "../cpp/check.hpp"

TEST_FN void run(checker& check) {
  constexpr uint32_t span = 4096;
  const auto first = static_cast<uint32_t>(check.thread * span);
  uint32_t composite[span / 32] = {first == 0 ? 3U : 0U};
  for (uint32_t p = 2; p < 65536 && p * p <= first + (span - 1); p += 1 + p % 2) {
    const uint32_t start = p * p >= first ? p * p - first : (p - first % p) % p;
    for (uint32_t i = start; i < span; i += p) composite[i / 32] |= 1U << i % 32;
  }
  for (uint32_t i = 0; i < span; ++i) {
    const bool prime = (composite[i / 32] >> i % 32 & 1) == 0;
    CHECK(is_prime(first + i) == prime && is_prime(uint64_t{first} + i) == prime);
  }
}
