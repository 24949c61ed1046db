// Times kernels, and prints ours beside the best peer as a row of a Markdown table. Every timing
// carries a checksum of its results, and a program whose checksums disagree fails.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include <warpmod/warpmod.hpp>

using u32 = uint32_t;
using u64 = uint64_t;
using i32 = int32_t;
using i64 = int64_t;
using u128 = __uint128_t;

inline void ok(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::printf("CUDA error: %s\n", cudaGetErrorString(error));
  std::exit(1);
}

/// A value that the compiler cannot fold.
template <class T>
T opaque(T value) {
  const volatile T copy = value;
  return copy;
}

/// SplitMix64.
WARPMOD_HD u64 mix(u64 x) {
  x = (x + 1) * 0x9e3779b97f4a7c15;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

__device__ inline u64 thread_id() { return u64{blockIdx.x} * blockDim.x + threadIdx.x; }

static __device__ unsigned long long checksum;

/// Adds to the checksum. Every thread of the warp must call it.
__device__ inline void publish(u64 value) {
  for (int lanes = 16; lanes > 0; lanes /= 2) value += __shfl_xor_sync(~0U, value, lanes);
  if (threadIdx.x % 32 == 0) atomicAdd(&checksum, value);
}

inline u64 take_checksum() {
  u64 sum = 0;
  const u64 zero = 0;
  ok(cudaMemcpyFromSymbol(&sum, checksum, sizeof sum));
  ok(cudaMemcpyToSymbol(checksum, &zero, sizeof zero));
  return sum;
}

struct timing {
  double rate;  ///< Billions of operations a second.
  u64 sum;
  std::string kernel = {};  ///< For scripts/sass.py: its symbol, and the operations in its loop.
};

/// The median of 9 runs, after one that gives the checksum.
template <class Launch>
timing measure(double operations, Launch launch) {
  take_checksum();
  launch();
  const u64 sum = take_checksum();
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  ok(cudaEventCreate(&start));
  ok(cudaEventCreate(&stop));
  std::vector<float> milliseconds(9);
  for (float& time : milliseconds) {
    ok(cudaEventRecord(start));
    launch();
    ok(cudaEventRecord(stop));
    ok(cudaEventSynchronize(stop));
    ok(cudaGetLastError());
    ok(cudaEventElapsedTime(&time, start, stop));
  }
  std::sort(milliseconds.begin(), milliseconds.end());
  return {operations / milliseconds[4] / 1e6, sum};
}

/// For timing::kernel. `operations` is how many one turn of the kernel's main loop does.
template <class... Parameters>
std::string symbol(void (*kernel)(Parameters...), int operations) {
  const char* name = nullptr;
  ok(cudaFuncGetName(&name, reinterpret_cast<const void*>(kernel)));
  return std::string(name) + " " + std::to_string(operations);
}

struct peer {
  const char* name;
  timing time;
};

inline void heading(const char* title) {
  std::printf("\n| %s | Ours, G/s | Best peer, G/s | Ratio |\n| --- | --- | --- | --- |\n", title);
}

inline void row(const std::string& name, const timing& ours, const std::vector<peer>& peers) {
  const peer* best = peers.data();
  for (const peer& other : peers) {
    if (other.time.sum != ours.sum) {
      std::printf("%s: our results and those of %s differ\n", name.c_str(), other.name);
      std::exit(1);
    }
    if (other.time.rate > best->time.rate) best = &other;
  }
  std::printf("| %s | %.4g | %s: %.4g | %.2fx |", name.c_str(), ours.rate, best->name,
              best->time.rate, ours.rate / best->time.rate);
  const bool symbols = std::getenv("WARPMOD_SYMBOLS") != nullptr && !ours.kernel.empty();
  std::printf(symbols ? " <!-- %s -->\n" : "\n", ours.kernel.c_str());
}

// Arithmetic is timed on independent chains in registers, on a grid that fills an H100 twice.
constexpr int blocks = 132 * 16;
constexpr int threads = 256;
constexpr int chains = 8;
constexpr int unrolled = 4;

template <class... Parameters, class... Arguments>
timing measure_chains(void (*kernel)(int, Parameters...), int steps, Arguments... arguments) {
  timing time = measure(double{blocks} * threads * chains * steps,
                        [&] { kernel<<<blocks, threads>>>(steps, arguments...); });
  time.kernel = symbol(kernel, chains * unrolled);
  return time;
}

template <class T, class F>
__global__ void unary_chains(int steps, F f, T mask, T salt) {
  T x[chains];
  for (int i = 0; i < chains; ++i) x[i] = static_cast<T>(mix(thread_id() * chains + i)) & mask;
#pragma unroll 1
  for (int step = 0; step < steps; step += unrolled) {
#pragma unroll
    for (int i = 0; i < chains * unrolled; ++i) x[i % chains] ^= f(x[i % chains]) ^ salt;
  }
  u64 sum = 0;
  for (const T value : x) sum += value;
  publish(sum);
}

/// x <- x ^ f(x) ^ salt, which costs one more instruction per 32 bits. `mask` bounds x and f(x).
template <class T, class F>
timing unary(T mask, F f, int steps = 1024) {
  return measure_chains(unary_chains<T, F>, steps, f, mask, static_cast<T>(mix(7) & mask));
}

template <class T, class F>
__global__ void one_chain(F f, int steps) {
  auto x = static_cast<T>(mix(thread_id()));
#pragma unroll 1
  for (int step = 0; step < steps; ++step) x ^= f(x);
  publish(x);
}

/// x <- x ^ f(x), not unrolled, for an f that is a loop of its own.
template <class T, class F>
timing heavy(F f) {
  constexpr int steps = 16;
  return measure(double{blocks} * threads * steps,
                 [&] { one_chain<T><<<blocks, threads>>>(f, steps); });
}
