// The host's products of matrices, against 128-bit sums. The crate's suite has random shapes.
#include <cmath>
#include <vector>

#include "check.hpp"
#include "refuses.hpp"

template <class T>
struct product {
  uint64_t m, rows, inner, columns;
  std::vector<T> a, b, exact;

  /// With `is_largest`, every word is m - 1, so that each sum is as large as it can be.
  product(checker& check, uint64_t modulus, array<uint64_t, 3> shape, bool is_largest = false)
      : m(modulus),
        rows(shape[0]),
        inner(shape[1]),
        columns(shape[2]),
        a(rows * inner),
        b(inner * columns),
        exact(rows * columns) {
    for (std::vector<T>* words : {&a, &b}) {
      for (T& x : *words) x = static_cast<T>(is_largest ? m - 1 : check.edgy<T>());
    }
    for (uint64_t i = 0; i < exact.size(); ++i) {
      const T* const row = a.data() + i / columns * inner;
      u128 sum = is_largest ? inner : 0;
      for (uint64_t k = 0, at = i % columns; k < inner && !is_largest; ++k, at += columns)
        sum += u128{row[k]} * b[at] % m;
      exact[i] = static_cast<T>(sum % m);
    }
  }

  template <class A, class B>
  bool is_right_with(const A& left, const B& right) const {
    std::vector<T> c(exact.size(), 7);
    matmul(fast_modulus<uint64_t>(m), left, right, c, rows, inner, columns);
    return c == exact;
  }
};

template <class T>
void products(checker& check, uint64_t m) {
  const fast_modulus<uint64_t> modulus(m);
  const array<uint64_t, 3> shapes[] = {
      {0, 3, 2}, {2, 0, 3}, {1, 70, 1}, {3, 40, 300}, {161, 163, 162}};
  for (const auto& shape : shapes) {
    const product<T> p(check, m, shape);
    const prepared_matrix<T> left(modulus, factor_side::left, p.a, p.rows, p.inner);
    const prepared_matrix<T> right(modulus, factor_side::right, p.b.data(), p.inner, p.columns);
    CHECK(p.is_right_with(p.a, p.b.data()) && p.is_right_with(left, p.b));
    CHECK(p.is_right_with(p.a, right) && p.is_right_with(left, right));
  }
}

/// With the least scratch memory, there are two panels in each direction.
void panels(checker& check) {
  const product<uint32_t> p(check, 70001, {129, 4097, 130}, true);
  product<uint32_t> marked = p;
  for (uint64_t i = 0; i < p.exact.size(); ++i) {  // Each line's first and last terms are its own.
    const uint64_t row = i / p.columns;
    const uint64_t column = i % p.columns;
    marked.a[row * p.inner] = marked.a[(row + 1) * p.inner - 1] = static_cast<uint32_t>(row);
    marked.b[column] = marked.b[(p.inner - 1) * p.columns + column] = static_cast<uint32_t>(column);
    marked.exact[i] = static_cast<uint32_t>(p.inner - 2 + 2 * row * column);
  }
  const prepared_matrix<uint32_t> left(fast_modulus(70001U), factor_side::left, marked.a, 129,
                                       4097);
  const prepared_matrix<uint32_t> right(fast_modulus(70001U), factor_side::right, marked.b, 4097,
                                        130);
  const auto in_panels = [&](const auto& a, const auto& b) {
    std::vector<uint32_t> c(p.exact.size());
    const detail::matmul_plan plan(
        detail::checked_product<detail::host_matrices>(p.m, a, b, c, {129, 4097, 130}, {}), 0, 0);
    std::vector<char> scratch(plan.scratch_bytes());
    plan.multiply(scratch.data(), detail::host_matrices::run<uint32_t>);
    return c == marked.exact;
  };
  CHECK(in_panels(marked.a, marked.b) && in_panels(left, right));
}

/// The residues tell a sum only below their product, and each modulus gets the fewest that will do.
void largest_sums(checker& check) {
  double room = 0.98;
  for (int i = 0; i < static_cast<int>(WARPMOD_MOST_BYTE_PRODUCTS); ++i) {
    room *= detail::small_moduli[i];
    CHECK(std::ilogb(room) == detail::sum_bits[i]);
    for (int k = 0; k < i; ++k) CHECK(gcd(detail::small_moduli[i], detail::small_moduli[k]) == 1);
  }
  for (const int bits : {19, 23, 39, 43, 51, 62, 64}) {
    for (const uint64_t inner : {256U, 512U}) {
      const product<uint64_t> p(check, ~uint64_t{0} >> (64 - bits), {129, inner, 129}, true);
      CHECK(p.is_right_with(p.a, p.b));
    }
  }
}

void refusals_and_blocks(checker& check) {
  const fast_modulus<uint16_t> m(100);
  const std::vector<uint16_t> six{1, 2, 3, 4, 5, 6};
  std::vector<uint16_t> c(4, 7);
  const prepared_matrix<uint16_t> w(m, factor_side::right, six, 3, 2);
  CHECK(refuses("a has 6 words, but 2 x 2 needs 4", [&] { matmul(m, six, six, c, 2, 2, 2); }));
  CHECK(refuses("c has 4 words, but 3 x 3 needs 9", [&] { matmul(m, six, six, c, 3, 2, 3); }));
  CHECK(refuses("length of -2", [&] { matmul(m, six, six, c, -2, 3, 2); }));
  CHECK(refuses("leading dimension is less", [&] { matmul(m, six, six, c, 2, 3, 2, {2, 0, 0}); }));
  CHECK(refuses("2^48 words", [&] { matmul(m, six, six, c, 1ULL << 63, 2, 2); }));
  CHECK(refuses("do not fit", [&] { matmul(fast_modulus(65537U), six, six, c, 2, 3, 2); }));
  CHECK(refuses("overlaps", [&] { matmul(m, c, six.data(), c, 2, 2, 2); }));
  CHECK(refuses("prepared for another", [&] { matmul(m, w, six, c, 3, 2, 3); }));
  CHECK(refuses("prepared for another", [&] { matmul(fast_modulus(101U), six, w, c, 2, 3, 2); }));
  CHECK(c == std::vector<uint16_t>(4, 7));

  // Three blocks side by side do not overlap, unless one is moved onto its neighbour.
  uint16_t all[] = {1, 2, 5, 6, 0, 0, 3, 4, 7, 8, 0, 0};
  CHECK(refuses("overlaps", [&] { matmul(m, all, all + 2, all + 3, 2, 2, 2, {6, 6, 6}); }));
  CHECK(refuses("overlaps", [&] { matmul(m, all, all + 2, all + 5, 2, 2, 2, {6, 6, 6}); }));
  matmul(m, all, all + 2, all + 4, 2, 2, 2, {6, 6, 6});
  CHECK(all[4] == 19 && all[5] == 22 && all[10] == 43 && all[11] == 50 && all[6] == 3);
}

void run(checker& check) {
  for (const uint64_t m : {1U, 256U, 3329U, 65536U}) products<uint16_t>(check, m);
  for (const uint64_t m : {65521ULL, 65537ULL, 1ULL << 32}) products<uint32_t>(check, m);
  for (const uint64_t m : {257ULL, 1ULL << 60, ~0ULL}) products<uint64_t>(check, m);
  panels(check);
  largest_sums(check);
  refusals_and_blocks(check);
}
