// Products and inverses in sppark's fields. It redefines keywords, so include this last.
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
timing sppark_koala_bear();
timing sppark_baby_bear_inverses();
timing sppark_koala_bear_inverses();
timing sppark_goldilocks_inverses();

#ifdef __NVCC__                 // Clang cannot parse sppark's assembly.
#define GL64_PARTIALLY_REDUCED  // Its faster form.
#include <ff/baby_bear.hpp>
#include <ff/gl64_t.cuh>
#include <ff/mersenne31.hpp>

timing sppark_baby_bear() { return products(sppark_ring32<bb31_t>{}, 2013265921); }
timing sppark_mersenne31() { return products(sppark_ring32<mrs31_t>{}, 0x7fffffff); }
timing sppark_goldilocks() { return products(sppark_ring64<gl64_t>{}, 0xffffffff00000001); }

/// sppark names no KoalaBear, so this is its template with that prime's constants.
using kb31_t = mont32_t<31, 0x7f000001, 0x7effffff, 0x17f7efe4, 0x01fffffe>;

timing sppark_koala_bear() { return products(sppark_ring32<kb31_t>{}, 0x7f000001); }

/// From a stored word to a stored word.
template <class Field, u32 M>
struct sppark_inverse32 {
  __device__ u32 operator()(u32 x) const { return *Field(x % M).reciprocal(); }
};
struct sppark_inverse64 {
  __device__ u64 operator()(u64 x) const { return gl64_t(x).reciprocal(); }
};

timing sppark_baby_bear_inverses() { return heavy<u32>(sppark_inverse32<bb31_t, 0x78000001>{}); }
timing sppark_koala_bear_inverses() { return heavy<u32>(sppark_inverse32<kb31_t, 0x7f000001>{}); }
timing sppark_goldilocks_inverses() { return heavy<u64>(sppark_inverse64{}); }
#endif
