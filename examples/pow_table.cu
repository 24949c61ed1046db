// For every v, how many pairs with z in 1..100 and r in 1..10 have z^r mod 65521 = v?
#include <warpmod/warpmod.hpp>

#include "common.cuh"

constexpr unsigned modulus = 65521;

__global__ void count_pairs(warpmod::pow_table_view<uint32_t> table, unsigned* counts) {
  extern __shared__ uint64_t shared[];
  const auto staged = table.stage(shared);
  for (unsigned v = blockIdx.x * blockDim.x + threadIdx.x; v < modulus;
       v += gridDim.x * blockDim.x) {
    counts[v] = 0;
    for (const auto [base, exponent] : staged.pairs(v))
      counts[v] += staged.value(base, exponent) == v ? 1 : 0;
  }
}

int main() {
  const warpmod::pow_table<uint32_t> host(modulus, {1, 100}, {1, 10});
  const warpmod::device_pow_table<uint32_t> built(modulus, {1, 100}, {1, 10});
  const warpmod::device_pow_table<uint32_t> uploaded(host);

  for (const auto view : {built.view(), uploaded.view()}) {
    auto* counts = managed<unsigned>(modulus);
    count_pairs<<<16, 256, view.bytes()>>>(view, counts);
    check(cudaDeviceSynchronize());
    unsigned distinct = 0;
    for (unsigned v = 0; v < modulus; ++v) {
      require(counts[v] == host.pairs(v).size(), "the device agrees with the host");
      distinct += counts[v] != 0 ? 1 : 0;
    }
    require(distinct == 909, "there are 909 distinct values");
  }
  std::printf("909 distinct values. 25 =");
  for (const auto [base, exponent] : host.pairs(25))
    std::printf(" %d^%d", static_cast<int>(base), static_cast<int>(exponent));
  std::printf("\n");
}
