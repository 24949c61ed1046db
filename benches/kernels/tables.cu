// Packed tables beside plain bytes, and power tables beside Thrust and a hash table.
#include <thrust/binary_search.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>

#include "textbook.cuh"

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

/// A table's ranges, and the pairs' numbers in it.
struct ranges {
  u32 bases;
  u32 exponents;
  u64 first_base = 1;
  u64 first_exponent = 1;

  WARPMOD_HD u64 number_of(power_pair pair) const {
    return (pair.base - first_base) * exponents + (pair.exponent - first_exponent);
  }

  template <class T, class... More>
  device_pow_table<T> table(T n, More... more) const {
    return {n,
            {first_base, first_base + (bases - 1)},
            {first_exponent, first_exponent + (exponents - 1)},
            more...};
  }
};

template <class T, class Ring>
__global__ void raising(Ring ring, ranges of, T* keys, u32* numbers) {
  const auto i = static_cast<u32>(thread_id());
  if (i >= of.bases * of.exponents) return;
  keys[i] = windowed_power<2>(ring, static_cast<T>(of.first_base + i / of.exponents),
                              static_cast<T>(of.first_exponent + i % of.exponents));
  numbers[i] = i;
}

/// The peer: Montgomery's powers, and then a sort. As with ours, its scratch memory is kept between
/// runs, allocating its arrays is timed, and freeing them is not.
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

  std::shared_ptr<T> keys;
  u32* numbers;

  sorted_powers(T n, ranges of) {
    const u32 size = of.bases * of.exponents;
    T* memory = nullptr;
    ok(cudaMalloc(&memory, size * (sizeof(T) + sizeof(u32))));
    keys.reset(memory, cudaFree);
    numbers = reinterpret_cast<u32*>(memory + size);
    raising<<<(size + threads - 1) / threads, threads>>>(montgomery<T>(n), of, memory, numbers);
    pool scratch;
    thrust::stable_sort_by_key(thrust::cuda::par_nosync(scratch), memory, memory + size, numbers);
  }
};

/// Times `build`, and frees what it returns afterwards.
template <class Build>
timing measure_builds(ranges of, Build build) {
  std::vector<decltype(build())> built;
  return measure(of.bases * of.exponents, [&] { built.push_back(build()); });
}

constexpr u32 absent = ~0U;

/// A peer for look-ups: linear probing, from each key to its first position among the sorted keys.
template <class T>
struct hash_table {
  struct alignas(2 * sizeof(T)) slot {
    T key;
    u32 position;
  };
  slot* slots;
  int log_size = 0;

  /// An empty table, which `count` keys fill to less than a third.
  explicit hash_table(u32 count) {
    while (1U << log_size < 3 * count) ++log_size;
    ok(cudaMalloc(&slots, bytes()));
    ok(cudaMemset(slots, 0xff, bytes()));
  }
  WARPMOD_HD u64 bytes() const { return sizeof(slot) << log_size; }
  __device__ u32 home(T key) const {
    return key * static_cast<T>(0x9e3779b97f4a7c15 >> (64 - bits<T>)) >> (bits<T> - log_size);
  }
  __device__ u32 after(u32 i) const { return (i + 1) & ((1U << log_size) - 1); }

  __device__ void insert(T key, u32 position) const {
    u32 i = home(key);
    while (atomicCAS(&slots[i].position, absent, position) != absent) i = after(i);
    slots[i].key = key;
  }
  __device__ u32 find(T key) const {
    for (u32 i = home(key);; i = after(i)) {
      const slot there = slots[i];
      if (there.key == key || there.position == absent) return there.position;
    }
  }
  __device__ hash_table stage(void* shared) const {
    hash_table copy = *this;
    copy.slots = static_cast<slot*>(shared);
    for (u32 i = threadIdx.x; i < 1U << log_size; i += blockDim.x) copy.slots[i] = slots[i];
    __syncthreads();
    return copy;
  }
};

template <class T>
__global__ void inserting(hash_table<T> table, const T* keys, u32 size) {
  const auto i = static_cast<u32>(thread_id());
  if (i < size && (i == 0 || keys[i - 1] != keys[i])) table.insert(keys[i], i);
}

/// Each thread takes four values. A small table is staged in shared memory.
template <class T, class Table, bool Staged>
__global__ void finding(Table table, const array<T, 4>* values, uint4* handles, u64 count) {
  extern __shared__ uint4 shared[];
  if (Staged) table = table.stage(shared);
  for (u64 i = thread_id(); i < count / 4; i += u64{gridDim.x} * blockDim.x) {
    const auto v = *static_cast<const array<T, 4>*>(__builtin_assume_aligned(values + i, 16));
    handles[i] = {table.find(v[0]), table.find(v[1]), table.find(v[2]), table.find(v[3])};
  }
}

template <class T, class Table>
timing finds(Table table, const T* queries, u32* handles, u64 count) {
  const bool is_small = table.bytes() <= 48 * 1024;
  const auto kernel = is_small ? finding<T, Table, true> : finding<T, Table, false>;
  ok(cudaMemset(handles, 0xff, count * sizeof *handles));
  return measure(count, [&] {
    kernel<<<132 * 32, 512, is_small ? table.bytes() : 0>>>(
        table, reinterpret_cast<const array<T, 4>*>(queries), reinterpret_cast<uint4*>(handles),
        count);
  });
}

