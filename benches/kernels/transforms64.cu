// Transforms and polynomial products in 64-bit words.
#define FEATURE_GOLDILOCKS
#include "transforms.cuh"

__global__ void pointwise(u64* a, const u64* b, const warpmod::fast_modulus<u64>* moduli) {
  a[thread_id()] = moduli[thread_id() >> 16].mul(a[thread_id()], b[thread_id()]);
}

/// One pair of polynomials with 24 primes and 65536 points, beside our own transforms unfused.
void product(int bits) {
  const batch<u64> job{warpmod::ntt_primes(bits, 65536, 24), 65536, 1};
  const std::vector<warpmod::fast_modulus<u64>> moduli(job.primes.begin(), job.primes.end());
  warpmod::fast_modulus<u64>* on_device = nullptr;
  ok(cudaMalloc(&on_device, moduli.size() * sizeof moduli[0]));
  ok(cudaMemcpy(on_device, moduli.data(), moduli.size() * sizeof moduli[0], cudaMemcpyDefault));
  u64* const a = array<u64>(0);
  u64* const b = array<u64>(1);

  const device_ntt<u64> plan(job.primes, job.points, negacyclic);
  const timing unfused = job.time([&] {
    plan.forward(a, 1);
    plan.forward(b, 1);
    pointwise<<<job.words() / 256, 256>>>(a, b, on_device);
    plan.inverse(a, 1);
  });
  const auto multiply = [&](const auto& fused) { fused.multiply(a, b, 1); };
  row("product, 24 x 2^16, " + std::to_string(bits) + "-bit",
      job.time_plans(multiply, negacyclic, plan.roots()), {{"unfused", unfused}});
}

int main() {
  constexpr u64 goldilocks = warpmod::goldilocks::modulus();
  heading("Transforms, 64-bit words");
  beside_sppark<u64>("Goldilocks", goldilocks, 12, 16128);
  beside_sppark<u64>("Goldilocks", goldilocks, 16, 1008);
  beside_sppark<u64>("Goldilocks", goldilocks, 24, 1);
  for (const int bits : {50, 60}) {
    beside_a_copy<u64>(bits, 16, 24, 42);
    beside_a_copy<u64>(bits, 16, 24, 1);
    beside_a_copy<u64>(bits, 12, 24, 672);
    product(bits);
    other_sizes<u64>(bits);
  }
  beside_a_copy<u64>(62, 16, 24, 42, false);
  beside_a_copy<u64>(64, 16, 24, 42, false);
  return exit_status;
}
