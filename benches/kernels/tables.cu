// Packed tables beside plain bytes, and power tables beside Thrust.
#include <thrust/binary_search.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>

#include "products.cuh"

using namespace warpmod;

constexpr u32 entries = 1212;
constexpr int reads = 16384;
using smallest = packed_table<4>;
using fastest = fastest_packed_table<4, entries, 40000>;

WARPMOD_HD u32 entry(u32 i) { return mix(i) % 16; }

__constant__ smallest::storage<entries> in_constant;
__device__ smallest::storage<entries> in_global;

struct constant_memory {
  __device__ static auto table() { return smallest(in_constant.values, entries); }
};
struct global_memory {
  __device__ static auto table() { return smallest(in_global.values, entries); }
};
template <class Layout>
struct shared_memory {
  __device__ static auto table() {
    __shared__ typename Layout::template storage<entries> copy;
    return Layout::stage(global_memory::table(), copy.values);
  }
};
struct plain_bytes {
  __device__ static const uint8_t* table() {
    __shared__ uint8_t bytes[entries];
    for (u32 i = threadIdx.x; i < entries; i += blockDim.x) bytes[i] = entry(i);
    __syncthreads();
    return bytes;
  }
};

/// Each thread walks 1024 of the entries. Where reads are uniform, a warp's lanes walk together.
template <class Place>
__global__ void __launch_bounds__(1024) reading(u32 lanes_together) {
  const auto table = Place::table();
  auto position = static_cast<u32>(mix(thread_id() / lanes_together));
  const auto step = static_cast<u32>(mix(~(thread_id() / lanes_together))) | 1;
  u32 sum = 0;
#pragma unroll 16
  for (int i = 0; i < reads; ++i) sum += table[(position += step) >> 22];
  publish(sum);
}

template <class Place>
timing read_rate(int block, u32 lanes_together) {
  constexpr int total = 264 * 1024;
  timing time = measure(double{total} * reads,
                        [=] { reading<Place><<<total / block, block>>>(lanes_together); });
  return time.kernel = symbol(reading<Place>, 16), time;
}

template <class Place>
void placement(const char* name) {
  std::printf("| %s |", name);
  for (const u32 together : {32, 1}) {
    const peer bytes{"plain bytes", read_rate<plain_bytes>(1024, together)};
    for (const int block : {64, 1024}) {
      const timing time = read_rate<Place>(block, together);
      std::printf(" %.0f%s |", time.rate, check(name, bytes, time) ? "" : " (FAILED)");
    }
  }
  std::printf("\n");
}

/// The peer: `%` powers, and then a sort. Its scratch memory is kept between runs, as ours is.
template <class T>
struct sorted_powers {
  struct pool {
    using value_type = char;
    static char* allocate(std::size_t bytes) {
      void* memory = nullptr;
      ok(cudaMallocAsync(&memory, bytes, nullptr));
      return static_cast<char*>(memory);
    }
    static void deallocate(char* memory, std::size_t /*bytes*/) {
      ok(cudaFreeAsync(memory, nullptr));
    }
  };

  thrust::device_vector<T> keys;
  thrust::device_vector<u32> numbers;

  void build(T n, u32 exponents) {
    pool scratch;
    const auto policy = thrust::cuda::par_nosync(scratch);
    const compiler_ring<T> ring{{}, n};
    thrust::tabulate(policy, keys.begin(), keys.end(), [=] __device__(u32 i) {
      T power = 1;
      T x = 1 + i / exponents;
      for (u32 e = 1 + i % exponents; e != 0; e >>= 1, x = ring.mul(x, x)) {
        if ((e & 1) != 0) power = ring.mul(power, x);
      }
      return power;
    });
    thrust::sequence(policy, numbers.begin(), numbers.end());
    thrust::stable_sort_by_key(policy, keys.begin(), keys.end(), numbers.begin());
  }
};

/// Each thread takes four values. A small table is staged in shared memory.
template <class T, bool Staged>
__global__ void finding(pow_table_view<T> table, const array<T, 4>* values, uint4* handles,
                        u64 count) {
  extern __shared__ u64 shared[];
  if (Staged) table = table.stage(shared);
  for (u64 i = thread_id(); i < count / 4; i += u64{gridDim.x} * blockDim.x) {
    const auto v = *static_cast<const array<T, 4>*>(__builtin_assume_aligned(values + i, 16));
    handles[i] = {table.find(v[0]), table.find(v[1]), table.find(v[2]), table.find(v[3])};
  }
}

