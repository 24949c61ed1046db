// A little of every topic, at both widths. scripts/check-optimizers builds it in every way.
#include <vector>

#include "check.hpp"

template <class T>
TEST_FN void division(checker& check) {
  using S = detail::signed_word_t<T>;
  const T n = check.edgy<T>();
  const T d = check.nonzero<T>();
  const auto signed_n = static_cast<S>(n >> 1) - static_cast<S>(d >> 1);
  CHECK(n / fast_mod_div<T>(d) == n / d && div(n, fast_mod_div<T>(d), fp64).second == n % d);
  CHECK(signed_n % fast_mod_div<S>(static_cast<S>(d)) == signed_n % static_cast<S>(d));
  CHECK(newton_div(n, d, fp64).first == n / d &&
        div_ceil(n, fast_mod_div<T>(d)) == (u128{n} + d - 1) / d);

  const strided_layout<T, up_to(4), S> layout({5, 7, 3}, {1, -15, 5}, last_fastest);
  const auto i = static_cast<S>(n % 105);
  CHECK(layout.offset(i) == i / 21 - i / 3 % 7 * 15 + i % 3 * 5 &&
        layout.coordinates(i)[1] == n % 105 / 3 % 7);
}

template <class Ring>
TEST_FN void ring_of(checker& check, const Ring& ring) {
  const auto a = check.edgy<typename Ring::word>();
  const u128 m = ring.modulus();
  CHECK(ring.to(ring.sub(pow(ring, ring.from(a), 3), ring.from(1))) ==
        (u128{a} * a % m * a + m - 1) % m);
}

template <class T>
TEST_FN void modular(checker& check) {
  const T m = check.nonzero<T>();
  ring_of(check, fast_modulus<T>(m));
  ring_of(check, montgomery_ring<T>(m | 1));
  ring_of(check, fp64_ring<T>(m >> 14 | 1));
  ring_of(check, shoup_ring<T>(m >> 3 | 1));
  ring_of(check, dynamic_fold<T>(31, m % 1000 + 1));
  const auto [inverse, exists] = fast_modulus<T>(m | 1).inverse(2);
  CHECK(exists && u128{inverse} * 2 % (m | 1) == 1 % (m | 1));

  std::vector<T> limbs(check.random() % 40);
  u128 remainder = 0;
  u128 squares = 0;
  for (auto limb = limbs.rbegin(); limb != limbs.rend(); ++limb) {
    *limb = check.edgy<T>();
    remainder = (remainder << detail::bits_of<T> | *limb) % m;
    squares = (squares + u128{*limb} * *limb) % m;
  }
  CHECK(long_modulus<T>(m).remainder(limbs, limbs.size()) == remainder);
  CHECK(fast_modulus<T>(m).dot(limbs.data(), limbs.data(), limbs.size()) == squares);
}

template <class T>
TEST_FN void tables(checker& check, T modulus) {
  const pow_table<T> table(modulus, {1, 100}, {1, 10});
  std::vector<uint64_t> copy(table.bytes() / 8);
  const pow_table_view<T> staged = table.stage(copy.data());
  for (uint64_t z = 1; z <= 100; ++z) {
    for (uint64_t r = 1; r <= 10; ++r) {
      int found = 0;
      for (const auto pair : staged.pairs(table.value(z, r)))
        found += pair.base == z && pair.exponent == r;
      CHECK(found == 1 && staged.contains(table.value(z, r)));
    }
  }
  const T values[] = {3, 15, 9, 0, static_cast<T>(check.random() % 16)};
  const auto stored = packed_table<4>::pack(values);
  for (int i = 0; i < 5; ++i) CHECK(packed_table<4>(stored.values, 5)[i] == values[i]);
}

template <class T>
TEST_FN void of_width(checker& check) {
  for (int i = 0; i < 2000; ++i) division<T>(check), modular<T>(check);
  tables<T>(check, 65521);
  tables<T>(check, ~T{0});
  int primes = 0;
  for (T n = ~T{0} - 99; n != 0; ++n) primes += is_prime(n);
  CHECK(primes == (detail::is_narrow<T> ? 4 : 3));
}

TEST_FN void run(checker& check) {
  of_width<uint32_t>(check);
  of_width<uint64_t>(check);
  ring_of(check, goldilocks{});
  ring_of(check, mrg_m1{});
  CHECK(pow_table<uint64_t>(65521, {1, 100}, {1, 10}).pairs(25).size() == 2);
  CHECK(mrg32k3a().next_u32() == 545508615 && mrg32k3a(0, 1).next() == 341016048);
}
