// A tensor permute: NCDHW to NDCHW, with 64-bit indices.
#include <warpmod/warpmod.hpp>

#include "common.cuh"

using layout = warpmod::strided_layout<int64_t, 5>;
using five = warpmod::array<int64_t, 5>;

__global__ void permute(const float* from, float* to, layout source) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < static_cast<int64_t>(source.size())) to[i] = from[source.offset(i)];
}

__global__ void permute_with_percent(const float* from, float* to, five extents, five strides,
                                     int64_t size) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  int64_t offset = 0;
  int64_t rest = i;
  for (int k = 4; k >= 0; rest /= extents[k--]) offset += rest % extents[k] * strides[k];
  if (i < size) to[i] = from[offset];
}

int main() {
  // The output's extents, and the input's stride along each of them.
  const five extents{10, 30, 24, 56, 60};
  const five strides{24 * 30 * 56 * 60, 56 * 60, 30 * 56 * 60, 60, 1};
  const layout source(extents.values, strides.values, warpmod::last_fastest);

  const auto size = static_cast<int64_t>(source.size());
  const auto blocks = static_cast<unsigned>((size + 255) / 256);
  auto* from = managed<float>(size);
  auto* ours = managed<float>(size);
  auto* plain = managed<float>(size);
  for (int64_t i = 0; i < size; ++i) from[i] = static_cast<float>(i % 999983);

  const float fast = milliseconds([&] { permute<<<blocks, 256>>>(from, ours, source); });
  const float slow = milliseconds(
      [&] { permute_with_percent<<<blocks, 256>>>(from, plain, extents, strides, size); });
  for (int64_t i = 0; i < size; ++i) require(ours[i] == plain[i], "the permutes agree");
  std::printf("permute: %.3f ms, and %.3f ms with %%\n", fast, slow);
}
