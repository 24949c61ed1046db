// Host code that asks a device which method suits it. It needs the CUDA runtime.
#pragma once

#include <cuda_runtime_api.h>

#include <atomic>

#include <warpmod/detail/fast_fp64.hpp>
#include <warpmod/detail/traits.hpp>
#include <warpmod/method.hpp>

namespace warpmod {
namespace detail {

/// Reading a device's name can take longer than a launch, so the answers are kept.
inline cudaError_t ask_for_fast_fp64(int device, bool& is_fast) {
  enum answer : char { unknown, slow, fast };
  constexpr int kept = 64;
  static std::atomic<answer> answers[kept];
  const bool is_kept = device >= 0 && device < kept;

  answer found = is_kept ? answers[device].load() : unknown;
  if (found == unknown) {
    int ratio = 0;
    cudaDeviceProp properties{};
    cudaError_t error =
        cudaDeviceGetAttribute(&ratio, cudaDevAttrSingleToDoublePrecisionPerfRatio, device);
    if (error == cudaSuccess) error = cudaGetDeviceProperties(&properties, device);
    if (error != cudaSuccess) return error;
    found = has_fast_fp64(properties.name, ratio) ? fast : slow;
    if (is_kept) answers[device] = found;
  }
  is_fast = found == fast;
  return cudaSuccess;
}

}  // namespace detail

/// Calls `launch(fp64)` if FP64 is fast on `device`, and `launch(integer)` otherwise. If the device
/// cannot be asked, returns the error and calls nothing.
template <class Device, class Launch>
[[nodiscard]] cudaError_t with_device_method(Device device, Launch launch) {
  if (!detail::fits<int>(+device)) return cudaErrorInvalidDevice;
  bool is_fast = false;
  const cudaError_t error = detail::ask_for_fast_fp64(static_cast<int>(device), is_fast);
  if (error != cudaSuccess) return error;
  if (is_fast) {
    launch(fp64_t{});
  } else {
    launch(integer_t{});
  }
  return cudaSuccess;
}

}  // namespace warpmod
