// device_queue, on the host alone, over a mock of two devices. Only device 0 has memory pools.
#include <map>

#include <warpmod/detail/device_queue.cuh>

namespace {

unsigned long long ids[] = {1, 2};  // A context's handle is the address of its id.
unsigned long long* current = nullptr;
std::string calls;

cudaError_t note(const char* call) {
  calls += call + std::to_string(current - ids) + " ";
  return cudaSuccess;
}

cudaError_t get_context(void** context) { return *context = current, cudaSuccess; }
cudaError_t set_context(void* context) {
  return current = static_cast<unsigned long long*>(context), cudaSuccess;
}
cudaError_t get_id(void* context, unsigned long long* id) {
  return *id = *static_cast<unsigned long long*>(context), cudaSuccess;
}
cudaError_t allocate(void** memory, size_t /*bytes*/) { return *memory = &calls, note("malloc"); }
cudaError_t pooled(void** memory, size_t /*bytes*/, cudaStream_t /*stream*/) {
  return *memory = &calls, note("pooled");
}

/// The calls that take memory on `device`, and free it while `other` is the current context.
std::string life_of_memory(int device, unsigned long long* other, bool resets = false) {
  calls.clear();
  current = ids + device;
  auto memory = warpmod::detail::device_queue(nullptr).allocate(8);
  if (resets) *current += 2;
  current = other;
  memory.reset();
  return current == other ? calls : "the current context changed";
}

std::string life_of_scratch(int device, cudaStream_t stream) {
  calls.clear();
  current = ids + device;
  warpmod::detail::device_queue(stream).allocate_scratch(8).reset();
  return calls;
}

}  // namespace

cudaError_t cudaGetDriverEntryPointByVersion(const char* symbol, void** funcPtr,
                                             unsigned /*cudaVersion*/, unsigned long long /*flags*/,
                                             cudaDriverEntryPointQueryResult* /*driverStatus*/) {
  const auto any = [](auto* function) { return reinterpret_cast<void*>(function); };
  const std::map<std::string, void*> all{
      {"cuCtxGetCurrent", any(get_context)}, {"cuCtxSetCurrent", any(set_context)},
      {"cuCtxGetId", any(get_id)},           {"cuMemAlloc", any(allocate)},
      {"cuMemAllocFromPoolAsync", nullptr},  {"cuMemAllocAsync", any(pooled)}};
  return *funcPtr = all.at(symbol), cudaSuccess;
}
cudaError_t cudaGetDevice(int* device) {
  return *device = static_cast<int>(current - ids), cudaSuccess;
}
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr /*attr*/, int device) {
  return *value = device == 0, cudaSuccess;
}
cudaError_t cudaStreamIsCapturing(cudaStream_t /*stream*/,
                                  cudaStreamCaptureStatus* /*pCaptureStatus*/) {
  return cudaSuccess;
}
cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* /*mode*/) {
  return cudaSuccess;
}
cudaError_t cudaFree(void* /*devPtr*/) { return note("free"); }
cudaError_t cudaFreeAsync(void* /*devPtr*/, cudaStream_t /*hStream*/) { return note("returned"); }
const char* cudaGetErrorString(cudaError_t /*error*/) { return "a mock's error"; }

int main() {
  auto* const named = reinterpret_cast<cudaStream_t>(&calls);
  const bool right = life_of_memory(0, ids + 1) == "malloc0 free0 " &&
                     life_of_memory(1, nullptr) == "malloc1 free1 " &&
                     life_of_memory(1, ids, true) == "malloc1 " &&
                     life_of_scratch(0, named) == "pooled0 returned0 " &&
                     life_of_scratch(1, named) == "malloc1 free1 " &&
                     life_of_scratch(0, nullptr) == "malloc0 free0 ";
  return right ? 0 : 1;
}
