// The kernels of WARPMOD_POW for a base that is a scalar.
#pragma once

#include "map.cuh"
#include "modular/one_base.hpp"

namespace warpmod::batch {

/// With one modulus. It takes any grid, and each block makes the table once.
template <class Word, class Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS, 4)
    powers_of_one_base(const __grid_constant__ warpmod_map<fast_modulus<Word>> job) {
  using F = power_from_table<Word>;
  using row = typename F::state::row;
  static_assert(WARPMOD_BLOCK_THREADS == F::state::radix, "a thread fills a column");
  // `__shared__` takes no type that has a constructor.
  alignas(row) __shared__ char bytes[F::state::rows * sizeof(row)];
  auto* const table = reinterpret_cast<row*>(bytes);
  auto x = static_cast<Word>(job.batch.scalars[0].low);
  WARPMOD_NO_UNROLL
  for (int k = 0; k < F::state::rows; ++k) {
    x = job.state.pow(x, k == 0 ? threadIdx.x : F::state::radix, Method{});
    table[k][threadIdx.x] = job.state.prepare(x);
  }
  __syncthreads();
  const uint64_t count = job.batch.count;
  for (uint32_t i = blockIdx.x; uint64_t{i} * tile_size<F> < count; i += gridDim.x)
    map_tile<F, Method>({job.state, table}, job.batch, 0, count, i);
}

/// With a modulus for each row, no table repays its cost. But the base 2 needs no products.
template <class Ring, class Word, class Method>
struct powers_by_doubling : takes_everything {
  const Ring& m;
  uint64_t parameter;
  Method method;

  struct doubling {
    Word exponent;

    template <class Odd>
    WARPMOD_HD Word operator()(const Odd& ring) const {
      return ring.to(detail::two_to_the(ring, exponent, Method{}));
    }
  };

  WARPMOD_HD Word operator()(op<only_op, work::looping> /*op*/, Word base, Word exponent) const {
    if (base != 2 || m.modulus() % 2 == 0) return m.pow(base, exponent, method);
    return detail::with_ring_for<detail::job::own_odd_modulus, Word>(m.state(), method,
                                                                     doubling{exponent});
  }
};

template <class Word>
using power_by_doubling = functor<powers_by_doubling, only_op, fast_modulus<Word>, Word>;

}  // namespace warpmod::batch
