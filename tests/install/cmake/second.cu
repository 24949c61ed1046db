#include <warpmod/device_method.cuh>
#include <warpmod/warpmod.hpp>

template <class Method>
__global__ void draw(unsigned* out, Method method) {
  *out = warpmod::mrg32k3a(0, *out).next(method);
}

cudaError_t launch(unsigned* out) {
  return warpmod::with_device_method(0, [=](auto method) { draw<<<1, 1>>>(out, method); });
}

unsigned first_draw(uint64_t subsequence) { return warpmod::mrg32k3a(0, subsequence).next(); }
