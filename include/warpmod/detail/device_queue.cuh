// Where a device object's memory comes from and its work goes, through the CUDA runtime.
#pragma once

#include <cuda_runtime.h>

#include <memory>

#include <warpmod/detail/launch.hpp>
#include <warpmod/setup_error.hpp>

namespace warpmod::detail {

inline void throw_unless_ok(cudaError_t error) {
  if (error != cudaSuccess) throw setup_error(cudaGetErrorString(error));
}

/// `launch.starts_early` needs a kernel that was compiled for sm_90 or later.
template <class Arguments>
[[nodiscard]] cudaError_t enqueue(void (*kernel)(Arguments), warpmod_launch<Arguments> launch,
                                  cudaStream_t stream) {
  cudaLaunchAttribute early{};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t config{
      static_cast<unsigned>(launch.blocks), launch.threads, launch.shared_bytes, stream, &early,
      launch.starts_early ? 1U : 0U};
  void* arguments = &launch.arguments;
  return cudaLaunchKernelExC(&config, reinterpret_cast<const void*>(kernel), &arguments);
}

/// The current device, and a stream on it.
///
/// On a named stream, memory is taken and freed in that stream's order. With none, an object must
/// be safe from every stream: `finish` waits for its set-up, and freeing waits for the device.
class device_queue {
 public:
  explicit device_queue(cudaStream_t named)
      : stream_(named != nullptr ? named : cudaStreamPerThread), is_named_(named != nullptr) {
    int has_pools = 0;
    throw_unless_ok(cudaGetDevice(&device_));
    throw_unless_ok(cudaDeviceGetAttribute(&has_pools, cudaDevAttrMemoryPoolsSupported, device_));
    // The per-thread stream is another stream on the thread that frees.
    is_ordered_ = has_pools != 0 && stream_ != cudaStreamPerThread;
  }

  [[nodiscard]] cudaStream_t stream() const noexcept { return stream_; }

  /// Null if memory ran out.
  [[nodiscard]] std::shared_ptr<void> allocate(uint64_t bytes) const {
    void* memory = nullptr;
    const cudaError_t error =
        is_ordered_ ? cudaMallocAsync(&memory, bytes, stream_) : cudaMalloc(&memory, bytes);
    if (error == cudaErrorMemoryAllocation) return static_cast<void>(cudaGetLastError()), nullptr;
    throw_unless_ok(error);
    return {memory, [queue = *this](void* address) { queue.release(address); }};
  }

  /// Copies from the host, and waits, so that the source may go.
  void upload(void* to, const void* from, uint64_t bytes) const {
    throw_unless_ok(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, stream_));
    throw_unless_ok(cudaStreamSynchronize(stream_));
  }

  /// Ends an object's set-up.
  void finish() const {
    if (!is_named_) throw_unless_ok(cudaStreamSynchronize(stream_));
  }

  /// After a refusal, returns what was freed to the device. The pool would keep it.
  void give_back() const {
    if (!is_ordered_) return;
    cudaMemPool_t pool = nullptr;
    throw_unless_ok(cudaStreamSynchronize(stream_));
    throw_unless_ok(cudaDeviceGetMemPool(&pool, device_));
    throw_unless_ok(cudaMemPoolTrimTo(pool, 0));
  }

 private:
  /// Errors are left to the next CUDA call, since a destructor has no way to tell.
  void release(void* address) const noexcept {
    int current = device_;
    cudaGetDevice(&current);
    cudaSetDevice(device_);
    if (is_ordered_) {
      cudaFreeAsync(address, stream_);
    } else {
      cudaDeviceSynchronize();
      cudaFree(address);
    }
    cudaSetDevice(current);
  }

  cudaStream_t stream_;
  bool is_named_;
  bool is_ordered_ = false;
  int device_ = 0;
};

}  // namespace warpmod::detail
