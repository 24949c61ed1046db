// Every precomputed value can be a `__constant__` variable with no initializer. It need only
// compile.
#include <warpmod/warpmod.hpp>

using namespace warpmod;

template <class T>
struct every_value {
  fast_mod_div<T> divisor;
  fast_mod_div<T, true> divisor_above_one;
  strided_layout<T, up_to(4)> layout;
  fast_modulus<T> modulus;
  montgomery_ring<T> montgomery;
  fp64_ring<T> doubles;
  shoup_ring<T> shoup;
  fixed_multiplier<T> multiplier;
  dynamic_fold<T> folding;
  long_modulus<T> for_long_numbers;
  pow_table_view<T> powers;
  packed_table<4> packed;
  mrg32k3a generator;
  lazy_butterflies<60> lazy;
  fp64_butterflies on_doubles;
  montgomery_butterflies<T> reduced;
  ntt_view<T> plan;
};

__constant__ every_value<uint32_t> narrow;
__constant__ every_value<uint64_t> wide[2];
__constant__ fast_mod_div<uint128> widest;
