// A power table in device memory, through the CUDA runtime.
#pragma once

#include <cuda_runtime.h>

#include <warpmod/tables/detail/pow_table_kernel.hpp>
#include <warpmod/tables/pow_table.hpp>

namespace warpmod {

/// A power table on the current device. Its constructors enqueue their work on `stream`, which must
/// outlive it, and throw table_error on failure. Copies share their arrays.
///
///     const device_pow_table<uint32_t> table(65521, {1, 100}, {1, 10});
///     kernel<<<blocks, threads>>>(table.view());
template <class T>
class device_pow_table {
 public:
  /// Builds on the device.
  template <class N>
  device_pow_table(N modulus, closed_range bases, closed_range exponents,
                   cudaStream_t stream = nullptr)
      : view_(detail::plan_or_refuse<T>(modulus, bases, exponents)) {
    detail::device_build<T> build{{view_, nullptr}};
    const uint64_t needed = view_.bytes() + build.scratch_bytes();
    arrays_ = allocate(view_.bytes(), needed, stream);
    const std::shared_ptr<void> scratch = allocate(build.scratch_bytes(), needed, stream);
    view_ = view_.at(arrays_.get());
    build = {{view_, scratch.get()}};
    const auto* kernel = reinterpret_cast<const void*>(&detail::build_pow_table<T, automatic_t>);
    for (int step = 0; step < build.steps(); ++step) {
      void* arguments[] = {&build, &step};
      check(cudaLaunchKernel(kernel, build.blocks(), build.threads, arguments, 0, stream));
    }
  }

  /// Uploads a table that was built on the host.
  explicit device_pow_table(const pow_table<T>& table, cudaStream_t stream = nullptr)
      : arrays_(allocate(table.bytes(), table.bytes(), stream)), view_(table.at(arrays_.get())) {
    check(cudaMemcpyAsync(arrays_.get(), table.state().data, table.bytes(), cudaMemcpyHostToDevice,
                          stream));
  }

  /// For kernels. Valid while this table, or a copy, lives.
  [[nodiscard]] pow_table_view<T> view() const noexcept { return view_; }

 private:
  static void check(cudaError_t error) {
    if (error != cudaSuccess)
      throw table_error(std::string("warpmod: ") + cudaGetErrorString(error));
  }

  static std::shared_ptr<void> allocate(uint64_t bytes, uint64_t needed, cudaStream_t stream) {
    void* memory = nullptr;
    const cudaError_t error = cudaMallocAsync(&memory, bytes, stream);
    if (error == cudaErrorMemoryAllocation) {
      static_cast<void>(cudaGetLastError());  // The exception reports it.
      detail::refuse_table(static_cast<long double>(needed), "device memory ran out");
    }
    check(error);
    return {memory, [stream](void* address) { static_cast<void>(cudaFreeAsync(address, stream)); }};
  }

  std::shared_ptr<void> arrays_;
  pow_table_view<T> view_;
};

}  // namespace warpmod
