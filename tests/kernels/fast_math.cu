// Every floating-point primitive, on constants and on data. scripts/check-modes compiles this with
// and without fast-math flags, and the PTX must be the same.
#include <warpmod/warpmod.hpp>

using namespace warpmod;

__device__ __forceinline__ void use_all(uint64_t a, uint64_t b, uint64_t m, uint64_t* out) {
  const auto low = static_cast<uint32_t>(a);
  *out++ = a % fast_mod_div<uint64_t>(m);
  *out++ = index52::unchecked(a) % fast_mod_div<uint64_t>(m);
  *out++ = index23::unchecked(a) % fast_mod_div<uint64_t>(m);
  *out++ = static_cast<int>(a) / fast_mod_div<int>(m);
  *out++ = strided_layout<uint64_t, 2>({m, 3}, {b, 1}, last_fastest).offset(a);
  *out++ = newton_div(a, b).first + newton_div(a, b, integer).second;
  *out++ = (uint128{a, b} / fast_mod_div<uint128>(m)).low + newton_div(uint128{a, b}, m).first.low;
  *out++ = newton_div(low, static_cast<uint32_t>(b), integer).second;
  *out++ = fast_modulus<uint64_t>(m).mul(a, b) + fast_modulus<uint32_t>(m).pow(a, b);

  const fp64_ring<uint64_t> doubles(m);
  const auto x = doubles.from(a);
  *out++ = doubles.raw(doubles.sub(doubles.add(doubles.mul(x, doubles.from(b)), x), x));
  *out++ = doubles.raw(doubles.sub(x, x));

  const shoup_ring<uint32_t> narrow(m);
  const shoup_ring<uint64_t> wide(m);
  *out++ = narrow.to(narrow.mul(narrow.from(a), narrow.multiplier(b)));
  *out++ = wide.to(wide.mul(wide.from(a), wide.multiplier(b)));

  auto generator = mrg32k3a::from_words({low, 0, 1, 0, 1, 0});
  *out++ = generator.next_u32();
  *out++ = detail::bit_copy<uint32_t>(generator.next_open_float());
  *out++ = detail::bit_copy<uint32_t>(generator.next_float());
  *out = detail::bit_copy<uint64_t>(generator.next_double());
}

extern "C" __global__ void on_zeros(uint64_t* out) { use_all(0, 0, 1, out); }
extern "C" __global__ void on_constants(uint64_t* out) { use_all(45, 6, 7, out); }
extern "C" __global__ void on_data(uint64_t a, uint64_t b, uint64_t m, uint64_t* out) {
  use_all(a, b, m, out);
}
