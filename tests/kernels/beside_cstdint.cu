// Under NVRTC, our integer types and those of libcu++ are the same, so neither name is ambiguous.
#include <cuda/std/cstdint>
#include <warpmod/warpmod.hpp>

using namespace warpmod;

extern "C" __global__ void kernel(fast_mod_div<int64_t> d, int8_t a, int16_t b, int32_t c,
                                  int64_t* out, uint8_t x, uint16_t y, uint32_t z, uint64_t m) {
  *out = (a + b + c) / d + static_cast<int64_t>(fast_modulus<uint64_t>(m).mul_add(x, y, z));
}
