// Every mix of dividend and divisor types is exact, by both methods.
#include "check.hpp"

static_assert(45 / fast_mod_div<int>(7) == 6 && 45 % fast_mod_div<int>(-7) == 3);
static_assert(div(~0ULL, fast_mod_div<unsigned>(10), fp64).second == 5);
static_assert(div_floor(-7, fast_mod_div{3}) == -3 && fast_mod_div<long>() == 1);
static_assert(-7 / fast_mod_div<unsigned>(2) == -3 && mod_floor(-1, fast_mod_div{~0U}) == ~0U - 1);
static_assert(detail::is_same<decltype(index52(9) % fast_mod_div{7U}), index52>);
static_assert(detail::is_same<decltype(1U / fast_mod_div<long long>(7)), long long>);
static_assert(!fast_mod_div<int>::accepts(0) && !fast_mod_div<int>::accepts(1U << 31));
static_assert(fast_mod_div<int>::accepts(1) && !fast_mod_div<int, true>::accepts(1));
static_assert(fast_mod_div<int8_t>(fast_mod_div<int>(-128).state()) == -128);
static_assert(!fast_mod_div<int8_t>::accepts(fast_mod_div<int>(-129).state()));
static_assert(!fast_mod_div<int64_t>::accepts(fast_mod_div<uint64_t>(1ULL << 63).state()));
static_assert(fast_mod_div<int, true>::accepts(fast_mod_div<int>(-1).state()));
static_assert(index52::accepts((1LL << 52) - 1) && !index52::accepts(1LL << 52));
static_assert(div(short{-32768}, fast_mod_div<int8_t>(-1), fp64).first == 32768);
static_assert(index23::accepts((1 << 23) - 1) && !index23::accepts(1 << 23) &&
              sizeof(index23) == 4);
static_assert(detail::is_same<decltype(index23(9) % fast_mod_div{7ULL}), index23>);
static_assert(detail::is_same<decltype(index23(9) / fast_mod_div{-7}), int>);
static_assert(fast_modulus<uint32_t>(7).reduce(index23(45)) == 3);
static_assert(__is_trivially_copyable(fast_mod_div<short>) && sizeof(fast_mod_div<short>) == 32);

/// Whether `found` is `exact`. Only MIN / -1 may wrap.
template <class T>
WARPMOD_HD bool is(T found, i128 exact) {
  if constexpr (detail::is_signed<T>) {
    if (exact == i128{detail::max_of<T>} + 1) return found == -exact;
  }
  return i128{+found} == exact;
}

struct expected {
  i128 q, r, floor, ceil, euclid, even, away;
};

TEST_FN expected reference(i128 n, i128 d) {
  const i128 q = n / d;
  const i128 r = n % d;
  const i128 floor = q - int{r != 0 && (r < 0) != (d < 0)};
  const i128 ceil = floor + int{r != 0};
  const i128 past_half = (2 * (n - floor * d) - d) * (d > 0 ? 1 : -1);
  const i128 nearest = past_half > 0 ? ceil : floor;
  const i128 even = past_half == 0 && floor % 2 != 0 ? ceil : nearest;
  const i128 away = past_half == 0 && floor >= 0 ? ceil : nearest;
  return {q, r, floor, ceil, d > 0 ? floor : ceil, even, away};
}

template <class N>
WARPMOD_HD N dividend(checker& check) {
  if constexpr (detail::is_same<N, index52>) {
    return index52(check.edgy<uint64_t>() & ((uint64_t{1} << 52) - 1));
  } else if constexpr (detail::is_same<N, index23>) {
    return index23(check.edgy<uint32_t>() % (1U << 23));
  } else {
    return check.edgy<N>();
  }
}

template <class N, class T, class Method>
TEST_FN void divide(checker& check, Method method) {
  WARPMOD_NO_UNROLL
  for (int i = 0; i < trials(2000); ++i) {
    const N n = dividend<N>(check);
    const T plain = check.nonzero<T>();
    const fast_mod_div<T> d(plain);
    const expected exact = reference(+n, plain);
    const auto [q, r] = div(n, d, method);
    CHECK(T{d} == plain && is(q, exact.q) && is(r, exact.r) && n / d == q && n % d == r);
    CHECK(is(div_floor(n, d, method), exact.floor) && is(div_ceil(n, d, method), exact.ceil));
    CHECK(is(mod_floor(n, d, method), i128{+n} - exact.floor * plain));
    CHECK(is(div_euclid(n, d, method), exact.euclid));
    CHECK(is(rem_euclid(n, d, method), i128{+n} - exact.euclid * plain));
    CHECK(div_mod_floor(n, d, method).first == div_floor(n, d, method));
    CHECK(div_mod_floor(n, d, method).second == mod_floor(n, d, method));
    CHECK(is(div_round(n, d, ties_to_even, method), exact.even));
    CHECK(is(div_round(n, d, ties_away, method), exact.away));
    CHECK(is_multiple_of(n, d, method) == (exact.r == 0));
  }
}

template <class N, class T>
WARPMOD_HD void pair(checker& check) {
  // The mixes left out do not compile: see refusals.txt.
  constexpr bool refused =
      detail::is_unsigned<N> && detail::is_signed<T> && sizeof(N) >= 4 && sizeof(N) >= sizeof(T);
  if constexpr (!refused) {
    divide<N, T>(check, automatic);
#ifndef __CUDACC__  // A device runs the test once with each default.
    divide<N, T>(check, fp64);
    divide<N, T>(check, detail::skewed<integer_t>{});  // What a GPU runs without FP64.
#endif
  }
}

template <class N, class... T>
WARPMOD_HD void row(checker& check) {
  (pair<N, T>(check), ...);
}

template <class... T>
WARPMOD_HD void matrix(checker& check) {
  (row<T, T...>(check), ...);
  row<index23, T...>(check);
  row<index52, T...>(check);
}

TEST_FN void run(checker& check) {
  matrix<int8_t, uint8_t, int16_t, uint16_t, int, unsigned, long, unsigned long long>(check);
  row<long long, long, unsigned long>(check);
  row<unsigned long, unsigned long long>(check);

  short n = -45;
  index52 i(45);
  CHECK((n /= fast_mod_div{7U}) == -6 && (n %= fast_mod_div{-4LL}) == -2);
  CHECK((i /= fast_mod_div{7U}) == 6 && (i %= fast_mod_div{-4}) == 2);
}
