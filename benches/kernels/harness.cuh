// Times kernels, and prints our two methods beside the best peer as a row of a Markdown table.
// Every timing carries a checksum of its results, and a program whose checksums disagree fails.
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
  u64 idle_sum = 0;         ///< The checksum if the operation always gave 0.
  std::string kernel = {};  ///< For scripts/sass.py: its symbol, and the operations in its loop.
};

template <class Launch>
u64 checksum_of(Launch launch) {
  take_checksum();
  launch();
  ok(cudaGetLastError());
  return take_checksum();
}

/// The median of 9 runs, after one that gives the checksum.
template <class Launch>
timing measure(double operations, Launch launch) {
  const u64 sum = checksum_of(launch);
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

template <class F>
__global__ void summing(u64 count, F f) {
  publish(thread_id() < count ? f(thread_id()) * mix(thread_id()) : 0);
}

/// A checksum of f(0) to f(count - 1), for results that are left in memory.
template <class F>
u64 digest(u64 count, F f) {
  return checksum_of([&] { summing<<<(count + 255) / 256, 256>>>(count, f); });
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

/// Our timings. An operation with one algorithm has the same in both.
struct methods {
  timing fp64;
  timing integer;
};

inline methods same(const timing& time) { return {time, time}; }

/// `time(tag)` for each method.
template <class Time>
methods both(Time time) {
  return {time(warpmod::fp64_t{}), time(warpmod::integer_t{})};
}

/// `f(x, tag)` as a function of x.
template <class F, class Method>
struct tagged {
  F f;
  template <class T>
  __device__ auto operator()(T x) const {
    return f(x, Method{});
  }
};

/// `time(g)` for each method, where g(x) is `f(x, tag)`.
template <class F, class Time>
methods both(F f, Time time) {
  return both([&](auto method) { return time(tagged<F, decltype(method)>{f}); });
}

/// What `main` returns.
inline int exit_status = 0;

/// Whether `other` has the checksum of `reference`, and not that of an operation that gives 0.
inline bool check(const std::string& name, const peer& other, const timing& reference) {
  const bool spoil =
      std::getenv("WARPMOD_SPOIL") != nullptr && name == std::getenv("WARPMOD_SPOIL");
  const bool differs = other.time.sum + u64{spoil} != reference.sum;
  if (!differs && other.time.sum != other.time.idle_sum) return true;
  const char* cause =
      differs ? "its checksum differs from the FP64 method's" : "results of 0 would pass";
  static_cast<void>(std::fprintf(stderr, "%s: %s: %s\n", name.c_str(), other.name, cause));
  exit_status = 1;
  return false;
}

/// Checks the integer method and every peer.
inline bool check(const std::string& name, const methods& ours, const std::vector<peer>& peers) {
  bool passes = check(name, {"the integer method", ours.integer}, ours.fp64);
  for (const peer& other : peers) passes &= check(name, other, ours.fp64);
  return passes;
}

inline const peer& fastest_of(const std::vector<peer>& peers) {
  return *std::max_element(peers.begin(), peers.end(),
                           [](const peer& a, const peer& b) { return a.time.rate < b.time.rate; });
}

inline std::vector<peer> operator+(std::vector<peer> peers, const peer& another) {
  peers.push_back(another);
  return peers;
}

inline void heading(const char* title) {
  std::printf("\n| %s | FP64, G/s | Integer, G/s | Best peer, G/s | FP64 ratio | Integer ratio |\n",
              title);
  std::printf("| --- | --- | --- | --- | --- | --- |\n");
}

inline void row(const std::string& name, const methods& ours, const std::vector<peer>& peers) {
  const char* verdict = check(name, ours, peers) ? "" : " (FAILED)";
  const auto& [fp64, integer] = ours;
  const peer& best = fastest_of(peers);
  std::printf("| %s%s | %.4g | %.4g | %s: %.4g | %.2fx | %.2fx |", name.c_str(), verdict, fp64.rate,
              integer.rate, best.name, best.time.rate, fp64.rate / best.time.rate,
              integer.rate / best.time.rate);
  if (std::getenv("WARPMOD_SYMBOLS") != nullptr && !fp64.kernel.empty())
    std::printf(" <!-- %s, %s -->", fp64.kernel.c_str(), integer.kernel.c_str());
  std::printf("\n");
}

// Arithmetic is timed on independent chains in registers, on a grid that fills an H100 twice.
constexpr int blocks = 132 * 16;
constexpr int threads = 256;
constexpr int chains = 8;
constexpr int unrolled = 4;

/// Stands in for an operation, to find timing::idle_sum.
struct always_zero {
  template <class T>
  __device__ T operator()(T /*x*/) const {
    return 0;
  }
};

/// How many chains' values F takes in one call, as an array.
template <class F, class = void>
constexpr int together = 1;
template <class F>
constexpr int together<F, std::void_t<decltype(F::together)>> = F::together;

template <class T, class F>
__device__ void advance(const F& f, T* x, T salt) {
  if constexpr (together<F> == 1) {
    *x ^= f(*x) ^ salt;
  } else {
    T group[together<F>];
    for (int i = 0; i < together<F>; ++i) group[i] = x[i];
    const auto results = f(group);
    for (int i = 0; i < together<F>; ++i) x[i] ^= results[i] ^ salt;
  }
}

template <class T, class F>
__global__ void unary_chains(int steps, F f, T mask, T salt) {
  // A chain of XORs can cancel or forget its results, so the first ones are also summed, with
  // weights.
  u64 sum = 0;
  T x[chains];
#pragma unroll
  for (int i = 0; i < chains; ++i) {
    x[i] = static_cast<T>(mix(thread_id() * chains + i)) & mask;
    const T first = f(x[i]);
    sum = 3 * (sum + first), x[i] ^= first;
  }
#pragma unroll 1
  for (int step = 0; step < steps; step += unrolled) {
#pragma unroll
    for (int i = 0; i < chains * unrolled; i += together<F>) advance(f, x + i % chains, salt);
  }
  for (const T value : x) sum += value;
  publish(sum);
}

/// x <- x ^ f(x) ^ salt, which costs one more instruction per 32 bits. `mask` bounds x and f(x).
template <class T, class F>
timing unary(T mask, F f, int steps = 1024) {
  const auto salt = static_cast<T>(mix(7) & mask);
  const auto launch = [&](auto g) { unary_chains<<<blocks, threads>>>(steps, g, mask, salt); };
  timing time = measure(double{blocks} * threads * chains * (steps + 1), [&] { launch(f); });
  time.idle_sum = checksum_of([&] { launch(always_zero{}); });
  time.kernel = symbol(unary_chains<T, F>, chains * unrolled);
  return time;
}

/// `unary` for each method, with `f(x, tag)`.
template <class T, class F>
methods unary_both(T mask, F f, int steps = 1024) {
  return both(f, [&](auto g) { return unary(mask, g, steps); });
}

template <class T, class F>
__global__ void one_chain(F f, int steps) {
  auto x = static_cast<T>(mix(thread_id()));
#pragma unroll 1
  for (int step = 0; step < steps; ++step) x += f(x);
  publish(x);
}

/// x <- x + f(x), not unrolled, for an f that is a loop of its own.
template <class T, class F>
timing heavy(F f) {
  constexpr int steps = 16;
  const auto launch = [](auto g) { one_chain<T><<<blocks, threads>>>(g, steps); };
  timing time = measure(double{blocks} * threads * steps, [&] { launch(f); });
  time.idle_sum = checksum_of([&] { launch(always_zero{}); });
  return time;
}