/// One more than the number of a handle's first pair, or 0 if it has none.
template <class T>
__device__ u64 first_pair(const pow_table_view<T>& table, u32 handle, u32 exponents) {
  const auto pairs = table.pairs_at(handle);
  return pairs.empty() ? 0 : (pairs[0].base - 1) * exponents + pairs[0].exponent;
}

/// The checksums are over each query's first pair. The peer's test for absence is not timed.
template <class T>
void power_table(const std::string& name, T n, u32 bases, u32 exponents, u64 count) {
  const u32 size = bases * exponents;
  const bool is_small = size < 10000;
  sorted_powers<T> peer{thrust::device_vector<T>(size), thrust::device_vector<u32>(size)};
  const T* keys = peer.keys.data().get();
  const u32* numbers = peer.numbers.data().get();
  const auto build = [&] { return device_pow_table<T>(n, {1, bases}, {1, exponents}); };
  const auto table = build();
  const pow_table_view<T> view = table.view();

  timing builds[] = {measure(size, build), measure(size, [&] { peer.build(n, exponents); })};
  builds[0].sum = digest(
      size, [=] __device__(u64 i) { return first_pair(view, view.find(keys[i]), exponents); });
  builds[1].sum = digest(size, [=] __device__(u64 i) {
    while (i > 0 && keys[i - 1] == keys[i]) --i;
    return numbers[i] + 1;
  });
  if (!is_small) row("building " + name, builds[0], {{"Thrust", builds[1]}});

  thrust::device_vector<T> values(count);
  thrust::device_vector<u32> handles(count, ~0U);
  // In a large table, every other query is present.
  thrust::tabulate(values.begin(), values.end(), [=] __device__(u64 i) {
    return is_small || i % 2 == 0 ? static_cast<T>(mix(i) % n) : keys[mix(i) % size];
  });
  const T* queries = values.data().get();
  u32* found = handles.data().get();

  timing ours = measure(count, [&] {
    const auto kernel = is_small ? finding<T, true> : finding<T, false>;
    kernel<<<132 * 32, 512, is_small ? view.bytes() : 0>>>(
        view, reinterpret_cast<const array<T, 4>*>(queries), reinterpret_cast<uint4*>(found),
        count);
  });
  ours.sum = digest(count, [=] __device__(u64 i) { return first_pair(view, found[i], exponents); });
  ok(cudaMemset(found, 0xff, count * sizeof *found));
  timing theirs = measure(count, [&] {
    thrust::lower_bound(thrust::cuda::par_nosync, peer.keys.begin(), peer.keys.end(),
                        values.begin(), values.end(), handles.begin());
  });
  theirs.sum = digest(count, [=] __device__(u64 i) {
    return found[i] < size && keys[found[i]] == queries[i] ? numbers[found[i]] + 1 : 0;
  });
  row("look-ups, " + name, ours, {{"`thrust::lower_bound`", theirs}});
}

int main() {
  u32 values[entries];
  for (u32 i = 0; i < entries; ++i) values[i] = entry(i);
  const auto packed = smallest::pack(values);
  ok(cudaMemcpyToSymbol(in_constant, &packed, sizeof packed));
  ok(cudaMemcpyToSymbol(in_global, &packed, sizeof packed));
  cudaMemPool_t pool = nullptr;
  u64 keep_all = ~u64{0};
  ok(cudaDeviceGetDefaultMemPool(&pool, 0));
  ok(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep_all));

  heading("Tables");
  const peer bytes{"bytes in shared memory", read_rate<plain_bytes>(1024, 1)};
  row("random reads, 1212 4-bit values in 606 bytes", read_rate<shared_memory<smallest>>(1024, 1),
      {bytes});
  row("random reads, 1212 4-bit values in 39 KB", read_rate<shared_memory<fastest>>(1024, 1),
      {bytes});
  power_table<u32>("the 65521 table", 65521, 100, 10, 1 << 28);
  power_table<u32>("10^7 pairs, 32-bit N", 4294967291, 10000, 1000, 1 << 26);
  power_table<u64>("10^7 pairs, 64-bit N", 18446744073709551557U, 10000, 1000, 1 << 26);

  std::printf(
      "\n| 1212 4-bit values, G reads/s | Uniform, 64 threads | Uniform, 1024 | Random, 64 | "
      "Random, 1024 |\n");
  std::printf("| --- | --- | --- | --- | --- |\n");
  placement<constant_memory>("constant, 606 bytes");
  placement<global_memory>("global, 606 bytes");
  placement<shared_memory<smallest>>("shared, 606 bytes");
  placement<shared_memory<packed_table<8>>>("shared, 1212 bytes");
  placement<shared_memory<fastest>>("shared, a copy per bank, 39 KB");
  return exit_status;
}
