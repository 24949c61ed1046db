// Rings of a user's own get everything that ours do: one whose elements are pairs, and one whose
// elements are bytes.
#include "check.hpp"

/// a + bi, where i^2 = -1.
struct gaussian {
  uint32_t real, imaginary;
  WARPMOD_HD constexpr bool operator==(gaussian b) const {
    return real == b.real && imaginary == b.imaginary;
  }
};

/// A ring of a user's own, whose elements are not words.
struct gaussians : ring_base<gaussians, gaussian> {
  fast_modulus<uint32_t> m;
  int invertible;

  WARPMOD_HD gaussians(int modulus, int with_inverses) : m(modulus), invertible(with_inverses) {}
  template <class X, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD element from(X x, Method /*method*/ = {}) const {
    return {m.reduce(x), 0};
  }
  [[nodiscard]] WARPMOD_HD element add(element a, element b) const {
    return {m.add(a.real, b.real), m.add(a.imaginary, b.imaginary)};
  }
  [[nodiscard]] WARPMOD_HD element sub(element a, element b) const {
    return {m.sub(a.real, b.real), m.sub(a.imaginary, b.imaginary)};
  }
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD element mul(element a, element b, Method /*method*/ = {}) const {
    return {m.sub(a.real * b.real, a.imaginary * b.imaginary),
            m.add(a.real * b.imaginary, a.imaginary * b.real)};
  }
  [[nodiscard]] WARPMOD_HD int units() const { return invertible; }
};

/// The field of AES: polynomials over bits, modulo x^8 + x^4 + x^3 + x + 1.
struct bytes : ring_base<bytes, uint8_t> {
  template <class X, class Method = automatic_t>
  WARPMOD_HD static constexpr element from(X x, Method /*method*/ = {}) {
    return x % 2 != 0;
  }
  WARPMOD_HD static constexpr element add(element a, element b) { return a ^ b; }
  WARPMOD_HD static constexpr element sub(element a, element b) { return a ^ b; }
  template <class Method = automatic_t>
  WARPMOD_HD static constexpr element mul(element a, element b, Method /*method*/ = {}) {
    int sum = 0;
    for (int bit = 7; bit >= 0; --bit)
      sum = (sum << 1) ^ ((sum >> 7) * 0x11b) ^ ((b >> bit & 1) * a);
    return static_cast<element>(sum);
  }
  WARPMOD_HD static constexpr int units() { return 255; }
};

// From FIPS 197.
static_assert(bytes::mul(0x57, 0x83) == 0xc1 && bytes{}.inverse(0x53).value == 0xca);
static_assert(pow(bytes{}, 2, 8) == 0x1b && !bytes{}.inverse(0).exists);

template <class Ring, class Make>
TEST_FN void check_algorithms(checker& check, const Ring& ring, Make any) {
  element_t<Ring> x[100];
  element_t<Ring> inverses[100];
  element_t<Ring> squares{};
  for (auto& a : x) {
    a = check.random() % 8 == 0 ? element_t<Ring>{} : any();
    squares = ring.add(squares, ring.mul(a, ring.prepare(a)));
  }
  CHECK(ring.equal(dot(ring, x, x, 100), squares));
  element_t<Ring> few[] = {x[0], x[1], x[2]};
  batch_inverse(ring, few);
  batch_inverse(ring, x, 100, inverses);
#ifdef __CUDACC__
  element_t<Ring> by_block[] = {x[0], x[1], x[2]};
  block_inverse<1>(ring, by_block);
  for (int i = 0; i < 3; ++i) CHECK(ring.equal(by_block[i], few[i]));
#endif
  for (int i = 0; i < 100; ++i) {
    const auto [inverse, exists] = ring.inverse(x[i]);
    CHECK(ring.equal(inverses[i], inverse) && (i >= 3 || ring.equal(few[i], inverse)));
    CHECK(ring.equal(ring.mul(x[i], inverse), ring.from(int{exists})));
  }
}

TEST_FN void run(checker& check) {
  check_algorithms(check, bytes{}, [&] { return static_cast<uint8_t>(check.random()); });

  // Modulo 11 they are a field. Modulo 5, (2 + i)(2 - i) is 0.
  const gaussians field(11, 120);
  const gaussians split(5, 16);
  const auto any = [&] {
    return gaussian{static_cast<uint32_t>(check.random() % 5),
                    static_cast<uint32_t>(check.random() % 5)};
  };
  check_algorithms(check, field, any);
  check_algorithms(check, split, any);
  CHECK(!split.inverse({2, 1}).exists && split.inverse({1, 1}).exists);

  const in_ring i(field, gaussian{0, 1});
  CHECK(i * i == -1 && (1 + i).pow(2) == 2 * i && 1 / i == -i && i.inverse() == gaussian{0, 10});
}
