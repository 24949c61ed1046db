// with_device_method, on the host alone, over a mock of the two calls that it makes.
#include <warpmod/device_method.cuh>

namespace {

struct card {
  const char* name;
  int ratio;
  bool uses_fp64;
};
constexpr int card_count = 4;
constexpr card cards[card_count] = {{"NVIDIA H200", 2, true},
                                    {"NVIDIA H20-3e", 2, false},
                                    {"NVIDIA H800 PCIe", 2, false},
                                    {"NVIDIA L4", 64, false}};
int names_read = 0;

}  // namespace

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr /*attr*/, int device) {
  if (device < 0 || device >= card_count) return cudaErrorInvalidDevice;
  *value = cards[device].ratio;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* prop, int device) {
  ++names_read;
  static_cast<void>(std::snprintf(prop->name, sizeof prop->name, "%s", cards[device].name));
  return cudaSuccess;
}

int main() {
  int right = 0;
  for (int i = 0; i < 2 * card_count; ++i) {
    const int device = i % card_count;
    const auto launch = [&](auto method) { right += method.uses_fp64 == cards[device].uses_fp64; };
    if (warpmod::with_device_method(device, launch) != cudaSuccess) return 1;
  }
  const auto never = [](auto /*method*/) { std::abort(); };
  const bool refuses = warpmod::with_device_method(card_count, never) != cudaSuccess &&
                       warpmod::with_device_method(1LL << 32, never) != cudaSuccess;
  return right == 2 * card_count && names_read == card_count && refuses ? 0 : 1;
}
