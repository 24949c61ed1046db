// The CUDA context that an owner's memory belongs to.
//
// An owner may be dropped on any thread, after its stream, during a capture, or after the device
// was reset. The runtime API cannot tell of a reset, and it would create a context on a fresh
// thread. So this asks the driver, whose calls also leave the runtime's pending error alone.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

#include <warpmod/setup_error.hpp>

namespace warpmod::detail {

inline void throw_unless_ok(cudaError_t error) {
  if (error != cudaSuccess) throw setup_error(cudaGetErrorString(error));
}

/// The driver's functions, found through the runtime so that no program has to link the driver. Its
/// errors have the runtime's numbers.
struct driver_calls {
  template <class... Arguments>
  struct call {
    cudaError_t (*of)(Arguments...) = nullptr;

    explicit call(const char* name) {
      auto** const address = reinterpret_cast<void**>(&of);
#if CUDART_VERSION >= 12050
      throw_unless_ok(cudaGetDriverEntryPointByVersion(name, address, 12000, cudaEnableDefault));
#else
      throw_unless_ok(cudaGetDriverEntryPoint(name, address, cudaEnableDefault));
#endif
    }
  };

  call<void**> get_context{"cuCtxGetCurrent"};
  call<void*> set_context{"cuCtxSetCurrent"};
  call<void*, unsigned long long*> get_id{"cuCtxGetId"};
  call<void**, size_t> allocate{"cuMemAlloc"};
  call<void**, size_t, cudaStream_t> allocate_in_order{"cuMemAllocAsync"};
  call<void**, size_t, cudaMemPool_t, cudaStream_t> allocate_from_pool{"cuMemAllocFromPoolAsync"};
};

inline const driver_calls& driver() {
  static const driver_calls calls{};
  return calls;
}

/// While it lives, this thread's calls end no capture. In the default mode, freeing memory or
/// querying an event would end one on any thread.
class relaxed_capture {
 public:
  relaxed_capture() noexcept { cudaThreadExchangeStreamCaptureMode(&mode_); }
  ~relaxed_capture() { cudaThreadExchangeStreamCaptureMode(&mode_); }
  relaxed_capture(const relaxed_capture&) = delete;
  relaxed_capture& operator=(const relaxed_capture&) = delete;

 private:
  cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
};

inline int current_device() {
  int device = 0;
  throw_unless_ok(cudaGetDevice(&device));
  return device;
}

/// As any call on a stream does, this makes the current device's context current.
inline bool is_capturing(cudaStream_t stream) {
  cudaStreamCaptureStatus status{};
  throw_unless_ok(cudaStreamIsCapturing(stream, &status));
  return status != cudaStreamCaptureStatusNone;
}

class device_context {
 public:
  /// The current one, for set-up work on `stream`.
  explicit device_context(cudaStream_t stream) {
    if (is_capturing(stream))
      throw setup_error("tables and prepared matrices cannot be made or read during a capture");
    throw_unless_ok(driver().get_context.of(&handle_));
    throw_unless_ok(driver().get_id.of(handle_, &id_));
  }

  [[nodiscard]] int device() const noexcept { return device_; }

  /// Throws unless a kernel that is launched now could read this context's memory.
  void check_current() const {
    if (!is_alive()) throw setup_error("the device was reset, which freed these tables");
    if (current_device() != device_) {
      throw setup_error("the tables are on device " + std::to_string(device_) +
                        ", which is not current");
    }
  }

  /// Calls `free` in this context, unless a reset or the end of the program has freed everything.
  template <class Free>
  void release(Free free) const noexcept {
    void* before = nullptr;
    if (!is_alive() || driver().get_context.of(&before) != cudaSuccess) return;
    driver().set_context.of(handle_);
    {
      const relaxed_capture relaxed;
      free();
    }
    driver().set_context.of(before);
  }

 private:
  /// A reset keeps the handle, and changes the id.
  [[nodiscard]] bool is_alive() const noexcept {
    unsigned long long id = 0;
    return driver().get_id.of(handle_, &id) == cudaSuccess && id == id_;
  }

  int device_ = current_device();
  void* handle_ = nullptr;
  unsigned long long id_ = 0;
};

}  // namespace warpmod::detail
