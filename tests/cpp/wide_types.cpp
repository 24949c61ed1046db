// 128-bit dividends and divisors, in every mix of types and by both methods, against the compiler.
#include "check.hpp"

constexpr u128 e30 = u128{1000000000000000} * 1000000000000000;
static_assert(~u128{0} / fast_mod_div<u128>(e30) == 340282366);
static_assert(div(-i128{e30} - 7, fast_mod_div<i128>(10), fp64).second == -7);
static_assert(uint128{2, 1} / fast_mod_div<unsigned>(3) == uint128{6148914691236517206, 0});
static_assert(mul_wide(~0ULL, 6U) / fast_mod_div<uint64_t>(12) == uint128{~0ULL / 2, 0});
static_assert(mul_wide(-3, ~0U) == -3LL * ~0U && mul_wide(-1LL, 1) == int128{~0ULL, -1});
static_assert(detail::is_same<decltype(-7 / fast_mod_div<u128>(2)), i128>);
static_assert(detail::is_same<decltype(index52(7) % fast_mod_div<uint128>(2)), index52>);
static_assert(!fast_mod_div<i128>::accepts(u128{1} << 127) && !fast_mod_div<u128>::accepts(-1));
static_assert(!fast_mod_div<uint64_t>::accepts(uint128{1, 1}) && fast_mod_div<int>(i128{-7}) == -7);
static_assert(!fast_mod_div<u128>::accepts(fast_mod_div<i128>(-1).state()));
static_assert(sizeof(fast_mod_div<u128>) == 72 && fast_mod_div<i128>() == 1);
static_assert(newton_div(i128{-7}, 0).first == -1 && newton_div(i128{-7}, 0).second == -7);
static_assert(fast_modulus<uint32_t>(1000000007).pow(3, u128{1} << 70) == 892517638);

using detail::resize;

/// As checker::edgy, for any type.
template <class T>
WARPMOD_HD T any_length(checker& check) {
  if constexpr (detail::is_index<T>) {
    return T(check.edgy<uint32_t>() >> 9);
  } else if constexpr (sizeof(T) < 16) {
    return check.edgy<T>();
  } else {
    const uint64_t dice = check.random();
    const u128 noise = u128{check.random()} << 64 | check.random();
    const u128 x =
        (dice & 256) != 0 ? noise >> dice % 128 : (u128{1} << dice % 128) + (dice >> 9) % 5 - 2;
    return resize<T>(dice >> 62 == 0 ? 0 - x : x);
  }
}

/// The low 128 bits of every result, from the operands' signs and magnitudes.
struct expected {
  u128 q, r, floor, ceil, even, away;
};

TEST_FN expected reference(bool n_negative, u128 n, bool d_negative, u128 d) {
  const auto signed_by = [](bool negative, u128 x) { return negative ? 0 - x : x; };
  const u128 q = n / d;
  const u128 r = n % d;
  const bool negative = n_negative != d_negative;
  return {signed_by(negative, q),
          signed_by(n_negative, r),
          signed_by(negative, q + (r != 0 && negative)),
          signed_by(negative, q + (r != 0 && !negative)),
          signed_by(negative, q + (r > d - r || (r == d - r && q % 2 != 0))),
          signed_by(negative, q + (r >= d - r))};
}

template <class T>
WARPMOD_HD u128 bits(T x) {
  return resize<u128>(+x);
}

template <class T>
WARPMOD_HD u128 size_of(T x) {
  return bits(detail::magnitude(+x));
}

template <class N, class T, class Method>
TEST_FN void divide(checker& check, Method method) {
  WARPMOD_NO_UNROLL
  for (int i = 0; i < trials(3000); ++i) {
    const T plain = any_length<T>(check);
    if (bits(plain) == 0) continue;
    N n = any_length<N>(check);
    if constexpr (sizeof(N) == 16) {  // A multiple, the number before one, or a tie.
      const u128 multiple = bits(n) - bits(n) % size_of(plain);
      const u128 hard[] = {bits(n), multiple, multiple - 1, multiple + size_of(plain) / 2};
      n = resize<N>(hard[i % 4]);
    }
    const fast_mod_div<T> d(plain);
    const expected exact =
        reference(detail::is_negative(n), size_of(n), detail::is_negative(plain), size_of(plain));
    const auto [q, r] = div(n, d, method);
    CHECK(static_cast<T>(d) == plain && bits(q) == exact.q && bits(r) == exact.r);
    CHECK(is_multiple_of(n, d, method) == (exact.r == 0));
    const auto [floor, rest] = div_mod_floor(n, d, method);
    CHECK(bits(floor) == exact.floor && bits(rest) == bits(n) - exact.floor * bits(plain));
    CHECK(bits(div_ceil(n, d, method)) == exact.ceil);
    CHECK(bits(div_round(n, d, ties_to_even, method)) == exact.even);
    CHECK(bits(div_round(n, d, ties_away, method)) == exact.away);
    if constexpr (!detail::is_index<N> && detail::has_sign<N> == detail::has_sign<T>) {
      CHECK(newton_div(n, plain, method) == div(n, d, method));
    }
  }
}

template <class N, class... T>
WARPMOD_HD void row(checker& check) {
  (divide<N, T>(check, automatic), ...);
#ifndef __CUDACC__  // A device runs the test once with each default.
  (divide<N, T>(check, fp64), ...);
  (divide<N, T>(check, detail::skewed<integer_t>{}), ...);
#endif
}

/// a * b / d, the powers to a * b, and the quotient of a * b as a long number.
TEST_FN void products(checker& check) {
  const auto a = check.edgy<uint64_t>();
  const auto b = check.edgy<uint64_t>();
  const auto d = check.nonzero<uint64_t>();
  const u128 product = u128{a} * b;
  CHECK(bits(mul_wide(a, b) / fast_mod_div(d)) == product / d);
  const auto x = static_cast<int64_t>(a);
  CHECK(bits(mul_wide(x, b)) == bits(i128{x} * b) && bits(mul_wide(x, x)) == bits(i128{x} * x));

  const fast_modulus<uint64_t> m(d);
  CHECK(m.pow(3, product) == m.pow(m.pow(3, a), b));

  uint64_t limbs[] = {resize<uint64_t>(product), resize<uint64_t>(product >> 64)};
  CHECK(long_modulus<uint64_t>(d).divide(limbs, 2, limbs) == product % d);
  CHECK(bits(uint128{limbs[0], limbs[1]}) == product / d);
}

TEST_FN void run(checker& check) {
  row<u128, u128, uint64_t, unsigned, uint8_t>(check);
  row<i128, i128, u128, int64_t, uint64_t, int>(check);
  row<uint128, uint128>(check);
  row<int128, int128, short>(check);
  row<int, i128, uint128>(check);
  row<uint64_t, int128>(check);
  row<index23, u128, i128>(check);
  WARPMOD_NO_UNROLL
  for (int i = 0; i < trials(500); ++i) products(check);

  i128 n = -45;
  CHECK((n /= fast_mod_div{7U}) == -6 && (n %= fast_mod_div{i128{-4}}) == -2);
}
