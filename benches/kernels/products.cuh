// Chains of modular products.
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

/// A ring whose products always take one method.
template <class Ring, class Method>
struct with_method : Ring {
  using element = warpmod::element_t<Ring>;
  __device__ element mul(element a, element b) const { return Ring::mul(a, b, Method{}); }
};

/// `products` in one of our rings, with each method.
template <class Ring>
methods ring_products(Ring ring) {
  return both([&](auto method) {
    return products(with_method<Ring, decltype(method)>{ring}, ring.modulus());
  });
}

/// A ring whose "product" is `f` of the second operand.
template <class Ring, class F>
struct mapped : Ring {
  F f;
  using element = warpmod::element_t<Ring>;
  __device__ element mul(element /*a*/, element b) const { return f(b); }
};

template <class Ring, class F>
timing chains_of(Ring ring, F f) {
  return products(mapped<Ring, F>{ring, f}, ring.modulus());
}

template <class Ring, class Factor, class Method>
struct times {
  Ring ring;
  Factor w;
  __device__ auto operator()(warpmod::element_t<Ring> x) const { return ring.mul(x, w, Method{}); }
};

/// Chains of products by one factor, with each method.
template <class Ring, class Factor>
methods products_by(Ring ring, Factor w) {
  return both(
      [&](auto method) { return chains_of(ring, times<Ring, Factor, decltype(method)>{ring, w}); });
}
