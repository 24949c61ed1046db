// The product of two polynomials of the size that homomorphic encryption uses: 65536 coefficients,
// each as its residues modulo 24 primes of 50 bits.
#include <warpmod/warpmod.hpp>

#include "common.cuh"

int main() {
  constexpr size_t points = 65536;
  const std::vector<uint64_t> primes = warpmod::ntt_primes(50, points, 24);
  // With no prime past 60 bits, it compiles fewer kernels.
  const warpmod::device_ntt<uint64_t, 60> plan(primes, points, warpmod::negacyclic);

  // a = 2 + 3 x^65535, and b = 5 + 7 x.
  auto* a = managed<uint64_t>(primes.size() * points);
  auto* b = managed<uint64_t>(primes.size() * points);
  for (size_t i = 0; i < primes.size(); ++i) {
    a[i * points] = 2, a[i * points + points - 1] = 3;
    b[i * points] = 5, b[i * points + 1] = 7;
  }
  plan.multiply(a, b, 1);
  check(cudaDeviceSynchronize());

  // x^65536 is -1, so the product is (10 - 21) + 14 x + 15 x^65535.
  for (size_t i = 0; i < primes.size(); ++i) {
    const uint64_t* product = a + i * points;
    require(product[0] == primes[i] - 11 && product[1] == 14 && product[points - 1] == 15,
            "the product");
  }
  const float time = milliseconds([&] { plan.multiply(a, b, 1); });
  std::printf("a product of 24 x 65536 words: %.3f ms\n", time);
}
