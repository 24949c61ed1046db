// What only C++ has of the rings: mixed operand types, operators, lazy values and constant
// expressions.
#include "check.hpp"

// Results would be the same without these, only slower.
static_assert(detail::accumulates<fast_modulus<uint32_t>> && detail::accumulates<goldilocks> &&
              detail::accumulates<montgomery_ring<uint64_t>> &&
              !detail::accumulates<fp64_ring<uint64_t>>);
static_assert(detail::has_square<fast_modulus<uint64_t>, uint64_t>);

constexpr fast_modulus<uint32_t> seven(7);
static_assert(seven.mul(-1, 1ULL << 40) == 5 && seven.pow(0, 0) == 1 &&
              seven.inverse(3).value == 5);
static_assert(fast_modulus<uint64_t>().pow(0, 0) == 0 &&
              fast_modulus{~0ULL}.add(-1, -1) == ~0ULL - 2);
static_assert(seven.reduce(-(i128{1} << 100)) == 5 && seven.reduce(uint128{0, 1}) == 2);
static_assert((in_ring(seven, 3) * 5 - 2).value() == 6 && !seven.inverse(14).exists);
static_assert(seven.reduce(index52(9)) == 2 &&
              mersenne31::reduce(index52((1LL << 52) - 1)) == (1 << 21) - 1);
static_assert(pow(seven, -2, 1) == 5 && pow(seven, 100U, 1, fp64) == 2 &&
              seven.to(1ULL << 32) == 4);
static_assert(is_prime(~0ULL - 58) && is_prime(short{2}) && !is_prime(-7) && !is_prime(1));
static_assert(!montgomery_ring<uint32_t>::accepts(8) && !fp64_ring<uint64_t>::accepts(1LL << 50));
static_assert(montgomery_ring<uint32_t>(seven.state()).modulus() == 7);
static_assert(!montgomery_ring<uint32_t>::accepts(fast_modulus<uint32_t>(100).state()));
static_assert(shoup_ring<uint64_t, 4>::accepts(1LL << 60) &&
              !shoup_ring<uint64_t, 4>::accepts((1LL << 60) + 1));
static_assert(__is_trivially_copyable(shoup_ring<uint64_t>) &&
              sizeof(montgomery_ring<uint32_t>) == 48);
static_assert(sizeof(dynamic_fold<uint64_t>) == 24 && sizeof(fp64_ring<uint64_t>) == 144);
static_assert(seven.equal(-1, 13) && mersenne31::neg(mersenne31::from(1)) == mersenne31::from(-1));
static_assert(lazy<uint32_t, 4>(lazy<uint32_t, 2>::assume_reduced(9)).raw() == 9);
static_assert(newton_div(-45, 7L).first == -6 && newton_div(45U, 7U, fp64).second == 3);

/// One template for every ring.
template <class Ring>
TEST_FN void polynomial(checker& check, const Ring& ring) {
  const u128 m = ring.modulus();
  const auto plain = check.edgy<uint64_t>() >> (64 - 8 * sizeof(ring.modulus()));
  const u128 x = plain % m;
  const in_ring y(ring, plain);
  const u128 exact = (x * x % m + 3 * (m - x) + 1) % m;
  const auto z = y * y - 3 * y + 1;
  CHECK(z.value() == exact && z.pow(3).value() == exact * exact % m * exact % m);
  CHECK(-z + z == 0 && 5 - z == -(z - 5) && (m == 1 || z != 1 + z));
  const element_t<Ring> a[] = {y.element(), z.element()};
  CHECK(ring.to(dot(ring, a, a, 2)) == (x * x % m + exact * exact % m) % m);
  CHECK(ring.to(ring.assume_reduced(ring.raw(a[0]))) == x);
  CHECK(ring.to(ring.mul(a[1], ring.prepare(a[0]), integer)) == x * exact % m);
  CHECK(ring.to(ring.mul(a[0], ring.prepare(a[1]), fp64)) == x * exact % m);
  CHECK(ring.to(ring.mul(a[0], prepared_t<Ring>{})) == 0 &&
        ring.to(ring.square(a[0])) == x * x % m);
  CHECK(ring.raw(ring.sub(a[1], a[1])) == 0);
  CHECK(ring.to(dot(ring, a, strided{a + 1, -1}, 2)) == x * exact % m * 2 % m);

  CHECK(ring.to(ring.neg(a[0])) == (m - x) % m && ring.equal(a[0], a[1]) == (x == exact));
  CHECK(ring.equal(ring.neg(a[0]), ring.from(static_cast<uint64_t>(m - x))));
  const auto [inverse, exists] = ring.inverse(a[0]);
  CHECK(exists == (gcd(plain, ring.modulus()) == 1) &&
        (exists ? y * inverse == 1 : y.inverse() == 0));

  CHECK(!exists || (z / y * y == z && 1 / y == inverse));

  auto w = y;
  CHECK(((w -= 3) *= y) == z - 1 && (w += a[0]) == z - 1 + y);
}

