// Folding with constants fixed at compile time, against 128-bit arithmetic.
#include "check.hpp"

constexpr uint64_t bound_209 = 0x013991c1ffffffcc;
static_assert(mrg_m1::single_fold_bound() == bound_209);
static_assert(mrg_m1::folds_for(bound_209) == 1 && mrg_m1::folds_for(bound_209 + 1) == 2);
static_assert(mrg_m1::fold_once(bound_209) == 2ULL * mrg_m1::modulus() - 1);
static_assert(mrg_m1::fold_once(bound_209 + 1) == 2ULL * mrg_m1::modulus());
static_assert(mrg_m1::reduce(-1) == 4294967086 && mrg_m2::mul(-1, -1) == 1);
static_assert(goldilocks::modulus() == 0xffffffff00000001 && mersenne61::reduce(1ULL << 61) == 1);
static_assert(goldilocks::mul(18446744073441120255U, 2) == 8053071868);
static_assert(dynamic_fold<uint32_t>(32, 209).single_fold_bound() == bound_209);
static_assert(dynamic_fold<uint64_t>().modulus() == 3 && !dynamic_fold<uint32_t>::accepts(8, 86));

WARPMOD_HD constexpr u128 value(uint128 x) { return u128{x.high} << 64 | x.low; }
WARPMOD_HD constexpr u128 value(uint64_t x) { return x; }

/// Halves that are often all ones or all zeros, where carries go wrong.
template <class Word>
WARPMOD_HD Word by_halves(checker& check) {
  if (sizeof(Word) == 4 || check.random() % 2 == 0) return check.edgy<Word>();
  return static_cast<Word>(detail::join(check.edgy<uint32_t>(), check.edgy<uint32_t>()));
}

template <int K, uint64_t C>
TEST_FN void one_modulus(checker& check) {
  using ring = fold<K, C>;
  using word = typename ring::word;
  constexpr u128 m = (u128{1} << K) - C;
  constexpr u128 bound = value(ring::single_fold_bound());
  constexpr auto low = static_cast<uint64_t>(bound);
  constexpr auto high = static_cast<uint64_t>(bound >> 64);
  const dynamic_fold<word> dynamic(K, C);
  CHECK(ring::modulus() == m && value(dynamic.single_fold_bound()) == bound);
  CHECK((bound + 1) % (m + C) + (bound + 1) / (m + C) * C >= 2 * m);

  WARPMOD_NO_UNROLL
  for (int i = 0; i < trials(20000); ++i) {
    const word a = by_halves<word>(check);
    const word b = by_halves<word>(check);
    const auto x = detail::join(a, b);
    CHECK(ring::reduce(x) == value(x) % m && dynamic.reduce(x) == value(x) % m);
    CHECK(ring::reduce(a) == a % m && ring::mul(a, b) == u128{a} * b % m);
    CHECK(value(ring::fold_once(x)) == value(x) % (m + C) + value(x) / (m + C) * C);
    CHECK(value(dynamic.fold_once(x)) == value(ring::fold_once(x)));
    const auto negative = static_cast<detail::signed_word_t<word>>(a);
    CHECK(ring::reduce(negative) == static_cast<u128>(negative % i128{m} + i128{m}) % m);

    const auto p = ring::from(static_cast<word>(m - 1 - a % m));
    const auto q = ring::from(static_cast<word>(m - 1 - b % m));
    CHECK(ring::to(ring::mul(p, q, integer)) == u128{p.raw()} * q.raw() % m);
    CHECK(ring::mul(p, q, fp64) == ring::mul(p, q, integer));
    const auto product = dynamic.mul(dynamic.from(p.raw()), dynamic.from(q.raw()));
    CHECK(product.raw() == ring::mul(p, q).raw());
    CHECK(ring::to(ring::add(p, q)) == (u128{p.raw()} + q.raw()) % m);
    CHECK(ring::to(ring::sub(p, q)) == (m + p.raw() - q.raw()) % m);

    // Both sides of the bound.
    const u128 under = bound - value(x) % (bound + 1);
    CHECK(ring::reduce(at_most<low, high>(under)) == under % m);
    CHECK(ring::reduce(at_most<low + 1, high + (low + 1 == 0)>(under + 1)) == (under + 1) % m);
  }
}

/// The estimate of a quotient is worst where C is largest, and its ratio rounds either way.
template <class Word>
TEST_FN void reciprocals(checker& check) {
  WARPMOD_NO_UNROLL
  for (int i = 0; i < trials(200000); ++i) {
    constexpr int width = detail::bits_of<Word>;
    const int k = i % 2 == 0 ? width : 2 + static_cast<int>(check.random() % (width - 1));
    const Word most = (~Word{0} >> (width - k)) / 3;
    const dynamic_fold<Word> ring(k, most - by_halves<Word>(check) % most);
    const Word m = ring.modulus();
    const Word a = m - 1 - by_halves<Word>(check) % m;
    const Word b = m - 1 - by_halves<Word>(check) % m;
    CHECK(ring.mul(ring.assume_reduced(a), ring.assume_reduced(b)).raw() == u128{a} * b % m);
    const auto x = detail::join(a, by_halves<Word>(check));
    CHECK(ring.reduce(x) == value(x) % m && ring.reduce(detail::mul_wide(a, m)) == 0);
  }
}

TEST_FN void run(checker& check) {
  reciprocals<uint32_t>(check);
  reciprocals<uint64_t>(check);
  one_modulus<2, 1>(check);
  one_modulus<8, 85>(check);
  one_modulus<16, 15>(check);
  one_modulus<31, 1>(check);
  one_modulus<31, 19>(check);
  one_modulus<31, (1 << 27) - 1>(check);
  one_modulus<32, 1>(check);
  one_modulus<32, 209>(check);
  one_modulus<32, 22853>(check);
  one_modulus<32, 65536>(check);
  one_modulus<32, 0x55555555>(check);
  one_modulus<33, 9>(check);
  one_modulus<50, (1ULL << 40) - 1>(check);
  one_modulus<61, 1>(check);
  one_modulus<62, (1ULL << 36) - 1>(check);
  one_modulus<63, 25>(check);
  one_modulus<64, 1>(check);
  one_modulus<64, 59>(check);
  one_modulus<64, 0xffffffff>(check);
  one_modulus<64, (1ULL << 40) - 1>(check);
  one_modulus<64, 0x5555555555555555>(check);
}
