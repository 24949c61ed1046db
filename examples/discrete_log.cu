// Finds the x with g^x = h modulo a 50-bit prime, by Shanks's baby and giant steps.
//
// Write x = i * steps + j, with both i and j below steps = 2^25. Then h / g^(i * steps) = g^j. A
// table holds every g^j, the baby steps. Threads take giant steps down from h until one lands in
// it.
#include <cinttypes>

#include <warpmod/warpmod.hpp>

#include "common.cuh"

using field = warpmod::prime_field<uint64_t>;
using table_view = warpmod::pow_table_view<uint64_t>;

constexpr uint64_t prime = (1ULL << 50) - 27;
constexpr uint64_t steps = 1ULL << 25;
constexpr unsigned steps_per_thread = 32;

/// `giant_step` is 1 / g^steps. Lowers `least` to each logarithm that it finds.
__global__ void search(field f, table_view baby_steps, uint64_t giant_step, uint64_t h,
                       unsigned long long* least) {
  const uint64_t first = uint64_t{blockIdx.x * blockDim.x + threadIdx.x} * steps_per_thread;
  uint64_t landing = f.mul(h, f.pow(giant_step, first));
  for (uint64_t i = first; i < first + steps_per_thread; ++i) {
    for (const auto [g, j] : baby_steps.pairs(landing)) atomicMin(least, i * steps + j);
    landing = f.mul(landing, giant_step);
  }
}

int main() {
  const field f(prime);
  const uint64_t g = f.primitive_root();
  const uint64_t giant_step = f.inverse(f.pow(g, steps)).value;
  const warpmod::device_pow_table<uint64_t> baby_steps(prime, {g, g}, {0, steps - 1});

  auto* least = managed<unsigned long long>(1);
  for (const uint64_t h : warpmod::array<uint64_t, 4>{1, 10, 314159265358979, prime - 1}) {
    *least = prime;
    const float time = milliseconds([&] {
      search<<<steps / steps_per_thread / 256, 256>>>(f, baby_steps.view(), giant_step, h, least);
    });
    require(*least < prime - 1 && f.pow(g, *least) == h, "the power of the logarithm is h");
    std::printf("%" PRIu64 "^%llu = %" PRIu64 " modulo 2^50 - 27, in %.1f ms\n", g, *least, h,
                time);
  }
}
