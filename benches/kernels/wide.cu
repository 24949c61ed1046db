// 128-bit division, with and without set-up, beside the compiler and CCCL.
#include "dividers.cuh"

using warpmod::fast_mod_div;

// Half as many chains as for words fill as many registers.
constexpr int wide_chains = chains / 2;

__device__ inline u64 both_words(u128 x) {
  return static_cast<u64>(x) + 3 * static_cast<u64>(x >> 64);
}

/// As unary_chains.
template <class F>
__global__ void wide_chain(int steps, F f, u128 salt) {
  u64 sum = 0;
  u128 x[wide_chains];
#pragma unroll
  for (int i = 0; i < wide_chains; ++i) {
    const u64 seed = 2 * (thread_id() * wide_chains + i);
    x[i] = u128{mix(seed)} << 64 | mix(seed + 1);
    const u128 first = f(x[i]);
    sum = 3 * (sum + both_words(first)), x[i] ^= first;
  }
#pragma unroll 1
  for (int step = 0; step < steps; ++step) {
#pragma unroll
    for (u128& value : x) value ^= f(value) ^ salt;
  }
  for (const u128 value : x) sum += both_words(value);
  publish(sum);
}

template <class F>
timing wide_unary(F f) {
  constexpr int steps = 256;
  const u128 salt = u128{mix(7)} << 64 | mix(8);
  const auto launch = [&](auto g) { wide_chain<<<blocks, threads>>>(steps, g, salt); };
  timing time = measure(double{blocks} * threads * wide_chains * (steps + 1), [&] { launch(f); });
  time.idle_sum = checksum_of([&] { launch(always_zero{}); });
  time.kernel = symbol(wide_chain<F>, wide_chains);
  return time;
}

/// `wide_unary` for each method, with `f(x, tag)`.
template <class F>
methods wide_both(F f) {
  return both(f, [](auto g) { return wide_unary(g); });
}

/// We keep the divisor as a T.
template <bool WithRemainder, class T>
void precomputed(const std::string& name, T plain) {
  const fast_mod_div<T> d(plain);
  const cccl<u128> theirs(plain);
  const auto ours = [=] __device__(u128 n, auto method) {
    const auto [q, r] = div(n, d, method);
    return WithRemainder ? q ^ r : q;
  };
  const auto library = [=] __device__(u128 n) {
    const auto [q, r] = div(n, theirs);
    return WithRemainder ? q ^ r : q;
  };
  const auto compiler = [=] __device__(u128 n) {
    const u128 q = n / plain;
    return WithRemainder ? q ^ (n - q * plain) : q;
  };
  row(name, wide_both(ours), {{"compiler", wide_unary(compiler)}, {"CCCL", wide_unary(library)}});
}

/// Each dividend's divisor is `Bits` of its own bits.
template <class T, int Bits>
void no_set_up(const char* name) {
  const auto divisor = [] __device__(u128 n) {
    return static_cast<T>(n << 17 >> (128 - Bits)) | 1;
  };
  const auto ours = [=] __device__(u128 n, auto method) {
    return warpmod::newton_div(n, divisor(n), method).first;
  };
  const auto compiler = [=] __device__(u128 n) { return n / divisor(n); };
  row(name, wide_both(ours), {{"compiler", wide_unary(compiler)}});
}

int main() {
  const u64 e4 = opaque(10000U);
  const u64 e18 = opaque(1000000000000000000U);
  heading("128-bit division");
  precomputed<false, u128>("u128 `/` 10^4", e4);
  precomputed<true, u128>("u128 `/` and `%` 10^4", e4);
  precomputed<false, u128>("u128 `/` 10^18", e18);
  precomputed<true, u128>("u128 `/` and `%` 10^18", e18);
  precomputed<false, u128>("u128 `/` 10^22", u128{e18} * e4);
  precomputed<false, u128>("u128 `/` 10^30", u128{e18} * e4 * e4 * e4);
  precomputed<false, u32>("u128 `/` 10^4, kept as a u32", e4);
  precomputed<false, u64>("u128 `/` 10^18, kept as a u64", e18);
  no_set_up<u64, 55>("u128 `/` u64, no set-up");
  no_set_up<u128, 88>("u128 `/` u128, no set-up");
  return exit_status;
}
