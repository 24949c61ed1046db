// Products of polynomials modulo x^1024 + 1 and a 60-bit prime, by NTTs with fixed multipliers.
#include <warpmod/warpmod.hpp>

#include "common.cuh"

constexpr unsigned n = 1024;
constexpr unsigned products = 2048;
constexpr uint64_t prime = 1152921504606584833;

/// The same interface as shoup_ring, with the compiler's %.
struct percent_ring {
  using element = uint64_t;
  uint64_t m;

  __host__ __device__ static uint64_t multiplier(uint64_t w) { return w; }
  __device__ static uint64_t assume_reduced(uint64_t x) { return x; }
  __device__ static uint64_t to(uint64_t x) { return x; }
  __device__ uint64_t add(uint64_t a, uint64_t b) const { return a + b >= m ? a + b - m : a + b; }
  __device__ uint64_t sub(uint64_t a, uint64_t b) const { return add(a, m - b); }
  __device__ uint64_t mul(uint64_t a, uint64_t b) const {
    return static_cast<uint64_t>(__uint128_t{a} * b % m);
  }
};

/// A block multiplies one pair. `twiddles` has the forward ones, then the inverse ones, then 1/n.
template <class Ring, class Twiddle>
__global__ void multiply(Ring ring, const Twiddle* twiddles, const uint64_t* factors,
                         uint64_t* product) {
  __shared__ uint64_t words[2][n];
  auto* a = reinterpret_cast<typename Ring::element*>(words[0]);
  auto* b = reinterpret_cast<typename Ring::element*>(words[1]);
  const unsigned t = threadIdx.x;
  for (unsigned i = t; i < n; i += n / 2) {
    a[i] = ring.assume_reduced(factors[blockIdx.x * 2 * n + i]);
    b[i] = ring.assume_reduced(factors[blockIdx.x * 2 * n + n + i]);
  }
#pragma unroll
  for (unsigned half = n / 2; half > 0; half /= 2) {
    __syncthreads();
    const unsigned i = t / half * half + t;
    const Twiddle w = twiddles[(n / 2 + t) / half];
    for (auto* x : warpmod::array<decltype(a), 2>{a, b}) {
      const auto v = ring.mul(x[i + half], w);
      x[i + half] = ring.sub(x[i], v), x[i] = ring.add(x[i], v);
    }
  }
  for (unsigned i = 2 * t; i < 2 * t + 2; ++i) a[i] = ring.mul(a[i], b[i]);
#pragma unroll
  for (unsigned half = 1; half < n; half *= 2) {
    const unsigned i = t / half * half + t;
    const auto difference = ring.sub(a[i], a[i + half]);
    a[i] = ring.add(a[i], a[i + half]);
    a[i + half] = ring.mul(difference, twiddles[n + (n / 2 + t) / half]);
    __syncthreads();
  }
  for (unsigned i = t; i < n; i += n / 2)
    product[blockIdx.x * n + i] = ring.to(ring.mul(a[i], twiddles[2 * n]));
}

template <class Ring>
float run(Ring ring, const uint64_t* factors, uint64_t* product) {
  const warpmod::fast_modulus<uint64_t> m(prime);
  const uint64_t root = m.pow(5, (prime - 1) / (2 * n));
  require(m.pow(root, n) == prime - 1, "the root has order 2n");
  auto* twiddles = managed<decltype(ring.multiplier(root))>(2 * n + 1);
  for (unsigned i = 0, reversed = 0; i < n; ++i) {
    twiddles[i] = ring.multiplier(m.pow(root, reversed));
    twiddles[n + i] = ring.multiplier(m.pow(root, 2 * n - reversed));
    for (unsigned bit = n / 2; bit > 0 && ((reversed ^= bit) & bit) == 0;) bit /= 2;
  }
  twiddles[2 * n] = ring.multiplier(m.inverse(n).value);
  return milliseconds([&] { multiply<<<products, n / 2>>>(ring, twiddles, factors, product); });
}

int main() {
  const warpmod::fast_modulus<uint64_t> m(prime);
  auto* factors = managed<uint64_t>(products * 2 * n);
  auto* ours = managed<uint64_t>(products * n);
  auto* plain = managed<uint64_t>(products * n);
  for (uint64_t i = 0; i < products * 2 * n; ++i) factors[i] = m.mul(i * i, 0x9e3779b97f4a7c15);

  const float fast = run(warpmod::shoup_ring<uint64_t>(prime), factors, ours);
  const float slow = run(percent_ring{prime}, factors, plain);
  for (unsigned i = 0; i < products * n; ++i) require(ours[i] == plain[i], "the products agree");
  for (unsigned k = 0; k < n; ++k) {
    uint64_t sum = 0;
    for (unsigned i = 0; i < n; ++i) {
      const uint64_t term = m.mul(factors[i], factors[n + (n + k - i) % n]);
      sum = i <= k ? m.add(sum, term) : m.sub(sum, term);
    }
    require(ours[k] == sum, "the first product is the schoolbook one");
  }
  std::printf("%u polynomial products: %.3f ms, and %.3f ms with %%\n", products, fast, slow);
}
