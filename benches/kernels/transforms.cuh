// Rows for transforms. A plan is checked against the host's, or against sppark where that computes
// the same. Define sppark's field before this, and include it last: sppark redefines keywords.
#pragma once

#include "harness.cuh"

using warpmod::device_ntt;
using warpmod::negacyclic;

constexpr u64 most_words = u64{1} << 26;

/// Two arrays of `most_words` words.
template <class T>
T* array(int which) {
  static T* both_arrays = [] {
    T* words = nullptr;
    ok(cudaMalloc(&words, 2 * most_words * sizeof(T)));
    return words;
  }();
  return both_arrays + which * most_words;
}

template <class T>
__global__ void fill(T* words, u64 below) {
  words[thread_id()] = static_cast<T>(mix(thread_id()) % below);
}

/// Some polynomials of one shape.
template <class T>
struct batch {
  std::vector<u64> primes;
  u64 points;
  u64 polynomials;

  [[nodiscard]] u64 each() const { return primes.size() * points; }
  [[nodiscard]] u64 words() const { return polynomials * each(); }
  [[nodiscard]] T* last(int which) const { return array<T>(which) + words() - each(); }

  /// Words that are below every prime.
  void refill() const { fill<<<2 * most_words / 256, 256>>>(array<T>(0), primes.back()); }

  [[nodiscard]] std::vector<T> download_last(int which) const {
    std::vector<T> found(each());
    ok(cudaMemcpy(found.data(), last(which), each() * sizeof(T), cudaMemcpyDefault));
    return found;
  }

  static u64 sum_of(const std::vector<T>& words) {
    u64 sum = 0;
    for (const T word : words) sum = 3 * sum + word;
    return sum;
  }

  /// Calls run back to back. The checksum is of the last polynomial, after one call.
  template <class Call>
  timing time(Call call) const {
    refill();
    call();
    const u64 sum = sum_of(download_last(0));
    const int calls = words() < most_words / 4 ? 20 : 3;
    const auto all_calls = [&] {
      for (int i = 0; i < calls; ++i) call();
    };
    return {measure(static_cast<double>(words()) * calls, all_calls).rate, sum};
  }

  /// `call(plan)` with each method.
  template <class Call>
  methods time_plans(Call call, warpmod::wrapping wrap, const std::vector<u64>& roots) const {
    return both([&](auto method) {
      const device_ntt<T> plan(primes, points, wrap, roots, nullptr, method);
      return time([&] { call(plan); });
    });
  }

  /// A copy's rate, with the checksum that `on_host` gives.
  template <class OnHost>
  peer copy_and_check(OnHost on_host) const {
    timing copy = time(
        [&] { cudaMemcpyAsync(array<T>(1), array<T>(0), words() * sizeof(T), cudaMemcpyDefault); });
    std::vector<T> expected = download_last(0);
    on_host(expected.data());
    copy.sum = sum_of(expected);
    return {"a copy", copy};
  }
};

/// Negacyclic transforms modulo the largest primes of `bits` bits, both ways.
template <class T>
void beside_a_copy(int bits, int levels, u64 prime_count, u64 polynomials,
                   bool with_inverse = true) {
  const u64 points = u64{1} << levels;
  const batch<T> job{warpmod::ntt_primes(bits, points, prime_count), points, polynomials};
  const warpmod::ntt<T> host(job.primes, points, negacyclic);
  const std::string name = std::to_string(prime_count * polynomials) + " x 2^" +
                           std::to_string(levels) + ", " + std::to_string(bits) + "-bit";

  const auto forward = [&](const auto& plan) { plan.forward(array<T>(0), polynomials); };
  row(name, job.time_plans(forward, negacyclic, host.roots()),
      {job.copy_and_check([&](T* words) { host.forward(words, 1); })});
  if (!with_inverse) return;
  const auto inverse = [&](const auto& plan) { plan.inverse(array<T>(0), polynomials); };
  row(name + ", inverse", job.time_plans(inverse, negacyclic, host.roots()),
      {job.copy_and_check([&](T* words) { host.inverse(words, 1); })});
}

/// Sizes with no kernels of their own, as many as fill an array.
template <class T>
void other_sizes(int bits) {
  for (const int levels : {8, 11, 14, 17, 20}) {
    const u64 primes = levels < 20 ? 8 : 2;
    beside_a_copy<T>(bits, levels, primes, (most_words >> levels) / primes, false);
  }
}

/// `count` cyclic transforms in one call, from natural to bit-reversed order.
void sppark_forward(void* words, int levels, u64 count);

template <class T>
void beside_sppark(const char* field, u64 prime, int levels, u64 count) {
  const batch<T> job{{prime}, u64{1} << levels, count};
  // The polynomial x shows which root sppark uses.
  std::vector<T> x(job.points);
  x[1] = 1;
  ok(cudaMemcpy(array<T>(0), x.data(), x.size() * sizeof(T), cudaMemcpyDefault));
  sppark_forward(array<T>(0), levels, 1);
  const u64 root = batch<T>{{prime}, job.points, 1}.download_last(0)[job.points / 2];

  const auto forward = [&](const auto& plan) { plan.forward(array<T>(0), count); };
  row(std::to_string(count) + " x 2^" + std::to_string(levels) + ", " + field,
      job.time_plans(forward, warpmod::cyclic, {root}),
      {{"sppark", job.time([&] { sppark_forward(array<T>(0), levels, count); })}});
}

#ifdef __NVCC__  // Clang cannot parse sppark's assembly.
#ifdef FEATURE_BABY_BEAR
#include <ff/baby_bear.hpp>
#else
#include <ff/goldilocks.hpp>
#endif
#include <ntt/ntt.cuh>
#include <util/all_gpus.cpp>

/// sppark has no call for a batch, so this gives its kernels its own steps on a larger grid.
void sppark_forward(void* words, int levels, u64 count) {
  const NTTParameters& tables = NTTParameters::all(false)[0];
  static const cudaError_t tables_are_built = cudaDeviceSynchronize();
  ok(tables_are_built);
  const int steps = levels <= 18 ? 2 : 3;
  constexpr int per_thread = 32 / sizeof(fr_t);
  for (int step = 0, left = levels; step < steps; ++step) {
    const int stages = levels / steps + (step == 0 ? levels % steps : 0);
    const u32 threads = 1U << (stages - 1);
    const auto blocks = static_cast<u32>((count << (levels - stages)) / per_thread);
    const auto kernel =
        left == stages ? _GS_NTT<per_thread, false, fr_t> : _GS_NTT<per_thread, true, fr_t>;
    kernel<<<blocks, threads, 32 * threads>>>(
        static_cast<fr_t*>(words), levels, left, stages, tables.partial_twiddles,
        tables.plus_one_twiddles, tables.inner_twiddles, false, domain_size_inverse[levels]);
    left -= stages;
  }
}
#endif
