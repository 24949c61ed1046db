// Chains of products in sppark's fields. It redefines keywords, so include this last.
#pragma once

#include "products.cuh"

template <class Field>
struct sppark_ring32 {
  __device__ static Field from(u64 x) {
    Field element;
    *element = static_cast<u32>(x);
    element.to();
    return element;
  }
  __device__ static u64 to(Field x) {
    x.from();
    return *x;
  }
  __device__ static Field mul(Field a, Field b) { return a * b; }
};

template <class Field>
struct sppark_ring64 {
  __device__ static Field from(u64 x) { return Field(x); }
  __device__ static u64 to(Field x) { return x; }
  __device__ static Field mul(Field a, Field b) { return a * b; }
};

timing sppark_baby_bear();
timing sppark_mersenne31();
timing sppark_goldilocks();

#ifdef __NVCC__                 // Clang cannot parse sppark's assembly.
#define GL64_PARTIALLY_REDUCED  // Its faster form.
#include <ff/baby_bear.hpp>
#include <ff/gl64_t.cuh>
#include <ff/mersenne31.hpp>

timing sppark_baby_bear() { return products(sppark_ring32<bb31_t>{}, 2013265921); }
timing sppark_mersenne31() { return products(sppark_ring32<mrs31_t>{}, 0x7fffffff); }
timing sppark_goldilocks() { return products(sppark_ring64<gl64_t>{}, 0xffffffff00000001); }
#endif