/// Sums and differences of every pair of stored values stay in [-m, m].
TEST_FN void double_sums(checker& check, int m) {
  const fp64_ring<uint64_t> ring(m);
  const auto element = [&](int x) {
    const detail::f64 size = detail::convert(detail::magnitude(x));
    return ring.assume_reduced(double_bits(x < 0 ? detail::negate(size).bits : size.bits));
  };
  const auto is = [&](element_t<fp64_ring<uint64_t>> found, int exact) {
    const bool in_range = (ring.raw(found) << 1 >> 1) <= ring.raw(element(m));
    return in_range && detail::equal(ring.to(found), (exact + 2 * m) % m);
  };
  for (int a = -m; a <= m; ++a) {
    for (int b = -m; b <= m; ++b) {
      CHECK(is(ring.add(element(a), element(b)), a + b) &&
            is(ring.sub(element(a), element(b)), a - b));
    }
  }
}

/// A CPU's own doubles give the very bits that a GPU's do.
TEST_FN void double_products(checker& check) {
  const fp64_ring<uint64_t> ring(detail::greater(check.edgy<uint64_t>() >> 14, uint64_t{1}));
  const auto a = ring.neg(ring.from(check.edgy<uint64_t>()));
  const auto b = ring.sub(ring.from(check.random()), ring.from(check.edgy<uint64_t>()));
  CHECK(ring.raw(ring.mul(a, b, integer)) == ring.raw(ring.mul(a, b, fp64)));
}

/// Elements that are never corrected stay within their bound, and a product that is a multiple of m
/// is where its quotient falls short.
TEST_FN void paired_products(checker& check) {
  const uint32_t m = detail::lesser(check.nonzero<uint32_t>(), 0xffff8000U);
  const detail::paired_ring<uint32_t> ring(m);
  const uint32_t most = m + (m >> 19);
  const auto any = [&] {
    return most - static_cast<uint32_t>(check.edgy<uint32_t>() % (most + 1ULL));
  };
  const auto is = [&](detail::paired_word found, uint64_t exact) {
    return found.pair.bits <= most && ring.to(found) == exact % m;
  };
  const uint32_t x = any();
  const uint32_t inverse = fast_modulus<uint32_t>(m).inverse(x).value;
  const uint32_t y = check.random() % 2 == 0 ? any() : inverse;
  const auto a = ring.assume_reduced(x);
  const auto b = ring.assume_reduced(y);
  CHECK(is(ring.mul(a, b, fp64), uint64_t{x} * y) && is(ring.square(a, fp64), uint64_t{x} * x));
  CHECK(is(ring.mul(a, ring.prepare(b), integer), uint64_t{x} * y));
  CHECK(is(ring.add(a, b), uint64_t{x} + y) && is(ring.sub(a, b), x + 2ULL * m - y));
  CHECK(ring.equal(a, b) == (x % m == y % m) && is(dot(ring, &a, &b, 1), uint64_t{x} * y));
  CHECK(ring.to(ring.inverse(a).value) == inverse);
}

