// Counts the primes below 10^9.
#include <warpmod/warpmod.hpp>

#include "common.cuh"

constexpr unsigned limit = 1000000000;

/// Miller and Rabin's test to the bases 2, 7 and 61, after the same trial division as ours.
__device__ bool is_prime_with_percent(unsigned n) {
#pragma unroll
  for (const unsigned p :
       warpmod::array<unsigned, 12>{3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 61}) {
    if (n % p == 0) return n == p;
  }
  const int twos = __ffs(static_cast<int>(n - 1)) - 1;
  for (uint64_t square : warpmod::array<uint64_t, 3>{2, 7, 61}) {
    uint64_t x = 1;
    for (unsigned e = (n - 1) >> twos; e != 0; e /= 2, square = square * square % n) {
      if (e % 2 == 1) x = x * square % n;
    }
    if (x == 1) continue;
    for (int i = 1; i < twos && x != n - 1; ++i) x = x * x % n;
    if (x != n - 1) return false;
  }
  return true;
}

template <bool Ours>
__global__ void count_odd_primes(unsigned* total) {
  const unsigned n = 3 + 2 * (blockIdx.x * blockDim.x + threadIdx.x);
  const int found =
      __syncthreads_count(n < limit && (Ours ? warpmod::is_prime(n) : is_prime_with_percent(n)));
  if (threadIdx.x == 0) atomicAdd(total, static_cast<unsigned>(found));
}

template <bool Ours>
float run() {
  auto* total = managed<unsigned>(1);
  const float time = milliseconds([&] {
    check(cudaMemsetAsync(total, 0, sizeof *total));
    count_odd_primes<Ours><<<limit / 512 + 1, 256>>>(total);
  });
  require(*total + 1 == 50847534, "the count is the known one");
  return time;
}

int main() {
  std::printf("50847534 primes below 10^9: %.1f ms, and %.1f ms with %%\n", run<true>(),
              run<false>());
}
