// Plans on the host, and a block's transform, against direct evaluation.
#include <vector>

#include <warpmod/transforms/ntt.hpp>
#include <warpmod/transforms/ntt_primes.hpp>

#include "check.hpp"
#include "refuses.hpp"

uint64_t evaluate(const uint64_t* coefficients, uint64_t count, uint64_t x, uint64_t p) {
  u128 sum = 0;
  for (uint64_t i = count; i-- > 0;) sum = (sum * x + coefficients[i] % p) % p;
  return static_cast<uint64_t>(sum);
}

template <int Levels>
void evaluates(checker& check, wrapping wrap) {
  constexpr int n = 1 << Levels;
  const ntt<uint64_t> plan(
      {ntt_primes(62, n, 1)[0], ntt_primes(63, n, 1)[0], goldilocks::modulus()}, n, wrap);
  std::vector<uint64_t> input(3 * n);
  std::vector<uint64_t> output(3 * n);
  for (uint64_t& word : input) word = check.random();
  plan.forward(input.data(), output.data(), 1);

  for (size_t k = 0; k < 3; ++k) {
    const prime_field<uint64_t> field(plan.primes()[k]);
    const uint64_t root =
        wrap == cyclic ? field.root_of_unity(n) : field.least_root_of_unity(2 * n);
    CHECK(plan.roots()[k] == root);
    for (int trial = 0; trial < 8; ++trial) {
      const auto i = static_cast<uint32_t>(check.random() % n);
      const uint32_t r = detail::reverse_bits(i, Levels);
      const uint64_t x = field.pow(root, wrap == cyclic ? r : 2 * r + 1);
      CHECK(output[k * n + i] == evaluate(&input[k * n], n, x, field.modulus()));
    }

    const auto natural = plan.with_primes(k, 1).in_natural_order();
    ntt_tile<uint64_t, n> tile{};
    for (size_t i = 0; i < n; ++i) tile[i] = input[k * n + i];
    natural.view().forward(tile, 0);
    for (uint32_t i = 0; i < n; ++i)
      CHECK(tile[detail::reverse_bits(i, Levels)] == output[k * n + i]);
    natural.view().inverse(tile, 0);
    for (size_t i = 0; i < n; ++i) CHECK(tile[i] == input[k * n + i] % field.modulus());
  }
}

template <int... Levels>
void each_size_evaluates(checker& check) {
  for (const wrapping wrap : {cyclic, negacyclic}) (evaluates<Levels>(check, wrap), ...);
}

void multiplies(checker& check) {
  const ntt<uint32_t> plan({17}, 4, negacyclic);
  std::vector<uint32_t> a{1, 2, 0, 3};
  std::vector<uint32_t> b{0, 1, 0, 0};
  std::vector<uint32_t> transformed(4);
  plan.forward(b.data(), transformed.data(), 1);
  plan.multiply(a.data(), b.data(), 1);
  CHECK(a == std::vector<uint32_t>{14, 1, 2, 0} && b == transformed);
  plan.multiply_transformed(a.data(), b.data(), 1);
  CHECK(a == std::vector<uint32_t>{0, 14, 1, 2});
  plan.multiply(a.data(), a.data(), 1);
  CHECK(a == std::vector<uint32_t>{11, 13, 5, 11});
}

void refusals_name_the_value(checker& check) {
  using plan = ntt<uint32_t>;
  CHECK(refuses("33 is not prime", [] { plan({17, 33}, 4, cyclic); }));
  CHECK(refuses("order 32 modulo 17", [] { plan({17}, 16, negacyclic); }));
  CHECK(refuses("not 12", [] { plan({13}, 12, cyclic); }));
  CHECK(refuses("not -8", [] { plan({17}, -8, cyclic); }));
  CHECK(refuses("not 268435456", [] { plan({17}, 1 << 28, cyclic); }));
  CHECK(refuses("16 is not a root of unity of order 4", [] { plan({17}, 4, cyclic, {16}); }));
  CHECK(refuses("2 roots for 1 primes", [] { plan({17}, 4, cyclic, {4, 4}); }));
  CHECK(refuses("-17 does not fit", [] { plan({-17}, 4, cyclic); }));
  CHECK(refuses("4294967311 does not fit", [] { plan({4294967311}, 2, cyclic); }));
  CHECK(refuses("at least one", [] { plan(std::vector<int>{}, 2, cyclic); }));

  const plan good({17, 97}, 4, cyclic, {4, 22});
  uint32_t words[9]{};
  CHECK(refuses("2 from number 1", [&] { static_cast<void>(good.with_primes(1, 2)); }));
  CHECK(refuses("overlap", [&] { good.forward(words, words + 1, 1); }));
  CHECK(refuses("-1 polynomials", [&] { good.inverse(words, -1); }));
  CHECK(refuses("of its own", [&] { good.multiply_transformed(words, words, 1); }));
}

TEST_FN void run(checker& check) {
  each_size_evaluates<1, 4, 5, 8, 9, 12>(check);
  multiplies(check);
  refusals_name_the_value(check);
}
