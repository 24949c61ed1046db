// Owners of device memory, dropped at awkward times. It needs a GPU.
#include <memory>
#include <thread>

#include <warpmod/warpmod.hpp>

#include "../../examples/common.cuh"

using namespace warpmod;

constexpr int points = 1 << 13;

/// One of each.
struct owners {
  device_ntt<uint32_t> plan;
  device_rns_basis<uint32_t> basis;
  device_pow_table<uint32_t> table;

  explicit owners(cudaStream_t stream = nullptr)
      : plan({65537}, points, cyclic, stream),
        basis({3, 5}, stream),
        table(65521, {1, 100}, {1, 10}, stream) {}
};

__global__ void nothing() {}

template <class Call>
bool throws(Call call) {
  try {
    call();
  } catch (const setup_error&) {
    return true;
  }
  return false;
}

cudaStream_t new_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return stream;
}

void after_their_stream() {
  cudaStream_t stream = new_stream();
  const owners all(stream);
  check(cudaStreamDestroy(stream));
}

__global__ void linger(long long cycles) {
  for (const long long start = clock64(); clock64() - start < cycles;) continue;
}

void while_a_kernel_runs() {
  cudaStream_t stream = new_stream();
  {
    const owners all(stream);
    linger<<<1, 1, 0, stream>>>(200'000'000);
  }
  require(cudaStreamQuery(stream) == cudaSuccess, "dropping waits for the device");
}

void after_a_reset() {
  auto all = std::make_unique<owners>();
  check(cudaDeviceReset());
  const owners fresh;  // It may well get the same addresses.
  auto* data = managed<uint32_t>(points);
  require(throws([&] { all->plan.forward(data, 1); }) &&
              throws([&] { return all->table.pairs(25); }) &&
              throws([&] { all->basis.compose(data, managed<uint64_t>(1)); }),
          "a call after a reset is refused");
  all.reset();
  require(fresh.table.pairs(25).size() == 2, "an owner from before a reset frees nothing");
}

void during_a_capture_on_another_thread() {
  auto all = std::make_unique<owners>();
  cudaStream_t stream = new_stream();
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  std::thread([&] {
    all.reset();
    void* context = &all;
    check(detail::driver().get_context.of(&context));
    require(context == nullptr, "dropping leaves a fresh thread with no context");
    const owners made_meanwhile;
  }).join();
  nothing<<<1, 1, 0, stream>>>();
  cudaGraph_t graph = nullptr;
  check(cudaStreamEndCapture(stream, &graph));
}

void with_an_error_pending() {
  const size_t polynomials = 8192;  // Enough to want the plan's counters.
  uint32_t* data = nullptr;
  check(cudaMalloc(&data, 2 * polynomials * points * sizeof(uint32_t)));
  cudaStream_t streams[] = {new_stream(), new_stream()};
  const cudaError_t error = cudaSetDevice(-1);
  {
    const owners all;
    for (size_t i = 0; i < 8; ++i)
      all.plan.forward(data + i % 2 * polynomials * points, polynomials, streams[i % 2]);
  }
  require(error != cudaSuccess && cudaGetLastError() == error,
          "the caller's error is still pending");
}

void a_refused_launch_is_thrown_unless_it_is_taken() {
  const auto refused = [] { return launch_result(cudaErrorInvalidValue); };
  require(throws([&] { refused(); }) && refused() == cudaErrorInvalidValue,
          "an error is never lost");
}

int main() {
  require(throws([] { device_ntt<uint32_t, 16>({65537}, points, cyclic); }),
          "a prime past the bound");
  after_their_stream();
  while_a_kernel_runs();
  after_a_reset();
  during_a_capture_on_another_thread();
  with_an_error_pending();
  a_refused_launch_is_thrown_unless_it_is_taken();
  static const owners until_the_program_ends;
  check(cudaGetLastError());
  std::puts("lifetimes: ok");
  return 0;
}
