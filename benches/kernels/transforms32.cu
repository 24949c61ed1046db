// Transforms in 32-bit words.
#define FEATURE_BABY_BEAR
#include "transforms.cuh"

int main() {
  constexpr u64 baby_bear = 2013265921;
  heading("Transforms, 32-bit words");
  beside_sppark<u32>("BabyBear", baby_bear, 12, 16128);
  beside_sppark<u32>("BabyBear", baby_bear, 16, 1008);
  beside_sppark<u32>("BabyBear", baby_bear, 20, 1);
  beside_sppark<u32>("BabyBear", baby_bear, 20, 64);
  beside_sppark<u32>("BabyBear", baby_bear, 24, 1);
  beside_a_copy<u32>(31, 16, 24, 42);
  beside_a_copy<u32>(30, 16, 24, 42, false);
  beside_a_copy<u32>(31, 16, 24, 1);
  beside_a_copy<u32>(31, 12, 24, 672);
  other_sizes<u32>(31);
  return exit_status;
}
