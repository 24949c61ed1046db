// The program of docs/tutorial.md: it crops a batch of images in three ways, and times each.
#include <cstdint>
#include <cstdio>
#include <vector>

#include <warpmod/warpmod.hpp>

// The input's shape, and the size of the corner that is kept.
constexpr uint64_t images = 128, channels = 3, height = 1080, width = 1920;
constexpr uint64_t kept_height = 1000, kept_width = 1500;
constexpr uint64_t size = images * kept_height * kept_width * channels;

// Each thread copies eight bytes. `source.offset(i)` tells where output byte i comes from.
template <class Source>
__global__ void gather(const uint8_t* __restrict__ from, uint8_t* __restrict__ to, Source source) {
  const uint64_t first = uint64_t{blockIdx.x} * 2048 + threadIdx.x;
  uint8_t bytes[8];
  for (int k = 0; k < 8; ++k) bytes[k] = from[source.offset(first + 256 * k)];
  for (int k = 0; k < 8; ++k) to[first + 256 * k] = bytes[k];
}

template <class Divisor>
struct crop {
  Divisor colours, columns, rows;  // The output's extents, known only at run time.

  __device__ uint64_t offset(uint64_t i) const {
    const uint64_t pixel = i / colours;
    const uint64_t line = pixel / columns;
    const uint64_t image = line / rows;
    return ((image * channels + i % colours) * height + line % rows) * width + pixel % columns;
  }
};

// Runs `gather`, prints its time, and returns what it wrote.
template <class Source>
std::vector<uint8_t> run(const char* name, const uint8_t* from, uint8_t* to, Source source) {
  static_assert(size % 2048 == 0, "the kernel has no bounds check");
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaMemset(to, 0, size);
  gather<<<size / 2048, 256>>>(from, to, source);  // The first launch also loads the kernel.
  cudaEventRecord(start);
  gather<<<size / 2048, 256>>>(from, to, source);
  cudaEventRecord(stop);

  std::vector<uint8_t> result(size);
  cudaMemcpy(result.data(), to, size, cudaMemcpyDeviceToHost);
  float milliseconds = 0;
  cudaEventElapsedTime(&milliseconds, start, stop);
  std::printf("%-15s %.2f ms\n", name, milliseconds);
  return result;
}

int main() {
  std::vector<uint8_t> input(images * channels * height * width);
  for (uint64_t i = 0; i < input.size(); ++i) input[i] = static_cast<uint8_t>(i % 251);
  uint8_t* from = nullptr;
  uint8_t* to = nullptr;
  cudaMalloc(&from, input.size());
  cudaMalloc(&to, size);
  cudaMemcpy(from, input.data(), input.size(), cudaMemcpyHostToDevice);

  const crop<uint64_t> plain{channels, kept_width, kept_height};

  using divisor = warpmod::fast_mod_div<uint32_t>;
  const crop<divisor> prepared{divisor(channels), divisor(kept_width), divisor(kept_height)};

  const uint64_t extents[] = {images, kept_height, kept_width, channels};
  const uint64_t strides[] = {channels * height * width, width, 1, height * width};
  const warpmod::strided_layout<uint32_t, 4> layout(extents, strides, warpmod::last_fastest);

  const auto expected = run("/ and %", from, to, plain);
  const auto second = run("fast_mod_div", from, to, prepared);
  const auto third = run("strided_layout", from, to, layout);

  if (const cudaError_t error = cudaGetLastError(); error != cudaSuccess) {
    std::printf("CUDA failed: %s\n", cudaGetErrorString(error));
    return 1;
  }
  const bool agree = second == expected && third == expected;
  std::puts(agree ? "All three agree." : "The results differ!");
  return agree ? 0 : 1;
}
