// Finds every x^a + y^b = z^c with bases up to 1000 and exponents from 3 to 100.
//
// A table holds every power modulo a prime. Threads ask it about each sum of two powers, and the
// few that it has are checked modulo a second prime. Beal conjectured that x and y always share a
// factor.
#include <algorithm>

#include <warpmod/warpmod.hpp>

#include "common.cuh"

using table_view = warpmod::pow_table_view<uint64_t>;
using modulus = warpmod::fast_modulus<uint64_t>;

// Neither is near a power of a small number. See the guide for why that matters.
constexpr uint64_t prime = 0x2d8f3a61c94b7eb5;
constexpr uint64_t second_prime = 0x3b71c5e20d96a4ff;
static_assert(warpmod::is_prime(prime) && warpmod::is_prime(second_prime));

constexpr unsigned threads = 1024;

struct tally {
  unsigned solutions, coprime, false_hits;
};

__global__ void list_powers(table_view table, uint64_t* powers) {
  const unsigned i = blockIdx.x * threads + threadIdx.x;
  if (i < table.size()) powers[i] = table.value(table.pair(i).base, table.pair(i).exponent);
}

__device__ void confirm(const table_view& table, unsigned i, unsigned j, uint64_t sum,
                        tally* found) {
  const modulus m(second_prime);
  const auto [x, a] = table.pair(i);
  const auto [y, b] = table.pair(j);
  bool holds = false;
  for (const auto [z, c] : table.pairs(sum))
    holds |= m.add(m.pow(x, a), m.pow(y, b)) == m.pow(z, c);
  atomicAdd(holds ? &found->solutions : &found->false_hits, 1);
  if (holds && warpmod::gcd(x, y) == 1) atomicAdd(&found->coprime, 1);
}

/// A block takes the left terms i in turn, and its threads share the right ones up to i.
__global__ void __launch_bounds__(threads)
    search(table_view whole, const uint64_t* powers, int shared_bytes, tally* found) {
  extern __shared__ uint32_t shared[];
  const table_view table = whole.stage_filter(shared, shared_bytes);
  for (unsigned i = blockIdx.x; i < table.size(); i += gridDim.x) {
    const uint64_t left = powers[i];
    for (unsigned j = threadIdx.x; j <= i; j += threads) {
      const uint64_t sum = left + powers[j] - (left + powers[j] < prime ? 0 : prime);
      if (table.contains(sum)) confirm(table, i, j, sum, found);
    }
  }
}

int main() {
  const warpmod::device_pow_table<uint64_t> table(prime, {2, 1000}, {3, 100});
  const unsigned size = table.view().size();
  auto* powers = managed<uint64_t>(size);
  list_powers<<<size / threads + 1, threads>>>(table.view(), powers);

  // One block on each multiprocessor, with a byte of filter for each pair if that fits.
  cudaDeviceProp card{};
  check(cudaGetDeviceProperties(&card, 0));
  const int bytes = static_cast<int>(std::min<size_t>(size, card.sharedMemPerBlockOptin));
  check(cudaFuncSetAttribute(search, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  auto* found = managed<tally>(1);
  const float time = milliseconds([&] {
    check(cudaMemsetAsync(found, 0, sizeof *found));
    search<<<card.multiProcessorCount, threads, bytes>>>(table.view(), powers, bytes, found);
  });
  require(found->solutions == 1093 && found->false_hits == 0,
          "it finds every solution, and no more");
  std::printf("%u solutions in %.1f ms, %u of them with coprime bases\n", found->solutions, time,
              found->coprime);
}
