// A search that nearly always misses, beside a hash set: is x^a + y^b some z^c?
#include "harness.cuh"

using namespace warpmod;

constexpr int search_threads = 1024;
constexpr int terms_per_thread = 4;
constexpr u64 empty = ~u64{0};

/// Linear probing, in a table that is less than a fifth full.
struct hash_set {
  static constexpr u32 size = 1 << 20;
  u64* slots;

  WARPMOD_HD u64& slot_for(u64 value) const {
    auto at = static_cast<u32>(value * 0x9e3779b97f4a7c15 >> 32);
    while (slots[at % size] != value && slots[at % size] != empty) ++at;
    return slots[at % size];
  }
  __device__ bool contains(u64 value) const { return slot_for(value) == value; }
};

/// Each thread keeps a few left terms, and all read the same right term.
template <bool Staged, class Set>
__global__ void __launch_bounds__(search_threads)
    searching(Set set, const u64* terms, u32 count, u64 prime, u32 shared_bytes) {
  extern __shared__ u32 shared[];
  if constexpr (Staged) set = set.stage_filter(shared, shared_bytes);
  u64 left[terms_per_thread];
  for (u32 k = 0; k < terms_per_thread; ++k)
    left[k] =
        terms[min((blockIdx.x * terms_per_thread + k) * search_threads + threadIdx.x, count - 1)];
  u64 hits = 0;
  for (u32 j = blockIdx.y; j < count; j += gridDim.y) {
    const u64 right = prime - terms[j];
#pragma unroll
    for (const u64 x : left) hits += set.contains(x - right + (x < right ? prime : 0)) ? 1 : 0;
  }
  publish(hits);
}

template <bool Staged, class Set>
timing search(Set set, const u64* terms, u32 count, u64 prime, u32 shared_bytes = 0) {
  const auto kernel = searching<Staged, Set>;
  ok(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                          static_cast<int>(shared_bytes)));
  const dim3 grid((count - 1) / (search_threads * terms_per_thread) + 1, Staged ? 11 : 132);
  return measure(double{1} * count * count, [&] {
    kernel<<<grid, search_threads, shared_bytes>>>(set, terms, count, prime, shared_bytes);
  });
}

u64* on_device(const std::vector<u64>& words) {
  u64* copy = nullptr;
  ok(cudaMalloc(&copy, words.size() * sizeof(u64)));
  ok(cudaMemcpy(copy, words.data(), words.size() * sizeof(u64), cudaMemcpyHostToDevice));
  return copy;
}

int main() {
  constexpr u64 prime = 0x2d8f3a61c94b7eb5;
  const fast_modulus<u64> m(prime);
  std::vector<u64> powers;
  std::vector<u64> slots(hash_set::size, empty);
  for (u64 z = 1; z <= 2000; ++z) {
    for (u64 r = 3; r <= 100; ++r) powers.push_back(m.pow(z, r));
  }
  for (const u64 power : powers) hash_set{slots.data()}.slot_for(power) = power;
  const device_pow_table<u64> table(prime, {1, 2000}, {3, 100});
  const u64* const terms = on_device(powers);
  const auto count = static_cast<u32>(powers.size());

  heading("Searching 196000 powers");
  const peer set{"a hash set", search<false>(hash_set{on_device(slots)}, terms, count, prime)};
  row("`contains`", same(search<false>(table.view(), terms, count, prime)), {set});
  for (const u32 kibibytes : {48, 100, 200}) {
    row("`contains`, with a filter of " + std::to_string(kibibytes) + " KiB staged",
        same(search<true>(table.view(), terms, count, prime, kibibytes * 1024)), {set});
  }
  return exit_status;
}
