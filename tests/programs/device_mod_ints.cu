// mod_int in shared memory, shuffles and CUB, and the ways to get a ring into a kernel. It needs a
// GPU.
#include <thrust/device_vector.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

#include <algorithm>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_reduce.cuh>
#include <numeric>
#include <vector>

#include <warpmod/warpmod.hpp>

#include "../../examples/common.cuh"

using namespace warpmod;

constexpr int lanes = 32;

/// Writes five rows of results, each with a value for every lane.
template <class F>
__global__ void exchange(const F* in, F* out) {
  __shared__ F tile[lanes];
  __shared__ typename cub::BlockScan<F, lanes>::TempStorage storage;
  const unsigned lane = threadIdx.x;
  tile[lane] = in[lane];
  __syncthreads();
  const F reversed = tile[lanes - 1 - lane];
  out[lane] = __shfl_sync(~0U, reversed, lanes - 1 - lane);
  out[lanes + lane] = __shfl_xor_sync(~0U, in[lane], 1);
  out[2 * lanes + lane] = __shfl_up_sync(~0U, in[lane], 1);
  out[3 * lanes + lane] = __shfl_down_sync(~0U, in[lane], 1, 16);
  cub::BlockScan<F, lanes>(storage).ExclusiveSum(in[lane], out[4 * lanes + lane]);
}

struct by_value {
  template <class F>
  __host__ __device__ bool operator()(F a, F b) const {
    return a.value() < b.value();
  }
};

template <class F>
std::vector<F> on_host(const thrust::device_vector<F>& values) {
  std::vector<F> copy(values.size());
  thrust::copy(values.begin(), values.end(), copy.begin());
  return copy;
}

template <class F>
void behaves_as_a_number() {
  std::vector<F> values(100000);
  for (size_t i = 0; i < values.size(); ++i) values[i] = F(-3).pow(i) + 1;
  thrust::device_vector<F> in(values.begin(), values.end());
  thrust::device_vector<F> out(values.size());

  exchange<<<1, lanes>>>(in.data().get(), out.data().get());
  const std::vector<F> rows = on_host(out);
  F before = 0;
  for (int i = 0; i < lanes; before += values[i++]) {
    require(rows[i] == values[i] && rows[lanes + i] == values[i ^ 1], "shuffles by lane");
    require(rows[2 * lanes + i] == values[std::max(i - 1, 0)], "a shuffle up");
    require(rows[3 * lanes + i] == values[i % 16 == 15 ? i : i + 1], "a shuffle down");
    require(rows[4 * lanes + i] == before, "a block's scan");
  }

  size_t bytes = 0;
  check(cub::DeviceReduce::Sum(nullptr, bytes, in.data().get(), out.data().get(), in.size()));
  thrust::device_vector<char> scratch(bytes);
  check(cub::DeviceReduce::Sum(scratch.data().get(), bytes, in.data().get(), out.data().get(),
                               in.size()));
  require(on_host(out)[0] == std::accumulate(values.begin(), values.end(), F{}), "a sum");

  std::vector<F> products(values.size());
  std::partial_sum(values.begin(), values.end(), products.begin(), std::multiplies<F>());
  thrust::inclusive_scan(in.begin(), in.end(), out.begin(), cuda::std::multiplies<F>());
  require(on_host(out) == products, "a scan of products");

  std::sort(values.begin(), values.end(), by_value{});
  thrust::sort(in.begin(), in.end(), by_value{});
  require(on_host(in) == values, "a sort");
}

WARPMOD_CONSTANT montgomery_ring<uint32_t> constant_ring(101);

__global__ void square_in_constant_ring(uint32_t* x) {
  *x = in_ring(constant_ring, *x).pow(2).value();
}

template <class Ring>
__global__ void square(Ring ring, uint32_t* x) {
  *x = in_ring(ring, *x).pow(2).value();
}

void rings_reach_kernels() {
  thrust::device_vector<uint32_t> x(1, 11);
  square_in_constant_ring<<<1, 1>>>(x.data().get());
  require(on_host(x)[0] == 20 && constant_ring.modulus() == 101, "a constant ring");
  fast_modulus<uint32_t>(7).with_best_ring(
      fp64, [&](auto ring) { square<<<1, 1>>>(ring, x.data().get()); });
  require(on_host(x)[0] == 1, "the best ring");
}

int main() {
  behaves_as_a_number<baby_bear>();
  behaves_as_a_number<goldilocks_int>();
  rings_reach_kernels();
  std::printf("device mod_ints: ok\n");
}
