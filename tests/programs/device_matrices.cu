// A device's products of matrices agree with the host's, on every kind of stream. It needs a GPU.
#include <algorithm>
#include <random>

#include <warpmod/warpmod.hpp>

#include "../../examples/common.cuh"

using namespace warpmod;

template <class T>
void agree(uint64_t modulus, size_t rows, size_t inner, size_t columns, cudaStream_t stream) {
  const fast_modulus<uint64_t> m(modulus);
  const leading_dimensions leading{inner + 1, columns + 3, columns + 2};
  const size_t factors = rows * leading.a + inner * leading.b;
  T* const a = managed<T>(factors + rows * leading.c);
  T* const b = a + rows * leading.a;
  T* const c = a + factors;
  std::generate_n(a, factors, std::mt19937_64(modulus));
  std::vector<T> expected(rows * leading.c);
  matmul(m, a, b, expected, rows, inner, columns, leading);
  const auto compare = [&](const char* what) {
    check(cudaStreamSynchronize(stream));
    require(std::equal(expected.begin(), expected.end(), c), what);
    std::fill_n(c, expected.size(), T{0});
  };

  device_matmul(m, a, b, c, rows, inner, columns, leading, stream);
  compare("the device agrees with the host");
  const device_prepared_matrix<T> left(m, factor_side::left, a, rows, inner, leading.a, stream);
  const device_prepared_matrix<T> right(m, factor_side::right, b, inner, columns, leading.b,
                                        stream);
  device_matmul(m, left, right, c, rows, inner, columns, leading, stream);
  compare("prepared factors give the same");

  if (stream != nullptr) {
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t runnable = nullptr;
    check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    device_matmul(m, a, right, c, rows, inner, columns, leading, stream);
    check(cudaStreamEndCapture(stream, &graph));
    check(cudaGraphInstantiate(&runnable, graph, 0));
    check(cudaGraphLaunch(runnable, stream));
    compare("a graph gives the same");
  }
  check(cudaFree(a));
}

int main() {
  cudaStream_t own = nullptr;
  check(cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking));
  for (cudaStream_t stream : {cudaStream_t{}, own, cudaStreamPerThread}) {
    agree<uint16_t>(65536, 300, 257, 301, stream);
    agree<uint32_t>(4294967291, 129, 4200, 130, stream);
    agree<uint64_t>(~uint64_t{58}, 300, 257, 301, stream);
    agree<uint32_t>(1ULL << 32, 2, 100001, 3, stream);
  }
  check(cudaDeviceReset());
  agree<uint32_t>(3329, 300, 300, 300, nullptr);
  std::printf("device matrices: ok\n");
}
