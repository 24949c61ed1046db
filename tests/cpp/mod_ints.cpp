// mod_int against 128-bit arithmetic, with a modulus on each side of every choice of reduction.
#include "check.hpp"

using f7 = mod_int<7>;
static_assert(f7(-1).value() == 6 && f7(~0ULL) == 1 && f7(-(i128{1} << 100)) == 5 && f7{} == 0);
static_assert((3 * f7(5) - 2) / 4 == 5 && f7(3).pow(6) == 1 && f7(3).inverse() == 5);
static_assert(f7(index52(9)) == 2 && f7(uint128{0, 1}) == 2 && f7(int8_t{-128}) == 5);
static_assert(mod_int<10>(4).inverse() == 0 && mod_int<1>(5).pow(0) == 0 && 1 / mod_int<1>{} == 0);
static_assert(sizeof(mod_int<0xffffffff>) == 4 && sizeof(mod_int<0x100000000>) == 8);
static_assert(__is_trivially_constructible(baby_bear) && __is_trivially_copyable(goldilocks_int));

enum { twelve = 12 };
static_assert(f7(true) == 1 && f7('a') == 97 && f7(U'a') * twelve == 2 && f7(3).pow(true) == 3);
static_assert(fast_modulus<uint32_t>(7).mul('a', true) == 6 && mersenne31::reduce(twelve) == 12);
static_assert(f7(3).halve() == 5 && f7(3).div_2exp(2) == 6 && f7(2) * f7(4).prepare() == 1);

// Stored words never change. These are sppark's for 1 and for 2^32.
static_assert(baby_bear(1).raw() == 0x0ffffffe && baby_bear(1ULL << 32).raw() == 0x45dddde3);
static_assert(koala_bear(1).raw() == 0x01fffffe && koala_bear(1ULL << 32).raw() == 0x17f7efe4);
static_assert(goldilocks_int(5).raw() == 5);

template <uint64_t M, bool IsMontgomery>
TEST_FN void one_modulus(checker& check) {
  using f = mod_int<M>;
  using word = typename f::word;
  using ring = typename f::ring;
  static_assert(f::is_montgomery == IsMontgomery && f::modulus() == M);
  constexpr u128 radix = IsMontgomery ? (u128{1} << 8 * sizeof(word)) % M : 1;
  const auto is = [](f found, u128 exact) {
    return found.value() == exact % M && found.raw() == exact % M * radix % M;
  };

  WARPMOD_NO_UNROLL
  for (int i = 0; i < trials(5000); ++i) {
    const u128 a = i % 2 == 0 ? check.edgy<word>() % M : M - 1 - check.edgy<word>() % M;
    const u128 b = i % 3 == 0 ? check.random() % M : M - 1 - check.edgy<word>() % M;
    const f x(a);
    const f y(static_cast<word>(b));
    CHECK(is(x + y, a + b) && is(x - y, a + M - b) && is(-x, M - a) && (x == y) == (a == b));
    CHECK(is(ring::mul(x, y, integer), a * b) && is(ring::mul(x, y, fp64), a * b));
    const auto w = y.prepare();
    CHECK(is(ring::mul(x, w, integer), a * b) && is(ring::mul(x, w, fp64), a * b));
    if constexpr (M % 2 == 1) {
      const auto k = static_cast<int>(check.random() % 70);
      CHECK(is(x.halve() * 2, a) && is(x.div_2exp(k) * f(2).pow(k), a));
      CHECK(x.halve().raw() < M && x.div_2exp(k).raw() < M);
    }
    CHECK(is(x.pow(5), a * a % M * a % M * a % M * a));

    const auto [inverse, exists] = ring::inverse(x);
    CHECK(exists == (gcd(x.value(), M) == 1) && (exists ? x * inverse == 1 : inverse == 0));

    const auto n = check.edgy<int64_t>();
    const auto plain = [](i128 any) { return static_cast<u128>(any % i128{M} + i128{M}); };
    CHECK(is(n, plain(n)) && is(static_cast<int32_t>(n), plain(static_cast<int32_t>(n))));
    CHECK(is(static_cast<word>(n), static_cast<word>(n)));

    const f terms[] = {x, y, x};
    CHECK(is(dot(ring{}, terms, terms + 1, 2), a * b % M * 2));
  }
}

TEST_FN void assignments(checker& check) {
  koala_bear x = 5;
  CHECK((x += 2) == 7 && (x -= 10) == -3 && (x *= -4) == 12 && (x /= 3) == 4 && +x != 5);
  CHECK((x *= x.prepare()) == 16 && (x = koala_bear(2).prepare() * 2) == 4);
  const koala_bear steps[] = {++x, x++, --x, x--};
  for (const koala_bear seen : steps) CHECK(seen == 5 && x == 4);
}

template <class T, class Method>
TEST_FN bool agrees(T x, T m, Method method) {
  const auto [inverse, exists] = fast_modulus<T>(m).inverse(x, method);
  return exists == (gcd(x, m) == 1) && inverse < m &&
         (exists ? u128{x} * inverse % m == 1 % m : inverse == 0);
}

/// Every residue of a small modulus, and the extremes of a quotient's error.
template <class Method>
TEST_FN void inverses(checker& check, Method method) {
  for (uint32_t m = 1; m < 40; ++m) {
    for (uint32_t x = 0; x < m; ++x) CHECK(agrees(x, m, method));
  }
  WARPMOD_NO_UNROLL
  for (int i = 0; i < trials(3000); ++i) {
    const auto m = check.nonzero<uint64_t>();
    // A first quotient that is next to the largest that FP32 takes.
    const uint64_t near = (m >> 17) + check.edgy<uint64_t>() % ((m >> 36) + 3);
    CHECK(agrees(i % 2 == 0 ? near : check.edgy<uint64_t>(), m, method));
    CHECK(agrees(check.edgy<uint32_t>(), check.nonzero<uint32_t>(), method));
  }
}

TEST_FN void run(checker& check) {
  one_modulus<1, true>(check);
  one_modulus<2, false>(check);
  one_modulus<6, false>(check);
  one_modulus<998244353, true>(check);
  one_modulus<1000000000, false>(check);
  one_modulus<baby_bear::modulus(), true>(check);
  one_modulus<koala_bear::modulus(), true>(check);
  one_modulus<0x40000002, false>(check);
  one_modulus<0x7ffffffe, false>(check);
  one_modulus<0x7fffffff, false>(check);
  one_modulus<0x80000000, false>(check);
  one_modulus<0x80000001, true>(check);
  one_modulus<0xfffffffe, false>(check);
  one_modulus<0xffffffff, true>(check);
  one_modulus<0x100000000, false>(check);
  one_modulus<0x100000001, false>(check);
  one_modulus<(1ULL << 50) - 27, false>(check);
  one_modulus<1000000000000037, false>(check);
  one_modulus<(1ULL << 50) + 1, true>(check);
  one_modulus<1000000000000000000, false>(check);
  one_modulus<(1ULL << 61) - 1, false>(check);
  one_modulus<(1ULL << 63) - 1, true>(check);
  one_modulus<1ULL << 63, false>(check);
  one_modulus<(1ULL << 63) + 1, true>(check);
  one_modulus<(1ULL << 63) + 2, false>(check);
  one_modulus<goldilocks_int::modulus(), false>(check);
  one_modulus<~0ULL - 1, false>(check);
  one_modulus<~0ULL, true>(check);
  assignments(check);
  inverses(check, integer);
  inverses(check, detail::skewed<integer_t>{{}, 127});
  inverses(check, detail::skewed<fp64_t>{{}, -127});
}
