// Our headers beside CCCL's, CUTLASS's and, where its headers are on the path, PyTorch's.
#include <cutlass/fast_math.h>
#include <cuda/cmath>
#include <cuda/std/tuple>
#include <cuda/std/utility>
#include <warpmod/warpmod.hpp>
#if __has_include(<ATen/ATen.h>)
#include <ATen/ATen.h>
#include <ATen/cuda/detail/OffsetCalculator.cuh>

auto layout_of(const at::Tensor& tensor) {
  using layout = warpmod::strided_layout<int64_t, warpmod::up_to(25)>;
  return layout(tensor.sizes(), tensor.strides(), warpmod::last_fastest);
}
#endif

__global__ void agree(bool* same, int n, warpmod::fast_mod_div<int> ours,
                      cuda::fast_mod_div<int> cccl, cutlass::FastDivmod cutlass) {
  const cuda::std::pair<int, int> pair = div(n, ours);
  *same = pair == div(n, cccl) && div(n, ours) == div(n, cccl) && n / ours == cutlass.div(n);

  int q = 0;
  int r = 0;
  cuda::std::tie(q, r) = div(n, ours);
  *same &= q == cuda::std::get<0>(div(n, ours)) && r == cuda::std::get<1>(div(n, ours));
}
