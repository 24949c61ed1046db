// Where the numbers of a batch are, for the host loop and the kernels.
#pragma once

#include <warpmod/modular/long_modulus.hpp>

#include "codes.hpp"
#include "crate.hpp"

namespace warpmod::batch {

/// With many moduli, a block takes this many of them, and stages as many numbers.
inline constexpr uint32_t block_moduli = WARPMOD_BLOCK_THREADS / 4;
/// The moduli that a warp takes on the tensor cores.
inline constexpr uint32_t warp_moduli = 8;

/// `Lanes` threads share a number of contiguous limbs: a power of two up to 32. 0 is one thread,
/// for limbs at any step.
template <unsigned Lanes, unsigned LimbType, unsigned ModulusType>
struct long_numbers {
  static constexpr uint32_t lanes = Lanes;
  using limb = type_t<LimbType>;
  using word = type_t<ModulusType>;

  struct number {
    strided<limb> limbs;
    uint64_t length;
    bool is_valid;
  };

  /// Number i. If its offsets decrease or overrun the limbs, it is invalid and has no limbs.
  WARPMOD_HD static number at(const warpmod_numbers& numbers, uint64_t i) {
    const auto* limbs = static_cast<const limb*>(numbers.limbs);
    if (numbers.offsets == nullptr) {
      return {{limbs + i * numbers.number_step, numbers.limb_step}, numbers.length, true};
    }
    const uint64_t start = numbers.offsets[i];
    const uint64_t end = numbers.offsets[i + 1];
    if (start > end || end > numbers.length) return {{limbs, 1}, 0, false};
    return {{limbs + start, 1}, end - start, true};
  }
};

}  // namespace warpmod::batch