/// Large terms, so that every column carries.
template <class T, class Method>
TEST_FN void sums_of_products(checker& check, Method method) {
  const fast_modulus<T> m(check.nonzero<T>());
  accumulator<T> sum;
  u128 exact = 0;
  for (int i = 0; i < 5; ++i) {
    const T a = ~check.edgy<T>();
    const T b = ~check.edgy<T>();
    sum.add(a, b);
    exact = (exact + u128{a} * b) % m.modulus();
  }
  CHECK(m.reduce(sum, method) == exact);
}

/// Harvey's butterfly, on values anywhere in their lazy range.
template <class T, class Method>
TEST_FN void butterfly(checker& check, Method method) {
  const T most = T{1} << (sizeof(T) == 4 ? 30 : 60);
  const shoup_ring<T, 4> ring(
      detail::lesser(check.nonzero<T>(), most - static_cast<T>(check.random() % 3)));
  const T m = ring.modulus();
  const auto any = [&] {
    return lazy<T, 4>::assume_reduced(4 * m - 1 - static_cast<T>(check.edgy<T>() % (u128{4} * m)));
  };
  const auto x = any();
  const auto y = any();
  const T w = check.edgy<T>();
  const auto product = static_cast<T>(u128{y.raw()} * w % m);

  const lazy<T, 2> u = ring.template reduce<2>(x);
  const lazy<T, 2> v = ring.mul_lazy(y, ring.multiplier(w), method);
  CHECK(u.raw() < 2 * m && v.raw() < 2 * m &&
        ring.mul(y, ring.multiplier(w), method).raw() == product);
  CHECK(ring.to(ring.reduce(ring.add_lazy(u, v))) == (x.raw() % m + product) % m);
  CHECK(ring.to(ring.reduce(ring.sub_lazy(u, v))) == (x.raw() % m + m - product) % m);
  CHECK(ring.mul(y, fixed_multiplier<T>(), method).raw() == 0);
}

template <class T, class Method>
TEST_FN void zero_divisor(checker& check, Method method) {
  const T n = check.edgy<T>();
  const auto [q, r] = newton_div(n, T{0}, method);
  CHECK(q == static_cast<T>(-1) && r == n);
}

template <class T, class Method>
WARPMOD_HD void by_method(checker& check, Method method) {
  butterfly<T>(check, method);
  sums_of_products<T>(check, method);
  zero_divisor<T>(check, method);
  zero_divisor<detail::signed_word_t<T>>(check, method);
}

template <class T>
WARPMOD_HD void of_width(checker& check) {
  const T m = check.nonzero<T>();
  polynomial(check, fast_modulus<T>(m));
  polynomial(check, montgomery_ring<T>(m | 1));
  polynomial(check, fp64_ring<T>(m >> (sizeof(T) == 4 ? 1 : 14) | 1));
  polynomial(check, shoup_ring<T>(m >> 3 | 2));
  polynomial(check, dynamic_fold<T>(31, m % 1000 + 1));
  by_method<T>(check, integer);
  by_method<T>(check, fp64);
  by_method<T>(check, detail::skewed<integer_t>{{}, 127});
}

TEST_FN void run(checker& check) {
  for (int m = 1; m <= 9; ++m) double_sums(check, m);
  WARPMOD_NO_UNROLL
  for (int i = 0; i < trials(20000); ++i) {
    of_width<uint32_t>(check);
    of_width<uint64_t>(check);
    polynomial(check, mersenne31{});
    polynomial(check, mersenne61{});
    polynomial(check, goldilocks{});
    polynomial(check, mrg_m1{});
    polynomial(check, baby_bear::ring{});
    double_products(check);
    paired_products(check);
  }
}