/// One more than the number of a handle's first pair, or 0 if it has none.
template <class T>
__device__ u64 first_pair(const pow_table_view<T>& table, u32 handle, ranges of) {
  const auto pairs = table.pairs_at(handle);
  return pairs.empty() ? 0 : of.number_of(pairs[0]) + 1;
}

/// The checksum is over the first pair of each of the peer's keys.
template <class T, class Method>
timing builds(T n, ranges of, const T* keys, Method method) {
  const auto build = [&] { return of.table(n, cudaStreamLegacy, method); };
  timing time = measure_builds(of, build);
  const auto table = build();
  const pow_table_view<T> view = table.view();
  time.sum = digest(view.size(),
                    [=] __device__(u64 i) { return first_pair(view, view.find(keys[i]), of); });
  return time;
}

/// The checksums are over each query's first pair. Thrust's test for absence is not timed.
template <class T>
void power_table(const std::string& name, T n, ranges of, u64 count) {
  const u32 size = of.bases * of.exponents;
  const bool is_small = size < 10000;
  timing sort = measure_builds(of, [&] { return sorted_powers<T>(n, of); });
  const sorted_powers<T> sorted(n, of);
  const T* keys = sorted.keys.get();
  const u32* numbers = sorted.numbers;
  sort.sum = digest(size, [=] __device__(u64 i) {
    return numbers[thrust::lower_bound(thrust::seq, keys, keys + i, keys[i]) - keys] + 1;
  });
  if (!is_small) {
    row("building " + name, both([&](auto method) { return builds(n, of, keys, method); }),
        {{"Montgomery and Thrust", sort}});
  }

  thrust::device_vector<T> values(count);
  thrust::device_vector<u32> handles(count, absent);
  // In a large table, every query is present.
  thrust::tabulate(values.begin(), values.end(), [=] __device__(u64 i) {
    return is_small ? static_cast<T>(mix(i) % n) : keys[mix(i) % size];
  });
  const T* queries = values.data().get();
  u32* found = handles.data().get();
  const auto their_pair = [=] __device__(u64 i) {
    return found[i] < size && keys[found[i]] == queries[i] ? numbers[found[i]] + 1 : 0;
  };

  timing search = measure(count, [&] {
    thrust::lower_bound(thrust::cuda::par_nosync, keys, keys + size, values.begin(), values.end(),
                        handles.begin());
  });
  search.sum = digest(count, their_pair);

  const hash_table<T> hashed(size);
  inserting<<<(size + threads - 1) / threads, threads>>>(hashed, keys, size);
  timing probe = finds(hashed, queries, found, count);
  probe.sum = digest(count, their_pair);
  ok(cudaFree(hashed.slots));

  const auto table = of.table(n);
  const pow_table_view<T> view = table.view();
  timing ours = finds(view, queries, found, count);
  ours.sum = digest(count, [=] __device__(u64 i) { return first_pair(view, found[i], of); });
  row("look-ups, " + name, same(ours),
      {{"`thrust::lower_bound`", search}, {"a hash table", probe}});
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
  row("random reads, 1212 4-bit values in 606 bytes",
      same(read_rate<shared_memory<smallest>>(1024, 1)), {bytes});
  row("random reads, 1212 4-bit values in 39 KB", same(read_rate<shared_memory<fastest>>(1024, 1)),
      {bytes});
  constexpr u32 narrow = 4294967291;
  constexpr u64 wide = 18446744073709551557U;
  power_table<u32>("the 65521 table", 65521, {100, 10}, 1 << 28);
  power_table("10^7 pairs, 32-bit N", narrow, {10000, 1000}, 1 << 26);
  power_table("10^7 pairs, 64-bit N", wide, {10000, 1000}, 1 << 26);

  heading("Power tables at hard shapes");
  power_table("10^8 pairs, 32-bit N", narrow, {100000, 1000}, 1 << 26);
  power_table("10^8 pairs, 64-bit N", wide, {100000, 1000}, 1 << 26);
  power_table("10^5 pairs, 32-bit N", narrow, {1000, 100}, 1 << 26);
  power_table("10^5 pairs, 64-bit N", wide, {1000, 100}, 1 << 26);
  power_table<u64>("one base, 2^25 exponents, 50-bit N", (1ULL << 50) - 27, {1, 1 << 25, 3},
                   1 << 26);
  power_table("10^7 bases, one exponent, 64-bit N", wide, {10000000, 1, 1, 65537}, 1 << 26);
  power_table("10^7 pairs near 2^63, 64-bit N", wide, {10000, 1000, 1ULL << 63, 1ULL << 63},
              1 << 26);
  power_table("10^7 pairs of one value, 64-bit N", wide, {1, 10000000}, 1 << 26);
  power_table<u32>("10^7 pairs, N = 3", 3, {10000, 1000}, 1 << 26);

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
