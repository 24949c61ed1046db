// Where a device object's memory comes from and its work goes, through the CUDA runtime.
#pragma once

#include <memory>

#include <warpmod/detail/device_context.cuh>
#include <warpmod/detail/launch.hpp>

namespace warpmod::detail {

/// Finds how many blocks of 256 threads fill the current device once.
inline cudaError_t ask_for_resident_blocks(uint32_t& blocks) {
  int device = 0;
  int processors = 0;
  int threads = 0;
  cudaError_t error = cudaGetDevice(&device);
  if (error == cudaSuccess)
    error = cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device);
  if (error == cudaSuccess)
    error = cudaDeviceGetAttribute(&threads, cudaDevAttrMaxThreadsPerMultiProcessor, device);
  blocks = static_cast<uint32_t>(processors * threads) / 256;
  return error;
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

inline bool has_room(cudaError_t allocation) {
  return allocation != cudaErrorMemoryAllocation && (throw_unless_ok(allocation), true);
}

/// Some drivers hang if a thread ends while its own stream has memory to free.
inline bool frees_in_order(cudaStream_t stream) {
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
  if (stream == nullptr) return false;
#endif
  int has_pools = 0;
  throw_unless_ok(
      cudaDeviceGetAttribute(&has_pools, cudaDevAttrMemoryPoolsSupported, current_device()));
  return has_pools != 0 && stream != cudaStreamPerThread;
}

/// The current device, and a stream on it for an owner's set-up. With no stream named, the owner
/// must be safe from every stream, so `finish` waits.
class device_queue {
 public:
  explicit device_queue(cudaStream_t named)
      : stream_(named != nullptr ? named : cudaStreamPerThread),
        is_named_(named != nullptr),
        context_(stream_) {}

  [[nodiscard]] cudaStream_t stream() const noexcept { return stream_; }
  [[nodiscard]] const device_context& context() const noexcept { return context_; }

  /// Memory that may outlive the stream, or null if there is none. Freeing it waits for the device.
  /// cudaFree does that for such memory, and unlike cudaDeviceSynchronize it ends no capture.
  [[nodiscard]] std::shared_ptr<void> allocate(uint64_t bytes) const {
    void* memory = nullptr;
    if (!has_room(driver().allocate.of(&memory, bytes))) return nullptr;
    return {memory,
            [context = context_](void* address) { context.release([&] { cudaFree(address); }); }};
  }

  /// The same for memory that goes before the call returns. It is freed in the stream's order.
  [[nodiscard]] std::shared_ptr<void> allocate_scratch(uint64_t bytes) const {
    if (!is_ordered_) return allocate(bytes);
    void* memory = nullptr;
    if (!has_room(driver().allocate_in_order.of(&memory, bytes, stream_))) return nullptr;
    return {memory, [stream = stream_](void* address) { cudaFreeAsync(address, stream); }};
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
    throw_unless_ok(cudaDeviceGetMemPool(&pool, context_.device()));
    throw_unless_ok(cudaMemPoolTrimTo(pool, 0));
  }

 private:
  cudaStream_t stream_;
  bool is_named_;
  device_context context_;
  bool is_ordered_ = frees_in_order(stream_);
  relaxed_capture relaxed_;
};

}  // namespace warpmod::detail
