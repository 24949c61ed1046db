// A device_pow_table's streams and memory. It needs a GPU.
#include <warpmod/warpmod.hpp>

#include "../../examples/common.cuh"

using namespace warpmod;

/// Waits for some milliseconds, and then counts the pairs of the values below 1000.
__global__ void count_pairs(pow_table_view<uint64_t> table, int milliseconds, unsigned* total) {
  for (int i = 0; i < milliseconds; ++i) __nanosleep(1000000);
  atomicAdd(total, table.pairs(threadIdx.x).size());
}

/// Counts the values below N for which `contains` is not as `find`, and those that it has.
__global__ void compare_filtered(pow_table_view<uint32_t> table, unsigned bytes, unsigned* counts) {
  extern __shared__ uint32_t shared[];
  const auto filtered = table.stage_filter(shared, bytes);
  for (uint32_t v = threadIdx.y * blockDim.x + threadIdx.x; v < table.modulus(); v += 32 * 7) {
    const bool is_there = table.find(v) != table.absent;
    if (filtered.contains(v) != is_there || table.contains(v) != is_there) atomicAdd(counts, 1);
    if (is_there) atomicAdd(counts + 1, 1);
  }
}

void filters_of_any_size() {
  const device_pow_table<uint32_t> table(65521, {1, 100}, {1, 10});
  for (const unsigned bytes : {0, 7, 130, 1001, 40000}) {
    auto* counts = managed<unsigned>(2);
    compare_filtered<<<1, dim3(32, 7), bytes>>>(table.view(), bytes, counts);
    check(cudaDeviceSynchronize());
    require(counts[0] == 0 && counts[1] == 909, "a filter changes no answer");
  }
}

size_t free_bytes() {
  size_t free = 0;
  size_t total = 0;
  check(cudaMemGetInfo(&free, &total));
  return free;
}

void is_safe_from_any_stream(cudaStream_t other) {
  const pow_table<uint64_t> host(65521, {1, 3000}, {1, 1000});
  unsigned expected = 0;
  for (int value = 0; value < 1000; ++value) expected += host.pairs(value).size();

  auto* total = managed<unsigned>(1);
  for (const int delay : {0, 20}) {
    for (const bool uploads : {false, true}) {
      *total = 0;
      {
        const auto table = uploads ? device_pow_table<uint64_t>(host)
                                   : device_pow_table<uint64_t>(65521, {1, 3000}, {1, 1000});
        count_pairs<<<1, 1000, 0, other>>>(table.view(), delay, total);
      }
      const device_pow_table<uint64_t> in_its_place(7, {1, 3000}, {1, 1000});
      check(cudaDeviceSynchronize());
      require(*total == expected, "a look-up on another stream sees the whole table");
    }
  }
}

void answers_the_host(cudaStream_t stream) {
  const pow_table<uint32_t> host(65521, {1, 3000}, {0, 99});
  const device_pow_table<uint32_t> table(65521, {1, 3000}, {0, 99}, stream);
  for (const int64_t value : {-1LL, 0LL, 1LL, 25LL, (1LL << 32) + 25}) {
    const auto pairs = host.pairs(value);
    require(table.pairs(value, stream) == std::vector(pairs.begin(), pairs.end()),
            "a device's table lists the same pairs");
  }
}

void a_refusal_holds_nothing(cudaStream_t stream) {
  // Room for the table's arrays or for its scratch memory, but not for both.
  const uint64_t pairs = 1 << 28;
  void* hog = nullptr;
  check(cudaMalloc(&hog, free_bytes() - 18 * pairs));
  const size_t before = free_bytes();
  bool was_refused = false;
  try {
    const device_pow_table<uint64_t> table(65521, {1, pairs}, {1, 1}, stream);
  } catch (const table_error&) {
    was_refused = true;
  }
  require(was_refused && free_bytes() + (16 << 20) >= before, "a refusal gives its memory back");
  check(cudaFree(hog));
}

int main() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  is_safe_from_any_stream(stream);
  filters_of_any_size();
  answers_the_host(nullptr);
  answers_the_host(stream);
  a_refusal_holds_nothing(nullptr);
  a_refusal_holds_nothing(stream);
  std::printf("device tables: ok\n");
}
