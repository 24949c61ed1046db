// device_queue, on the host alone, over a mock of two devices. Only device 0 has memory pools.
#include <warpmod/detail/device_queue.cuh>

namespace {

int current = 0;
std::string calls;

cudaError_t note(const char* call) {
  calls += call + std::to_string(current) + " ";
  return cudaSuccess;
}

/// The calls that take memory on `device`, and free it while the other device is current.
std::string life_of_memory(int device, cudaStream_t stream) {
  calls.clear();
  current = device;
  auto memory = warpmod::detail::device_queue(stream).allocate(8);
  current = 1 - device;
  memory.reset();
  return current == 1 - device ? calls : "the current device changed";
}

}  // namespace

cudaError_t cudaGetDevice(int* device) { return *device = current, cudaSuccess; }
cudaError_t cudaSetDevice(int device) { return current = device, cudaSuccess; }
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr /*attr*/, int device) {
  return *value = device == 0, cudaSuccess;
}
cudaError_t cudaMalloc(void** devPtr, size_t /*size*/) { return *devPtr = &calls, note("malloc"); }
cudaError_t cudaMallocAsync(void** devPtr, size_t /*size*/, cudaStream_t /*hStream*/) {
  return *devPtr = &calls, note("pooled");
}
cudaError_t cudaFree(void* /*devPtr*/) { return note("free"); }
cudaError_t cudaFreeAsync(void* /*devPtr*/, cudaStream_t /*hStream*/) { return note("returned"); }
cudaError_t cudaDeviceSynchronize() { return note("wait"); }
cudaError_t cudaGetLastError() { return cudaSuccess; }
const char* cudaGetErrorString(cudaError_t /*error*/) { return "a mock's error"; }

int main() {
  auto* const named = reinterpret_cast<cudaStream_t>(&calls);
  const bool right = life_of_memory(0, named) == "pooled0 returned0 " &&
                     life_of_memory(1, named) == "malloc1 wait1 free1 " &&
                     life_of_memory(0, nullptr) == "malloc0 wait0 free0 " &&
                     life_of_memory(0, cudaStreamPerThread) == "malloc0 wait0 free0 ";
  return right ? 0 : 1;
}
