// The host's owners of residue number systems. The crate's suite has the large cases.
#include <optional>

#include "check.hpp"

template <class T>
void check_basis(checker& check) {
  std::optional<rns_basis<T>> original(std::in_place, ntt_primes(31, 1024, 3));
  const rns_basis<T> basis = *original;
  original.reset();
  const std::vector<uint64_t>& q = basis.moduli();
  const u128 product = u128{q[0]} * q[1] * q[2];
  const u128 numbers[] = {0, 1, product - 1, product / 2, product, ~u128{0}};
  std::vector<uint64_t> limbs;
  for (const u128 x : numbers) {
    limbs.insert(limbs.end(), {static_cast<uint64_t>(x), static_cast<uint64_t>(x >> 64)});
  }

  // Two polynomials of three points.
  T residues[2][3][3];
  T converted[2][3];
  basis.decompose(limbs.data(), &residues[0][0][0], 3, 2);
  basis.compose(&residues[0][0][0], limbs.data(), 3, 2);
  rns_conversion<T>(q, {1U << 31}).convert(&residues[0][0][0], &converted[0][0], 3, 2);
  for (size_t n = 0; n < 6; ++n) {
    const u128 x = numbers[n] % product;
    for (size_t i = 0; i < 3; ++i) CHECK(residues[n / 3][i][n % 3] == x % q[i]);
    CHECK(basis.limb_count() == 2 && (u128{limbs[2 * n + 1]} << 64 | limbs[2 * n]) == x);
    const auto has_excess = [&](unsigned v) {
      return converted[n / 3][n % 3] == (x + v * product) % (1U << 31);
    };
    CHECK(has_excess(0) || has_excess(1) || has_excess(2));
  }
}

/// Through `compose` and `decompose`, to a basis whose numbers are shorter, and to one whose are
/// longer.
template <class T>
void converts_exactly(checker& check) {
  const rns_basis<uint64_t> from(ntt_primes(50, 2, 3));
  const uint64_t number[] = {5, 0, 1};  // 2^128 + 5
  uint64_t residues[3];
  uint64_t composed[3];
  from.decompose(number, residues);
  from.compose(residues, composed);
  for (const int count : {1, 9}) {
    const rns_basis<T> to(ntt_primes(sizeof(T) == 4 ? 30 : 60, 2, count));
    T found[9];
    to.decompose(composed, from.limb_count(), found);
    for (size_t i = 0; i < to.moduli().size(); ++i)
      CHECK(found[i] == (~u128{0} % to.moduli()[i] + 6) % to.moduli()[i]);
  }
}

void run(checker& check) {
  converts_exactly<uint32_t>(check);
  converts_exactly<uint64_t>(check);
  check_basis<uint32_t>(check);
  check_basis<uint64_t>(check);
  check_basis<unsigned long long>(check);

  const uint32_t residues[] = {2, 3, 2};
  uint64_t x = 0;
  rns_basis<uint32_t>({3, 5, 7}).compose(residues, &x);
  CHECK(x == 23);
}
