// The steps of the Baillie-PSW test.
#pragma once

#include <warpmod/division/detail/newton.hpp>
#include <warpmod/modular/detail/chooser.hpp>

namespace warpmod::detail {

/// Miller and Rabin's test to base 2.
template <class Ring, class Method>
WARPMOD_HD constexpr bool is_strong_probable_prime(const Ring& ring, Method method) noexcept {
  const auto n = ring.modulus();
  const auto [odd, twos] = split_twos(n - 1);
  auto x = two_to_the(ring, odd, method);
  auto value = ring.to(x);
  if (value == 1) return true;
  for (int i = 1; i < twos && value != n - 1; ++i) {
    x = ring.mul(x, x, method);
    value = ring.to(x);
  }
  return value == n - 1;
}

/// The Jacobi symbol (a / n), for odd n.
template <class Word, class Method>
WARPMOD_HD constexpr int jacobi(uint32_t a, Word n, Method method) noexcept {
  int sign = 1;
  while (a != 0) {
    const auto [odd, twos] = split_twos(a);
    const bool twos_flip = twos % 2 == 1 && (n % 8 == 3 || n % 8 == 5);
    const bool swap_flips = odd % 4 == 3 && n % 4 == 3;  // Quadratic reciprocity.
    if (twos_flip != swap_flips) sign = -sign;
    a = static_cast<uint32_t>(newton_unsigned(n, Word{odd}, method).second);
    n = odd;
  }
  return n == 1 ? sign : 0;
}

/// The least P >= 3 for which P^2 - 4 is not a square modulo n, or 0 if the search finds a factor.
///
/// For a square n there is none, and the search ends at a factor of its root. The only squares that
/// get here are built from 1093 and 3511, the Wieferich primes below 2^32, so it ends early.
template <class Word, class Method>
WARPMOD_HD constexpr uint32_t lucas_parameter(Word n, Method method) noexcept {
  for (uint32_t p = 3;; ++p) {
    const int symbol = jacobi(p * p - 4, n, method);
    if (symbol != 1) return symbol == 0 ? 0 : p;
  }
}

/// The extra strong Lucas test with Q = 1: Grantham, "Frobenius pseudoprimes" (2001).
///
/// Write n + 1 = odd * 2^twos. A prime has V(odd) = +/-2 and U(odd) = 0, or else it has
/// V(odd * 2^i) = 0 for some i < twos - 1.
template <class Ring, class Method>
WARPMOD_HD constexpr bool is_lucas_probable_prime(const Ring& ring, Method method) noexcept {
  const auto n = ring.modulus();
  const uint32_t parameter = lucas_parameter(n, method);
  if (parameter == 0) return false;
  const auto [odd, twos] = split_twos(n + 1);
  const auto p = ring.from(parameter, method);
  const auto two = ring.from(2U, method);
  const auto doubled = [&](element_t<Ring> x) { return ring.sub(ring.mul(x, x, method), two); };
  auto v = two;  // V(k) and V(k + 1), as k takes on the bits of `odd`.
  auto next = p;
  for (int bit = bit_width(odd) - 1; bit >= 0; --bit) {
    const bool set = (odd >> bit & 1) != 0;
    const auto between = ring.sub(ring.mul(v, next, method), p);
    const auto outer = doubled(set ? next : v);
    v = set ? between : outer;
    next = set ? outer : between;
  }
  // (P^2 - 4) U(k) = 2 V(k + 1) - P V(k).
  const bool u_is_zero = ring.to(ring.sub(ring.add(next, next), ring.mul(p, v, method))) == 0;
  if (u_is_zero && (ring.to(v) == 2 || ring.to(v) == n - 2)) return true;
  for (int i = 0; i < twos - 1; ++i, v = doubled(v)) {
    if (ring.to(v) == 0) return true;
  }
  return false;
}

/// One or both of the tests, as work for the chooser.
template <bool Strong, bool Lucas, class Method>
struct probable_prime_tests {
  Method method;

  template <class Ring>
  WARPMOD_HD constexpr bool operator()(const Ring& ring) const noexcept {
    return (!Strong || is_strong_probable_prime(ring, method)) &&
           (!Lucas || is_lucas_probable_prime(ring, method));
  }
};

/// For an n that `screen` leaves open. The Lucas test takes only what passes the strong test.
template <bool Strong, bool Lucas, class Word, class Method>
WARPMOD_HD constexpr bool passes_tests(Word n, Method method) noexcept {
  const probable_prime_tests<Strong, Lucas, Method> tests{method};
  return with_ring_for<job::own_odd_modulus, Word>(make_modulus(n), method, tests);
}

/// Whether one of the odd `Primes` divides n. Multiplying by a prime's inverse modulo 2^W maps its
/// multiples, and nothing else, to their small quotients.
template <uint32_t... Primes, class Word>
WARPMOD_HD constexpr bool has_factor(Word n) noexcept {
  return ((n * inverse_modulo_radix(Word{Primes}) <= ~Word{0} / Primes) || ...);
}

enum class verdict { composite, prime, open };

/// What the primes below 41 tell. They leave open 15% of all numbers.
template <class Word>
WARPMOD_HD constexpr verdict screen(Word n) noexcept {
  constexpr uint64_t primes_below_64 = 0x28208a20a08a28ac;
  if (n < 64) return (primes_below_64 >> n & 1) != 0 ? verdict::prime : verdict::composite;
  // This also rules out 2^W - 1, so n + 1 cannot overflow.
  if (n % 2 == 0 || has_factor<3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37>(n))
    return verdict::composite;
  return n < 41 * 41 ? verdict::prime : verdict::open;
}

/// For an n that `screen` leaves open. This rules out a third of those.
template <class Word>
WARPMOD_HD constexpr bool has_factor_below_256(Word n) noexcept {
  return has_factor<41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 101, 103, 107, 109, 113,
                    127, 131, 137, 139, 149, 151, 157, 163, 167, 173, 179, 181, 191, 193, 197, 199,
                    211, 223, 227, 229, 233, 239, 241, 251>(n);
}

template <class Word, class Method>
WARPMOD_HD constexpr bool is_prime_word(Word n, Method method) noexcept {
  const verdict first = screen(n);
  if (first != verdict::open) return first == verdict::prime;
  // On a GPU, a lane that stopped here would only wait for the others.
  if (is_for_cpu<Method> && has_factor_below_256(n)) return false;
  return passes_tests<true, true>(n, method);
}

}  // namespace warpmod::detail
