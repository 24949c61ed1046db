// Chains of modular products, and the textbook methods that the peers' rows use.
#pragma once

#include "harness.cuh"

/// `Ring` has from, mul and to.
template <class Ring>
__global__ void product_chains(int steps, Ring ring, u64 m) {
  decltype(ring.from(m)) x[chains];
  for (int i = 0; i < chains; ++i)
    x[i] = ring.from(1 + __umul64hi(mix(thread_id() * chains + i), m - 1));
#pragma unroll 1
  for (int step = 0; step < steps; step += unrolled) {
#pragma unroll
    for (int i = 0; i < chains * unrolled; ++i)
      x[i % chains] = ring.mul(x[i % chains], x[(i + 5) % chains]);
  }
  u64 sum = 0;
  for (const auto value : x) sum += ring.to(value);
  publish(sum);
}

/// x[i] <- x[i] * x[i + 5], starting from residues modulo m.
template <class Ring>
timing products(Ring ring, u64 m) {
  constexpr int steps = 512;
  timing time = measure(double{blocks} * threads * chains * steps,
                        [&] { product_chains<<<blocks, threads>>>(steps, ring, m); });
  time.kernel = symbol(product_chains<Ring>, chains * unrolled);
  return time;
}

template <class T>
using twice_t = std::conditional_t<sizeof(T) == 4, u64, u128>;

/// Plain words, for rings that only define `mul`.
template <class T>
struct words {
  __device__ static T from(u64 x) { return static_cast<T>(x); }
  __device__ static T to(T x) { return x; }
};

/// The compiler's `%`, by a run-time modulus or, if Constant is not 0, by that.
template <class T, T Constant = 0>
struct compiler_ring : words<T> {
  T m;
  __device__ T mul(T a, T b) const {
    return static_cast<T>(twice_t<T>{a} * b % (Constant != 0 ? Constant : m));
  }
};

template <class T>
struct textbook_montgomery {
  static constexpr int bits = 8 * sizeof(T);
  T m;
  T inverse = m;

  WARPMOD_HD explicit textbook_montgomery(T modulus) : m(modulus) {
    for (int i = 0; i < 5; ++i) inverse *= 2 - m * inverse;
  }
  __device__ T from(u64 x) const { return static_cast<T>((twice_t<T>{x} << bits) % m); }
  __device__ T to(T x) const { return mul(x, 1); }
  __device__ T mul(T a, T b) const {
    const twice_t<T> product = twice_t<T>{a} * b;
    const auto high = static_cast<T>(product >> bits);
    const auto multiple = static_cast<T>(twice_t<T>{static_cast<T>(product) * inverse} * m >> bits);
    return high - multiple + (high < multiple ? m : 0);
  }
};

template <class T>
struct alignas(2 * sizeof(T)) textbook_shoup {
  T w;
  T ratio;

  static textbook_shoup of(T w, T m) {
    return {w, static_cast<T>((twice_t<T>{w} << 8 * sizeof(T)) / m)};
  }

  /// a * w, in [0, 2m).
  __device__ T lazy_times(T a, T negated_m) const {
    if constexpr (sizeof(T) == 4) {
      return a * w + __umulhi(a, ratio) * negated_m;
    } else {
      return a * w + __umul64hi(a, ratio) * negated_m;
    }
  }
};
