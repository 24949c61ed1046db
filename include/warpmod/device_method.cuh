// Host code that asks a device which method suits it. It needs the CUDA runtime, so warpmod.hpp
// leaves it out.
#pragma once

#include <cuda_runtime_api.h>

#include <warpmod/method.hpp>

namespace warpmod {

/// Calls `launch(fp64)` if FP64 runs at half the rate of FP32 on `device`, and `launch(integer)`
/// otherwise. If the device cannot be asked, returns the error and calls nothing.
template <class Launch>
[[nodiscard]] cudaError_t with_device_method(int device, Launch launch) {
  int ratio = 0;
  const cudaError_t error =
      cudaDeviceGetAttribute(&ratio, cudaDevAttrSingleToDoublePrecisionPerfRatio, device);
  if (error != cudaSuccess) return error;
  if (ratio <= 2) {
    launch(fp64_t{});
  } else {
    launch(integer_t{});
  }
  return cudaSuccess;
}

}  // namespace warpmod
