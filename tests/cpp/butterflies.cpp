// Each type of butterflies, on values at the very top of each bound that its proof uses.
#include "check.hpp"

/// Moves between a value and the integer that it stands for.
template <class B>
struct view {
  static constexpr bool is_double = detail::is_same<B, fp64_butterflies>;
  const B& b;

  /// The most that a value with this bound can be.
  [[nodiscard]] WARPMOD_HD i128 top(int bound) const {
    return is_double ? i128{b.modulus()} * bound / 16 : i128{b.modulus()} * bound - 1;
  }

  [[nodiscard]] WARPMOD_HD typename B::value value_of(i128 x) const {
    if constexpr (is_double) {
      return double_bits(detail::bit_copy<uint64_t>(static_cast<double>(static_cast<int64_t>(x))));
    } else {
      return static_cast<typename B::value>(x);
    }
  }

  [[nodiscard]] WARPMOD_HD bool is(typename B::value a, i128 congruent, int bound) const {
    const i128 m = b.modulus();
    const i128 x =
        is_double ? i128{static_cast<int64_t>(detail::bit_copy<double>(uint64_t{a}))} : i128{a};
    return x <= top(bound) && -x <= top(bound) && (x - congruent) % m == 0 &&
           b.to(a) == (congruent % m + m) % m;
  }

  /// Mostly at or just inside an end of the range.
  [[nodiscard]] WARPMOD_HD i128 pick(checker& check, int bound) const {
    const uint64_t dice = check.random();
    const i128 inward = (dice % 4 == 0 ? check.random() : dice / 4 % 3) % (top(bound) + 1);
    const i128 x = top(bound) - inward;
    return dice >> 62 != 0 ? x : is_double ? -x : inward;
  }
};

WARPMOD_HD i128 product_mod(i128 a, uint64_t w, uint64_t m) {
  return static_cast<i128>(static_cast<u128>(a % m + m) % m * w % m);
}

template <class B>
TEST_FN void keeps_its_bounds(checker& check, const B& b) {
  using bounds = typename B::bounds;
  const view<B> on{b};
  const uint64_t m = b.modulus();
  // A ring's butterflies always reduce, and have no room past m.
  constexpr bool is_lazy = bounds::most > 2 || detail::is_same<B, lazy_butterflies<31>>;
  const int most = is_lazy ? bounds::most : 1;
  const int product = bounds::product(most);

  WARPMOD_NO_UNROLL
  for (int trial = 0; trial < trials(400); ++trial) {
    const uint64_t factors[] = {m - 1, m / 2, m / 2 + 1, check.random()};
    const uint64_t w = factors[trial % 4] % m;
    const auto twiddle = b.prepare(w);
    if constexpr (view<B>::is_double) CHECK(on.is(double_bits(twiddle.factor.bits), w, 8));
    CHECK(on.is(b.from(-int64_t{trial}), -trial, bounds::fresh));

    const bool reduces = trial % 8 < 4 || !is_lazy;
    i128 first = on.pick(check, reduces ? most : most - product);
    i128 second = on.pick(check, most);
    auto x = on.value_of(first);
    auto y = on.value_of(second);
    CHECK(on.is(b.times(y, twiddle), product_mod(second, w, m), product));
    CHECK(on.is(b.mul(y, b.from(w)), product_mod(second, w, m), product));
    b.forward(x, y, twiddle, reduces);
    const int after = reduces ? detail::lesser(bounds::reduced + product, most) : most;
    CHECK(on.is(x, first + product_mod(second, w, m), after));
    CHECK(on.is(y, first - product_mod(second, w, m), after));

    first = on.pick(check, bounds::most / 2);
    second = on.pick(check, bounds::most / 2);
    x = on.value_of(first);
    y = on.value_of(second);
    b.inverse(x, y, twiddle, reduces);
    CHECK(on.is(x, first + second, reduces ? bounds::reduced : most));
    CHECK(on.is(y, product_mod(first - second, w, m), product));
  }
}

template <class B>
WARPMOD_HD void for_moduli_of(checker& check, int bits) {
  const uint64_t largest = ~uint64_t{0} >> (64 - bits);
  CHECK(B::accepts(largest) && !B::accepts(largest + 1) && !B::accepts(0));
  const uint64_t moduli[] = {
      3, 5, 65537, largest / 2 + 2, largest - 2, largest, (check.random() & largest) | 1};
  WARPMOD_NO_UNROLL
  for (const uint64_t m : moduli) keeps_its_bounds(check, B(m));
}

static_assert(sizeof(lazy_butterflies<60>::twiddle) == 16 &&
              sizeof(fp64_butterflies::twiddle) == 8);
constexpr fp64_butterflies doubles(17);
static_assert(doubles.to(doubles.times(doubles.from(5), doubles.prepare(-1))) == 12);

TEST_FN void run(checker& check) {
  for_moduli_of<lazy_butterflies<30>>(check, 30);
  for_moduli_of<lazy_butterflies<31>>(check, 31);
  for_moduli_of<lazy_butterflies<60>>(check, 60);
  for_moduli_of<lazy_butterflies<62>>(check, 62);
  for_moduli_of<fp64_butterflies>(check, 50);
  for_moduli_of<montgomery_butterflies<uint32_t>>(check, 32);
  for_moduli_of<montgomery_butterflies<uint64_t>>(check, 64);
  keeps_its_bounds(check, goldilocks_butterflies());
}
