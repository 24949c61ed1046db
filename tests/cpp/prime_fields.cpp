// Primes, factors and roots, in constant expressions and at run time.
#include "check.hpp"

constexpr uint64_t wide_prime = 0xffffffff00000001;

static_assert(gcd(12, -18) == 6 && gcd(0, 0) == 0 && gcd(uint8_t{0}, 7LL) == 7);
static_assert(gcd(int64_t{-0x7fffffffffffffff} - 1, 0) == uint64_t{1} << 63);
static_assert(sizeof(gcd(int8_t{1}, 1U)) == 4 && sizeof(gcd(1, 1ULL)) == 8);
static_assert(factor(0).size() == 0 && factor(1).size() == 0 && factor(-360)[1].exponent == 2);
static_assert(factor(614889782588491410ULL).size() == factorization::most_primes);
static_assert(prime_field<uint64_t>(wide_prime).primitive_root() == 7);
static_assert(prime_field(2013265921U).root_of_unity(1 << 27) == 440564289);
static_assert(prime_field(17).least_root_of_unity(8) == 2 && prime_field(17).sqrt(-1).root == 4);
static_assert(prime_field<uint32_t>().primitive_root() == 1 && pow(prime_field(7), -2, 3) == 6);
static_assert(!prime_field<uint32_t>::accepts(wide_prime) && !prime_field<uint64_t>::accepts(-7));
static_assert(prime_field<uint32_t>::check(0) == WARPMOD_NOT_PRIME);
static_assert(!prime_field(17).has_root_of_unity(0) && !prime_field(17).has_root_of_unity(-4));

TEST_FN void check_factors(checker& check, uint64_t n) {
  u128 product = 1;
  uint64_t previous = 0;
  for (const prime_power power : factor(n)) {
    CHECK(power.prime > previous && is_prime(power.prime) && power.exponent > 0);
    for (int i = 0; i < power.exponent; ++i) product *= power.prime;
    previous = power.prime;
  }
  CHECK(product == n);
}

template <class T>
TEST_FN void check_field(checker& check) {
  T p = check.edgy<T>();
  while (!is_prime(p)) ++p;
  const prime_field<T> field(p);
  const T x = field.reduce(check.random());
  const T square = field.mul(x, x);
  const T smaller = x < p - x ? x : p - x;
  CHECK(field.sqrt(square, integer).root == smaller && field.sqrt(square, fp64).root == smaller);
  CHECK(field.sqrt(field.mul(square, field.primitive_root())).exists == (x == 0 || p == 2));

  const T order = gcd(p - 1, 720U);
  const T root = field.root_of_unity(order);
  T least = root;
  for (T k = 1; k < order; ++k) {
    const T power = field.pow(root, k);
    CHECK(power != 1);
    if (gcd(k, order) == 1 && power < least) least = power;
  }
  CHECK(field.pow(root, order) == 1 && field.least_root_of_unity(order) == least);
}

TEST_FN void run(checker& check) {
  for (int i = 0; i < (detail::on_host ? 300 : 1); ++i) {
    check_factors(check, check.nonzero<uint64_t>());
    check_field<uint32_t>(check);
    check_field<uint64_t>(check);
  }
}
